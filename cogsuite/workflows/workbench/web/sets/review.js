// The way through the queue, which goes in rounds, and the proposals that follow from edits.

import { say } from "cog/commands.js";
import { h } from "cog/dom.js";
import { AUTHORS, setAddress, setSummary } from "cog/pieces.js";
import { go, href, router } from "cog/route.js";
import { ask, edit } from "cog/server.js";
import { cursor, keyOf, membersOf } from "cog/sets/cursor.js";
import { allSets, wordOf, wordsIn } from "cog/state.js";
import { counted } from "cog/text.js";

/** The doubts that are being gone through. */
export const round = {
  /** @type {Doubt[]} */ doubts: [],
  /** @type {Author} */ other: "machine",
  morphemes: false,
};
/** The members that the queue has led to. It passes over them until it has shown all others. @type {Set<string>} */
const visited = new Set();

/** The member that is in doubt, unless it has gone. @param {Pick<Doubt, "word" | "morpheme">} doubt @returns {Member | undefined} */
export function memberOf({ word, morpheme }) {
  return wordOf(word) && membersOf(wordOf(word), morpheme !== null)[morpheme ?? 0];
}

/** @param {Doubt} doubt */
export function doubtAddress({ word, morpheme }) {
  const unit = morpheme === null ? "words" : "morphemes";
  const place = morpheme ? String(morpheme) : undefined;
  return href("sets", { word: wordOf(word).id, unit, morpheme: place, queue: "1" });
}

/** @param {Doubt} doubt */
export function isOpen(doubt) {
  const member = memberOf(doubt);
  return member !== undefined && !visited.has(member.key) && !isSettled(member);
}

/** The user has placed it, or has put all the rest of its set with it. @param {Member} member */
function isSettled({ key, set, morpheme, by }) {
  if (by === "user" || set === null) return by === "user";
  const others = wordsIn(set, morpheme !== null)
    .flatMap((word) => membersOf(word, morpheme !== null))
    .filter((each) => each.set === set && each.key !== key);
  return others.length > 0 && others.every((each) => each.by === "user");
}

/** Start a round from the queue as it is now, unless one is under way. */
export async function beginRound() {
  const { morphemes } = cursor;
  if (round.morphemes === morphemes && round.doubts.some(isOpen)) return;
  /** @type {Queue | null} */
  const queue = await ask("queue", { morphemes });
  if (!queue?.doubts.some(isOpen)) visited.clear();
  const doubts = queue?.doubts.filter(isOpen).slice(0, queue.round) ?? [];
  Object.assign(round, { doubts, morphemes, other: queue?.other });
}

/** @type {Command} */
export const nextDoubt = {
  keys: ["q"],
  label: "Next doubt",
  group: "Anywhere",
  async run() {
    const before = round.doubts;
    await beginRound();
    const doubt = round.doubts.find(isOpen);
    if (!doubt)
      return say(
        allSets(cursor.morphemes).length ? "No doubt is left." : "There are no such sets yet.",
      );
    if (before.length && !before.some(isOpen) && before !== round.doubts)
      say("That round is done, and a new one begins.");
    noteVisit(keyOf(wordOf(doubt.word).id, doubt.morpheme));
    return go(doubtAddress(doubt));
  },
};

/** @param {string} key A member's. */
export function noteVisit(key) {
  visited.add(key);
}

/** A link to a set of the same kind as a doubt's. @param {string | null} set @param {Pick<Doubt, "word" | "morpheme">} doubt */
export function summaryLink(set, { word, morpheme }) {
  if (set === null) return "a set of its own";
  const summary = setSummary(set, morpheme !== null, wordOf(word).meaning);
  return h("a", { class: "quiet", href: setAddress(set, morpheme !== null) }, summary);
}

/** Why a word is in doubt. @param {Doubt} doubt @param {Author} other @returns {Child} */
export function reason(doubt, other) {
  const rival = doubt.rival !== null && summaryLink(doubt.rival, doubt);
  if (doubt.differs) return [`The ${AUTHORS[other]} has it `, rival ? ["with ", rival] : "apart"];
  return rival ? ["It is also like ", rival] : "The machine is unsure";
}

/** @param {Proposal[]} proposals */
export async function accept(proposals) {
  await edit("accept", { moves: proposals.map(({ members, set }) => [members, set]) });
  say(`Accepted ${counted(proposals.length, "proposal")}.`);
  await router.draw();
}
