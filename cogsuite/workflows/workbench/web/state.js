// The words and sets as the page knows them, kept up to date by the server's updates.

import { compare, headword } from "cog/text.js";

/** @type {{dataset: string | null, live: boolean, boundaries: string[], colours: Record<string, string>, update?: Update, answers?: Record<string, any>}} */
export const given = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

export const state = {
  version: "",
  /** @type {Word[]} */ words: [],
  /** Close relatives stand together. @type {string[]} */ languages: [],
  /** In alphabetical order. @type {string[]} */ meanings: [],
  /** @type {Map<string, string[]>} */ aliases: new Map(),
  /** @type {Map<string, SetDetails | null>} */ details: new Map(),
  /** @type {Map<string, SetDetails | null>} */ morphemeDetails: new Map(),
  placing: false,
  /** Each segment's sound class. @type {Map<string, string | null>} */ classes: new Map(),
  /** @type {string | null} */ undo: null,
  /** @type {string | null} */ redo: null,
};

/** @type {Map<string, Word>} */
const byId = new Map();
/** @type {Map<string, Word[]>} */
const byMeaning = new Map();
/** @type {Map<string, Word[]>} */
const bySet = new Map();
/** @type {Map<string, Word[]>} */
const byMorphemeSet = new Map();
/** @type {Map<string, number>} */
let places = new Map();

/** @param {Update} update */
export function take(update) {
  if (update.whole) {
    const { details, morphemeDetails } = state;
    for (const index of [byId, byMeaning, bySet, byMorphemeSet, details, morphemeDetails])
      index.clear();
  }
  for (const id of update.removed) forget(id);
  for (const word of unpacked(update.words)) {
    if (byId.has(word.id)) unlist(wordOf(word.id));
    byId.set(word.id, word);
    for (const list of listsOf(word)) list.push(word);
  }
  for (const name of /** @type {const} */ (["details", "morphemeDetails"])) {
    for (const [set, details] of Object.entries(update[name])) state[name].set(set, details);
  }
  for (const [segment, name] of Object.entries(update.classes)) state.classes.set(segment, name);
  places = new Map(update.languages.map((name, place) => [name, place]));
  const sortable = update.meanings.map((name) => [headword(name), name]);
  sortable.sort((a, b) => compare(a[0], b[0]) || compare(a[1], b[1]));
  Object.assign(state, {
    version: update.version,
    words: [...byId.values()],
    languages: update.languages,
    meanings: sortable.map((each) => each[1]),
    aliases: new Map(Object.entries(update.aliases)),
    placing: update.placing,
    undo: update.undo,
    redo: update.redo,
  });
}

/** @param {Update["words"]} columns @returns {Word[]} */
function unpacked(columns) {
  // Copies of one object are far quicker to fill than objects that grow field by field.
  const first = Object.fromEntries(
    Object.keys(columns).map((name) => [name, columns[name].values[0]]),
  );
  const words = columns.id.values.map(() => /** @type {any} */ ({ ...first }));
  for (const [name, { values, codes }] of Object.entries(columns)) {
    if (values.length === 1) continue;
    for (let row = 0; row < words.length; row++)
      words[row][name] = values[codes ? (codes[row] ?? 0) : row];
  }
  return words;
}

/** @param {string} id */
function forget(id) {
  if (byId.has(id)) unlist(wordOf(id));
  byId.delete(id);
}

/** @param {Word} word */
function unlist(word) {
  for (const list of listsOf(word)) list.splice(list.indexOf(word), 1);
}

/** @param {Word} word */
function listsOf(word) {
  const lists = [listIn(byMeaning, word.meaning)];
  if (word.set) lists.push(listIn(bySet, word.set));
  if (!word.morphemeSets) return lists;
  for (const set of new Set(morphemeSetsOf(word))) if (set) lists.push(listIn(byMorphemeSet, set));
  return lists;
}

/** @template Key, Item @param {Map<Key, Item[]>} index @param {Key} key */
export function listIn(index, key) {
  if (!index.has(key)) index.set(key, []);
  return /** @type {Item[]} */ (index.get(key));
}

/** @param {WordRef} word */
export function wordOf(word) {
  return /** @type {Word} */ (typeof word === "number" ? state.words[word] : byId.get(word));
}

/** @param {string} meaning */
export function wordsFor(meaning) {
  return byMeaning.get(meaning) ?? [];
}

/** The words of a set, or those with a morpheme in it. @param {string} set */
export function wordsIn(set, morphemes = false) {
  return (morphemes ? byMorphemeSet : bySet).get(set) ?? [];
}

/** A set's proto-form and note. @param {string} set */
export function detailsOf(set, morphemes = false) {
  return (morphemes ? state.morphemeDetails : state.details).get(set);
}

/** Whether a word's set says no more than its morphemes' sets do. @param {Word} word */
export function isSetOfParts({ set, morphemeSets }) {
  return set === morphemeSets?.replaceAll(" ", "+");
}

/** Each set's id and words. */
export function allSets(morphemes = false) {
  return [...(morphemes ? byMorphemeSet : bySet)].filter(([, words]) => words.length);
}

/** The segments of each of a word's morphemes. @param {Word} word */
export function morphemesOf(word) {
  const own = word.segments.split(" ");
  return spansOf(word).map(([start, end]) => own.slice(start, end).join(" "));
}

/** Where each morpheme starts and ends among a word's segments. @param {Word} word */
export function spansOf(word) {
  const own = word.segments.split(" ");
  /** @type {number[][]} */
  const spans = [];
  own.forEach((segment, place) => {
    if (given.boundaries.includes(segment)) return;
    const last = spans.at(-1);
    if (last?.[1] === place) last[1]++;
    else spans.push([place, place + 1]);
  });
  return spans.length ? spans : [[0, own.length]];
}

/** @param {Word} word */
export function morphemeSetsOf(word) {
  const labels = word.morphemeSets?.split(" ") ?? [];
  return morphemesOf(word).map((_, place) =>
    labels[place] === "0" ? null : (labels[place] ?? null),
  );
}

/** @param {Word} a @param {Word} b */
export function byLanguage(a, b) {
  return (places.get(a.language) ?? 0) - (places.get(b.language) ?? 0) || compare(a.id, b.id);
}

/** How many of some words are confirmed, whole or in all their morphemes, from 0 to 1. @param {Word[]} words */
export function shareConfirmed(words) {
  let confirmed = 0;
  for (const word of words) {
    const places = word.morphemesConfirmed;
    if (word.confirmed || (places && places.trim().split(" ").length === spansOf(word).length))
      confirmed++;
  }
  return confirmed / (words.length || 1);
}
