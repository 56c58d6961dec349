// The cursor in the address: where a link leads, and how Back finds the place again.

import { note } from "cog/route.js";
import { cursor, firstSound, here } from "cog/sets/cursor.js";
import { noteVisit } from "cog/sets/review.js";
import { state, wordOf, wordsFor, wordsIn } from "cog/state.js";
import { folded } from "cog/text.js";

/** The address as the cursor last left it. */
let ownAddress = "";

/** If it is not, it comes from a link, or from Back. */
export const isOwnAddress = () => location.hash === ownAddress;

/** The meaning, and any member, that an address asks for. @param {URLSearchParams} route */
export function asked(route) {
  const unit = route.get("unit");
  const set = route.get("set");
  const morphemes = unit ? unit === "morphemes" : !set && !route.has("mark") && cursor.morphemes;
  const word = wordOf(route.get("word") ?? "") ?? (set ? wordsIn(set, morphemes)[0] : undefined);
  const names = [route.get("meaning"), word?.meaning, cursor.meaning];
  const meaning = names.find((name) => name && wordsFor(name).length) ?? state.meanings[0];
  return { meaning, morphemes, word, set };
}

/** Put the cursor where an address says. @param {URLSearchParams} route @param {{word?: Word, set: string | null}} wanted */
export function arrive(route, wanted) {
  const members = cursor.groups.flatMap((group) => group.members);
  const own = members.filter(
    ({ word, set }) => word === wanted.word && (!wanted.set || set === wanted.set),
  );
  const { key } =
    own.find(({ morpheme }) => morpheme === Number(route.get("morpheme"))) ?? own[0] ?? members[0];
  Object.assign(cursor, { key, marked: route.getAll("mark"), queue: route.has("queue") });
  const { group } = here();
  const needed = group.members.findLastIndex(
    (member) => member.key === key || cursor.marked.includes(member.word.id),
  );
  if (needed >= group.shown) {
    cursor.unfolded.add(group.set);
    group.shown = group.members.length;
  }
  cursor.column = columnWith(route.getAll("sound")) ?? firstSound();
  cursor.selected.clear();
  if (cursor.queue) noteVisit(key);
  cursor.doubted = key;
}

/** The column in which the most marked words have their sounds of a correspondence. @param {string[]} sounds */
function columnWith(sounds) {
  const { members, rows } = here().group;
  const marked = cursor.marked.map((id) => rows[members.findIndex(({ word }) => word.id === id)]);
  const plain = sounds.map(folded);
  const scores = here().row.map((_, column) => {
    const cells = marked.map((row) => folded(row?.[column] ?? ""));
    const fitting = cells.filter((cell, place) => cell === plain[place]).length;
    return cells.every((cell) => cell === "-") ? 0 : fitting;
  });
  return Math.max(...scores) > 0 ? scores.indexOf(Math.max(...scores)) : null;
}

export function noteCursor() {
  const { word, morpheme } = here().member;
  note({
    word: word.id,
    meaning: word.meaning === cursor.meaning ? undefined : cursor.meaning,
    set: undefined,
    unit: cursor.morphemes ? "morphemes" : "words",
    morpheme: morpheme ? String(morpheme) : undefined,
  });
  ownAddress = location.hash;
}
