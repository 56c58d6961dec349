// What each edit asks of the user, and sends to the server.

import { say } from "cog/commands.js";
import { pick } from "cog/dialogs.js";
import { h } from "cog/dom.js";
import { cite, meaningAddress, setName, setSummary } from "cog/pieces.js";
import { go, router } from "cog/route.js";
import { find } from "cog/search.js";
import { edit, Refusal } from "cog/server.js";
import {
  allMembers,
  chosen,
  cursor,
  here,
  membersOf,
  morphemeHere,
  moveToStart,
  segmentsOf,
} from "cog/sets/cursor.js";
import { closed, shifted } from "cog/sets/gaps.js";
import { candidatesFor } from "cog/sets/likely.js";
import { given, spansOf, state, wordsFor } from "cog/state.js";
import { compare, counted, folded } from "cog/text.js";

const MOST_OFFERED = 60;
/** A set that is less likely than this, in percent, is offered after the meaning's own. */
const LEAST_TO_LEAD = 25;
const MODEL_MS = 250;

/** Make an edit, say what it was, and wait for the page to show it. @param {string} kind @param {Record<string, unknown>} parameters */
export async function made(kind, parameters) {
  const before = state.version;
  await edit(kind, parameters);
  const done = state.version === before ? "Nothing was changed." : state.undo;
  await router.draw();
  say(done);
}

/** As the server takes them. @param {Member[]} members */
export function named(members) {
  return members.map(({ word, morpheme }) => [word.id, morpheme]);
}

/** @param {string | null} set Null for a new one. */
export async function move(set, members = chosen()) {
  cursor.selected.clear();
  await made("move", { members: named(members), set });
}

/** @param {string} set @param {string} into */
export function merge(set, into) {
  return made("merge", { set, into, morphemes: cursor.morphemes });
}

/** Let the user pick a set: likely ones, this meaning's, or any that a search finds. @param {string} title @param {boolean} orNew */
async function pickSet(title, orNew) {
  const { member } = here();
  /** @type {Candidate[]} */
  const likely = await Promise.race([
    candidatesFor(member).catch(() => []),
    // If the machine is busy, the list does without it.
    new Promise((resolve) => setTimeout(resolve, MODEL_MS, [])),
  ]);
  const scores = new Map(likely.map(({ set, score }) => [set, score]));
  const leading = likely.filter(({ score }) => score >= LEAST_TO_LEAD).map(({ set }) => set);
  const own = cursor.groups.map(({ set }) => set);
  /** @param {string} typed */
  function searched(typed) {
    const found = find(typed).slice(0, 10 * MOST_OFFERED);
    const sets = found.flatMap(({ set, morphemes, meaning, word }) => {
      if (set) return morphemes === cursor.morphemes ? [set] : [];
      const words = word ? [word] : wordsFor(meaning ?? "");
      return words.flatMap((each) => membersOf(each).map((part) => part.set));
    });
    const exact = found[0]?.set || found[0]?.meaning ? sets.slice(0, 1) : [];
    return [...exact, ...sets.filter((set) => own.includes(set)), ...sets];
  }
  return pick(title, "Type a set’s id, a form or another meaning", (typed) => {
    const sets = [...new Set(typed ? searched(typed) : [...leading, ...own, ...scores.keys()])];
    const options = sets
      .flatMap((set) =>
        set === null || (set === member.set && !cursor.selected.size) ? [] : [set],
      )
      .slice(0, MOST_OFFERED)
      .map((set) => {
        const score = scores.has(set) && h("span", { class: "hint" }, `${scores.get(set)}%`);
        const content = [
          h("span", { class: "what" }, setSummary(set, cursor.morphemes, cursor.meaning)),
          score,
        ];
        return {
          content: /** @type {Child} */ (content),
          value: /** @type {string | null} */ (set),
        };
      });
    return orNew && !typed ? [...options, { content: "A new set", value: null }] : options;
  });
}

export async function moveToPicked() {
  const members = chosen();
  const what =
    members.length > 1
      ? counted(members.length, cursor.morphemes ? "morpheme" : "word")
      : cursor.morphemes
        ? segmentsOf(members[0]).replaceAll(" ", "")
        : members[0].word.form;
  const set = await pickSet(`Move ${what} to`, true);
  if (set !== undefined) await move(set, members);
}

export async function mergeWithPicked() {
  const { set } = here().group;
  const into = await pickSet(`Merge set ${set} with`, false);
  if (set && into) await merge(set, into);
}

/** @param {Member[]} members @param {boolean} confirmed */
export function confirm(members, confirmed) {
  return made("confirm", { members: named(members), confirmed });
}

/**
 * Shift the cursor's cell, in every selected row of its set. On a gap, going left closes it.
 * @param {number} steps Columns to the right, or to the left if negative.
 */
export async function shift(steps) {
  const { group, member, row } = here();
  const keys = cursor.selected.has(member.key) ? cursor.selected : new Set([member.key]);
  const which = group.members.flatMap(({ key }, place) => (keys.has(key) ? [place] : []));
  let result = { rows: group.rows, column: cursor.column };
  if (row[cursor.column] === "-" && steps < 0) result = closed(group.rows, which, cursor.column);
  else {
    for (let step = 0; step < Math.abs(steps); step++) {
      result = shifted(result.rows, which, result.column, steps > 0 ? 1 : -1);
    }
  }
  if (String(result.rows) === String(group.rows)) return say("That would change nothing.");
  cursor.column = result.column;
  const rows = group.members.map(({ word, morpheme }, place) => [
    word.id,
    morpheme,
    result.rows[place].join(" "),
  ]);
  await made("align", { rows });
}

/** Put a boundary before the cursor's cell, or take away the one that is there. */
export function toggleBoundary() {
  const { member, word, row } = here();
  const own = word.segments.split(" ");
  const start = member.morpheme === null ? 0 : spansOf(word)[member.morpheme][0];
  const place = start + row.slice(0, cursor.column).filter((cell) => cell !== "-").length;
  const found = [place, place - 1].find((each) => given.boundaries.includes(own[each]));
  if (found !== undefined) own.splice(found, 1);
  else if (place > 0 && place < own.length) own.splice(place, 0, "+");
  else
    throw new Refusal(
      "A boundary goes before the marked cell. Choose a cell inside the word, with → or a click.",
    );
  return made("form", { word: word.id, form: word.form, segments: own.join(" ") });
}

export function toggleAffix() {
  const { word } = here();
  if (spansOf(word).length < 2)
    throw new Refusal("This word has one morpheme. Place a boundary first, with +.");
  const morpheme = morphemeHere();
  return made("affix", {
    word: word.id,
    morpheme,
    affix: word.roles?.split(" ")[morpheme] !== "affix",
  });
}

/** Mark loans, or unmark them if all are. @param {Member[]} members */
export function toggleLoan(members) {
  const isLoan = (/** @type {Member} */ { word, morpheme }) =>
    morpheme === null ? word.loan : word.roles?.split(" ")[morpheme] === "loan";
  // To mark a loan again would drop its donor.
  const unmarked = members.filter((member) => !isLoan(member));
  const loan = unmarked.length > 0;
  return made("loan", { members: named(loan ? unmarked : members), loan });
}

/** @param {Word[]} words */
export async function remove(words) {
  cursor.selected.clear();
  await made("remove", { words: words.map((word) => word.id) });
  say([
    "Removed ",
    words.length > 1 ? counted(words.length, "word") : cite(words[0]),
    ". U brings it back.",
  ]);
}

/** Go to a language's word for this meaning, which in a long list is hard to find by eye. */
export async function findLanguage() {
  const members = allMembers();
  const key = await pick(
    `A language’s word for ‘${cursor.meaning}’`,
    "Type a language or a form",
    (typed) => {
      const term = folded(typed);
      const place = (/** @type {Member} */ { word }) =>
        `${folded(word.language)} ${folded(word.form)}`.indexOf(term);
      return members
        .filter((member) => place(member) >= 0)
        .sort((a, b) => place(a) - place(b) || compare(a.word.language, b.word.language))
        .slice(0, MOST_OFFERED)
        .map(({ key, word, set }) => ({
          content: [h("span", { class: "what" }, cite(word, false)), set && setName(set)],
          value: key,
        }));
    },
  );
  if (key) moveToStart(key);
}

/** Go to any meaning, where there is no room for their list. */
export async function findMeaning() {
  const meaning = await pick("Go to a meaning", "Type a meaning", (typed) =>
    (typed ? find(typed).flatMap((each) => each.meaning ?? []) : state.meanings).map((name) => ({
      content: name,
      value: name,
    })),
  );
  if (meaning) await go(meaningAddress(meaning));
}

/** Go some meanings on, or back. @param {number} step */
export function turnMeaning(step) {
  const next = state.meanings[state.meanings.indexOf(cursor.meaning) + step];
  if (next === undefined) return say(`This is the ${step > 0 ? "last" : "first"} meaning.`);
  return go(meaningAddress(next));
}
