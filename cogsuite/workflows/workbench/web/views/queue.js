// The decisions to review, the most doubtful first, and what follows from the user's edits.

import { commandButton, inTurn } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { cognatesLink, controls, menu, page, table, wordLink } from "cog/pieces.js";
import { ask } from "cog/server.js";
import { within } from "cog/sets/cards.js";
import { cursor, membersOf } from "cog/sets/cursor.js";
import { accept, doubtAddress, memberOf, nextDoubt, reason, summaryLink } from "cog/sets/review.js";
import { allSets, given, state, wordOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** @param {Pick<Doubt, "word" | "morpheme">} named */
const setOf = (named) => memberOf(named)?.set ?? null;

/** @param {Proposal} proposal */
const firstOf = ({ members: [[word, morpheme]] }) => ({ word, morpheme });

/** @param {Proposal[]} proposals */
function following(proposals) {
  if (!proposals.length) return null;
  /** @param {string} label @param {Proposal[]} some */
  const accepting = (label, some) =>
    button(label, () => inTurn(() => accept(some)), { class: "edits" });
  /** @type {Column<Proposal>[]} */
  const columns = [
    {
      title: "Words",
      value: (each) => wordOf(firstOf(each).word).meaning,
      cell: ({ members }) => cognatesLink(members.map(([word]) => word)),
    },
    {
      title: "Now in",
      wide: true,
      value: (each) => setOf(firstOf(each)),
      cell: (each) => summaryLink(setOf(firstOf(each)), firstOf(each)),
    },
    {
      title: "Would go to",
      wide: true,
      value: ({ set }) => set,
      cell: (each) => summaryLink(each.set, firstOf(each)),
    },
    {
      title: "Why",
      wide: true,
      value: ({ leader }) => leader,
      cell: ({ leader }) =>
        leader
          ? ["Like ", wordLink(leader), ", which you moved"]
          : "Learned from what you confirmed",
    },
    { title: "Choice", value: () => null, cell: (each) => accepting("Accept", [each]) },
  ];
  return [
    h("h2", null, "What follows from your edits"),
    controls(
      h(
        "span",
        { class: "grow" },
        "Nothing moves until you accept it. To turn one down for good, confirm the set that it is in.",
      ),
      accepting(`Accept all ${proposals.length}`, proposals),
    ),
    table(columns, proposals),
    h("h2", null, "Doubts"),
  ];
}

/** @param {Doubt} doubt */
function cited(doubt) {
  const word = wordOf(doubt.word);
  const form = doubt.morpheme === null ? word.form : within(word, doubt.morpheme);
  const label = [`${word.language} `, h("i", { class: "form" }, form), ` ‘${word.meaning}’`];
  return h("a", { href: doubtAddress(doubt) }, label);
}

/** @param {Author} other @returns {Column<Doubt>[]} */
function doubtColumns(other) {
  return [
    { title: "Doubt", number: true, value: ({ doubt }) => doubt, cell: ({ doubt }) => `${doubt}%` },
    { title: "Word", value: ({ word }) => wordOf(word).meaning, cell: cited },
    { title: "Now in", wide: true, value: setOf, cell: (each) => summaryLink(setOf(each), each) },
    {
      title: "Why",
      wide: true,
      value: ({ differs }) => Number(differs),
      cell: (each) => reason(each, other),
    },
  ];
}

/** @param {boolean} morphemes */
function progress(morphemes) {
  const sets = allSets(morphemes);
  const done = sets.filter(([set, words]) =>
    words.every((word) =>
      membersOf(word, morphemes).every((own) => own.set !== set || own.confirmed),
    ),
  ).length;
  const text = `${done.toLocaleString("en")} of ${counted(sets.length, "set")} confirmed`;
  return [h("progress", { value: done, max: sets.length }), h("span", { class: "grow" }, text)];
}

/** What the machine has learned comes later, as that takes seconds. @param {boolean} morphemes */
function proposals(morphemes) {
  const holder = h("div", { id: "follows" });
  if (!given.live || !state.undo) return holder;
  fill(
    holder,
    h("p", { class: "hint" }, "The machine is working out what follows from your edits…"),
  );
  ask("follows", { morphemes }).then(
    (found) => fill(holder, following(found)),
    () => fill(holder),
  );
  return holder;
}

/** @param {URLSearchParams} route */
async function render(route) {
  const tiers = allSets(true).length > 0;
  const morphemes =
    tiers && (route.has("unit") ? route.get("unit") === "morphemes" : cursor.morphemes);
  cursor.morphemes = morphemes;
  /** @type {Queue} */
  const { doubts, round, more, other } = await ask("queue", { morphemes });
  /** @type {[string, string][][]} */
  const [units, lengths] = [
    [
      ["words", "Words"],
      ["morphemes", "Morphemes"],
    ],
    [
      ["", `The next ${round}`],
      ["all", `${more ? "The next" : "All"} ${doubts.length.toLocaleString("en")}`],
    ],
  ];
  const about = [
    "The decisions that most need your eye, the most doubtful first, with one for each set.",
    given.live && " Once you start, confirming a set leads on to the next.",
  ];
  return page(
    "Queue",
    about,
    controls(
      commandButton(nextDoubt, "Review", { class: "primary" }),
      tiers && menu("Sets of", "unit", units, morphemes ? "morphemes" : "words"),
      doubts.length > round && menu("Show", "show", lengths, route.get("show")),
      progress(morphemes),
    ),
    proposals(morphemes),
    table(doubtColumns(other), route.get("show") ? doubts : doubts.slice(0, round), {
      empty: "No doubt is left.",
    }),
  );
}

/** @type {View} */
export default { name: "queue", title: "Queue", order: 20, render };
