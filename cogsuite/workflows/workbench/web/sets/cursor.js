// The sets of the meaning on show, and where the user is among them.

import { ask } from "cog/server.js";
import {
  byLanguage,
  given,
  isSetOfParts,
  listIn,
  morphemeSetsOf,
  morphemesOf,
  state,
  wordsFor,
  wordsIn,
} from "cog/state.js";
import { compare } from "cog/text.js";

/** A set's members from other meanings are folded away if they are more than this. */
const MOST_ELSEWHERE = 12;
/** In a longer list, proto-forms take seconds after each edit, and so wait to be asked for. */
const MOST_WORDS_WITH_LINES = 10_000;

export const cursor = {
  meaning: "",
  /** Whether the sets are those of morphemes. */
  morphemes: false,
  /** @type {Group[]} */ groups: [],
  key: "",
  column: 0,
  /** The keys of members that were picked to be edited together. @type {Set<string>} */
  selected: new Set(),
  /** Words that a link pointed out. @type {string[]} */ marked: [],
  /** The sets that are shown with all their members in other meanings. @type {Set<string | null>} */
  unfolded: new Set(),
  /** Whether other views' lines, such as proto-forms, stand above the sets. */
  lines: true,
  /** Whether confirming leads on through the queue. */
  queue: false,
  /** The key of the member that the queue last led to. */
  doubted: "",
  /** Show where the cursor is now. The view sets this. */
  moved: () => {},
};

/** A list whose source codes just its morphemes is first shown by morpheme. */
export function chooseFirstUnit() {
  const compounds = state.words.filter((word) => word.coded && word.morphemeSets?.includes(" "));
  const coded = compounds.filter((word) => isSetOfParts({ ...word, set: word.coded }));
  cursor.morphemes = 2 * coded.length > compounds.length;
  cursor.lines = !given.live || state.words.length <= MOST_WORDS_WITH_LINES;
}

/** A view's answer about one meaning. A report holds one for all. @param {string} name @param {string} meaning @param {object} [more] */
export function askAbout(name, meaning, more) {
  return ask(name, { ...(given.live && { meaning }), ...more });
}

/** As the view `sets` in Python names a row. @param {string} word @param {number | null} morpheme */
export function keyOf(word, morpheme) {
  return `${morpheme ?? ""}:${word}`;
}

/** @param {Word} word @returns {Member[]} */
export function membersOf(word, morphemes = cursor.morphemes) {
  const { id, set, by, confirmed, confidence } = word;
  if (!morphemes)
    return [{ key: keyOf(id, null), word, morpheme: null, set, by, confirmed, confidence }];
  return morphemeSetsOf(word).map((own, morpheme) => {
    const among = (/** @type {string} */ places) => places.split(" ").includes(String(morpheme));
    return {
      key: keyOf(id, morpheme),
      word,
      morpheme,
      set: own,
      by: among(word.morphemesPlaced) ? "user" : word.morphemesBy,
      confirmed: among(word.morphemesConfirmed),
      confidence: null,
    };
  });
}

/**
 * A meaning's sets with their alignments, the largest first.
 * @param {string} meaning
 * @param {boolean} morphemes
 * @param {(string | null)[]} earlier An order to keep, so that nothing jumps during edits.
 * @returns {Promise<Group[]>}
 */
export async function groupsOf(meaning, morphemes, earlier = []) {
  /** @type {Record<string, string>} */
  const aligned = (await askAbout("sets", meaning, { morphemes })) ?? {};
  /** @type {Map<string | null, Member[]>} */
  const own = new Map();
  for (const word of wordsFor(meaning)) {
    for (const member of membersOf(word, morphemes)) listIn(own, member.set).push(member);
  }
  /** @param {string | null} set */
  const place = (set) => (set === null ? 2e9 : earlier.includes(set) ? earlier.indexOf(set) : 1e9);
  const elsewhere = (/** @type {Member} */ { word }) =>
    word.meaning === meaning ? "" : word.meaning;
  return [...own]
    .sort(
      ([a, ofA], [b, ofB]) =>
        place(a) - place(b) || ofB.length - ofA.length || compare(`${a}`, `${b}`),
    )
    .map(([set, here]) => {
      const all =
        set === null ? here : wordsIn(set, morphemes).flatMap((word) => membersOf(word, morphemes));
      const members = all
        .filter((member) => member.set === set)
        .sort((a, b) => compare(elsewhere(a), elsewhere(b)) || byLanguage(a.word, b.word));
      const folded = members.length - here.length > MOST_ELSEWHERE && !cursor.unfolded.has(set);
      return {
        set,
        members,
        shown: folded ? here.length : members.length,
        rows: members.map((each) => (aligned[each.key] ?? segmentsOf(each)).split(" ")),
      };
    });
}

/** @param {Member} member */
export function segmentsOf({ word, morpheme }) {
  return morpheme === null ? word.segments : morphemesOf(word)[morpheme];
}

/** The members that are drawn. */
export function allMembers() {
  return cursor.groups.flatMap(({ members, shown }) => members.slice(0, shown));
}

/** The member under the cursor, with its group and its row of the alignment. */
export function here() {
  const group =
    cursor.groups.find((each) => each.members.some(({ key }) => key === cursor.key)) ??
    cursor.groups[0];
  const place = Math.max(
    0,
    group.members.findIndex(({ key }) => key === cursor.key),
  );
  return {
    group,
    member: group.members[place],
    word: group.members[place].word,
    row: group.rows[place],
  };
}

/** What an edit is made to: the selection if there is one, and else the cursor's member. */
export function chosen() {
  const picked = allMembers().filter(({ key }) => cursor.selected.has(key));
  return picked.length ? picked : [here().member];
}

/** Which morpheme of its word the cursor is in. */
export function morphemeHere() {
  const { member, word, row } = here();
  if (member.morpheme !== null) return member.morpheme;
  const upTo = row.slice(0, cursor.column + 1).filter((cell) => cell !== "-");
  return upTo.length ? morphemesOf({ ...word, segments: upTo.join(" ") }).length - 1 : 0;
}

/** Go to a member's first sound. @param {string} key */
export function moveToStart(key) {
  cursor.key = key;
  moveTo(key, firstSound());
}

export function firstSound() {
  return here().row.findIndex((cell) => cell !== "-");
}

/** @param {string} key */
export function moveTo(key, column = cursor.column) {
  cursor.key = key;
  cursor.column = Math.max(0, Math.min(here().row.length - 1, column));
  cursor.moved();
}
