// Whether the languages are more alike than chance, and the words that say so.

import { h } from "cog/dom.js";
import { controls, menu, page, prose, table, wordLink } from "cog/pieces.js";
import { ask } from "cog/server.js";
import { given, state, wordOf } from "cog/state.js";

/** @typedef {{first: string, second: string, meanings: number, p_value: number, adjusted_p: number, effect: number, shown: boolean, words: string[][]}} Test */

const TOO_MANY = "There are too many languages to test in a report. `cog related` tests them.";

/** @param {string} title @param {(test: Test) => number} value @param {number} decimals @returns {Column<Test>} */
function figures(title, value, decimals) {
  return { title, number: true, value, cell: (test) => value(test).toFixed(decimals) };
}

/** @param {string[]} pair @param {number} place */
function cited(pair, place) {
  const [a, b] = pair.map((word) => wordLink(word, h("i", { class: "form" }, wordOf(word).form)));
  return [place > 0 && "; ", a, " : ", b];
}

/** @type {Column<Test>[]} */
const COLUMNS = [
  { title: "First", value: (test) => test.first },
  { title: "Second", value: (test) => test.second },
  { title: "Beyond chance", value: (test) => (test.shown ? "yes" : "not shown") },
  figures("p", (test) => test.p_value, 4),
  figures("Adjusted p", (test) => test.adjusted_p, 4),
  figures("Effect", (test) => test.effect, 1),
  figures("Meanings", (test) => test.meanings, 0),
  {
    title: "Words",
    wide: true,
    value: (test) => test.words.length,
    cell: (test) => test.words.map(cited),
  },
];

/** @param {URLSearchParams} route */
async function render(route) {
  const families = route.get("of") === "families";
  const asked = { language: route.get("language"), families };
  const kinds =
    given.live &&
    menu(
      "Compare",
      "of",
      [
        ["", "Languages"],
        ["families", "Families"],
      ],
      route.get("of"),
    );
  /** @type {{tests: Test[], language: string | null, caveat: string, notes: string[], permutations: number} | Error | null} */
  const answer = await ask("kinship", given.live ? asked : {}).catch((error) => error);
  if (!answer) return page("Kinship", prose(TOO_MANY));
  if (answer instanceof Error)
    return page("Kinship", "", controls(kinds), h("p", { class: "empty" }, answer.message));
  return page(
    "Kinship",
    `The meanings were shuffled ${answer.permutations.toLocaleString("en")} times. The effect is in standard deviations above chance, and the adjusted p allows for all the rows. ${answer.caveat}`,
    controls(
      kinds,
      given.live &&
        !families &&
        menu("Language", "language", [["", "All"], ...state.languages], answer.language),
    ),
    answer.notes.map((note) => h("p", { class: "about" }, note)),
    table(COLUMNS, answer.tests),
  );
}

/** @type {View} */
export default {
  name: "kinship",
  title: "Kinship",
  order: 112,
  render,
  print: () => ask("kinship").then((held) => held && render(new URLSearchParams())),
};
