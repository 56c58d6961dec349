// Ranked search over meanings, languages, sets and words.

import { allSets, detailsOf, state, wordsIn } from "cog/state.js";
import { compare, folded, headword } from "cog/text.js";

/**
 * @typedef {{rank: number, meaning?: string, language?: string, set?: string, morphemes?: boolean, word?: Word}} Found
 */

// How well a text fits. Lower is better, and a kind of thing adds a fraction to break ties.
const [WHOLE, WORD, START, INSIDE, NO] = [0, 1, 2, 3, Infinity];

/** @type {Map<string, string>} */
const foldings = new Map();

/** @param {string} text */
function plain(text) {
  if (!foldings.has(text)) foldings.set(text, folded(text));
  return /** @type {string} */ (foldings.get(text));
}

/** @param {string} text @param {string} term Both folded. */
function fit(text, term) {
  const at = text.indexOf(term);
  if (at < 0) {
    // Someone who leaves out the ʻokina still finds the word, after those that have none.
    return text.includes("'") && !term.includes("'") ? fitWithout(text, term) : NO;
  }
  if (text === term) return WHOLE;
  if (text.split(/[^\p{L}\p{N}']+/u).includes(term)) return WORD;
  return at === 0 ? START : INSIDE;
}

/** @param {string} text @param {string} term @returns {number} */
function fitWithout(text, term) {
  return fit(text.replaceAll("'", ""), term) + 0.5;
}

/** @param {string} meaning @param {string} term */
function meaningFit(meaning, term) {
  // Some lists write "to eat" without its space.
  const joined = term.replaceAll(" ", "");
  return headword(meaning) === term || [joined, `to${joined}`].includes(plain(meaning))
    ? WHOLE
    : fit(plain(meaning), term);
}

/** @param {string} language @param {string} term */
function languageFit(language, term) {
  const alias = aliasFor(language, term);
  return Math.min(fit(plain(language), term), alias ? fit(plain(alias), term) + 0.5 : NO);
}

/** The other name of a language that fits best. Letters inside a name or a code find nothing. @param {string} language @param {string} term */
export function aliasFor(language, term) {
  const fitting = (/** @type {string} */ name) => fit(plain(name), term);
  const names = (state.aliases.get(language) ?? []).filter((name) => fitting(name) < INSIDE);
  return names.sort((a, b) => fitting(a) - fitting(b)).at(0);
}

/** A function that says how well a word fits one term. @param {string} term */
function wordFit(term) {
  const meanings = new Map(state.meanings.map((name) => [name, meaningFit(name, term)]));
  const languages = new Map(state.languages.map((name) => [name, languageFit(name, term)]));
  /** @param {Word} word @param {boolean} named Whether its language and meaning count. */
  return (word, named) => {
    if (plain(word.id) === term) return WHOLE;
    const label = word.coded && plain(word.coded) === term && word.coded !== word.set;
    const own = Math.min(
      fit(plain(word.form), term),
      fit(plain(word.segments.replaceAll(" ", "")), term) + 0.1,
      label || (named && word.set && plain(word.set) === term) ? WHOLE + 0.2 : NO,
      word.note ? fit(plain(word.note), term) + INSIDE : NO,
    );
    if (!named) return own;
    return Math.min(own, meanings.get(word.meaning) ?? NO, languages.get(word.language) ?? NO);
  };
}

/**
 * The words that fit what was typed, as a whole or term by term, the best first.
 * @param {string} typed
 * @param {boolean} named Whether a word is found by its language, meaning or set alone.
 */
export function findWords(typed, named = true) {
  const whole = folded(typed);
  const wholeFit = wordFit(whole);
  const termFits = whole.includes(" ") ? whole.split(/\s+/).map(wordFit) : [];
  const found = [];
  for (const word of state.words) {
    let rank = wholeFit(word, named);
    if (rank === NO && termFits.length) {
      rank = 0.1 + termFits.reduce((sum, each) => sum + each(word, true), 0) / termFits.length;
    }
    if (rank < NO) found.push({ rank, word });
  }
  return found.sort((a, b) => a.rank - b.rank);
}

/** Everything that fits, the best first. @param {string} typed @returns {Found[]} */
export function find(typed) {
  const term = folded(typed);
  if (!term) return [];
  const label = term.replace(/^(set |#)/, "");
  /** @type {Found[]} */
  const found = [
    // A meaning that has the word comes before any form.
    ...state.meanings.map((meaning) => {
      const rank = meaningFit(meaning, term);
      return { meaning, rank: rank <= WORD ? rank / 10 - 1 : rank };
    }),
    ...state.languages.map((language) => ({ language, rank: languageFit(language, term) })),
    ...[false, true].flatMap((morphemes) =>
      allSets(morphemes).map(([set]) => {
        const proto = detailsOf(set, morphemes)?.protoForm?.replace("*", "");
        const byProto = proto ? fit(plain(proto), label.replace("*", "")) + 0.3 : NO;
        const own = plain(set) === label ? WHOLE + Number(morphemes) / 20 : byProto;
        return { set, morphemes, rank: wordsIn(set, morphemes).length ? own : NO };
      }),
    ),
    ...findWords(typed, false).map(({ word, rank }) => ({ word, rank: rank + 0.1 })),
  ];
  const name = (/** @type {Found} */ each) => each.meaning ?? each.language ?? "";
  return found
    .filter((each) => each.rank < NO)
    .sort((a, b) => a.rank - b.rank || (a.word ? 0 : compare(name(a), name(b))));
}
