// The likely loans, to accept or refuse, and who borrowed from whom.

import { complain } from "cog/commands.js";
import { button, h } from "cog/dom.js";
import { controls, meaningLink, menu, page, prose, table, wordLink } from "cog/pieces.js";
import { ask } from "cog/server.js";
import { made } from "cog/sets/edits.js";
import { given, state, wordOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** @typedef {{word: string, source: string | null, donor: string, probability: number, evidence: string, marked: boolean}} Loan */
/** @typedef {{donor: string, language: string, loans: number, percent: number, meanings: string}} Route */
/** @typedef {{meaning: string, borrowers: number, lists: number, donors: string}} Borrowed */

/** @type {Column<Route>[]} */
const ROUTES = [
  { title: "From", value: (row) => row.donor },
  { title: "To", value: (row) => row.language },
  { title: "Loans", number: true, value: (row) => row.loans },
  { title: "Percent", number: true, value: (row) => row.percent },
  { title: "Meanings", wide: true, value: (row) => row.meanings },
];

/** @type {Column<Borrowed>[]} */
const MEANINGS = [
  { title: "Meaning", value: (row) => row.meaning, cell: (row) => meaningLink(row.meaning) },
  { title: "Borrowers", number: true, value: (row) => row.borrowers },
  { title: "Lists", number: true, value: (row) => row.lists },
  { title: "From", value: (row) => row.donors },
];

const NOT_SOUGHT =
  "A report has only the loans between the families of a short list. `cog loans` looks for others.";

/** @param {string} word */
function formLink(word) {
  return wordLink(word, h("i", { class: "form" }, wordOf(word).form));
}

/** @param {(words: string[]) => unknown} accept @returns {Column<Loan>[]} */
function columns(accept) {
  const refuse = (/** @type {string} */ word) => made("refuse_loan", { word }).catch(complain);
  return [
    { title: "Meaning", value: (row) => wordOf(row.word).meaning },
    { title: "Language", value: (row) => wordOf(row.word).language },
    {
      title: "Word",
      value: (row) => wordOf(row.word).form,
      cell: (row) => formLink(row.word),
    },
    {
      title: "Source",
      value: (row) => row.donor,
      cell: (row) => [row.donor, " ", row.source && formLink(row.source)],
    },
    {
      title: "Probability",
      number: true,
      value: (row) => row.probability,
      cell: (row) => `${Math.round(100 * row.probability)}%`,
    },
    { title: "Evidence", wide: true, value: (row) => row.evidence },
    {
      title: "Decision",
      value: (row) => Number(row.marked),
      cell: (row) =>
        row.marked
          ? "marked"
          : given.live &&
            h(
              "span",
              { class: "switch" },
              button("Accept", () => accept([row.word])),
              button("Refuse", () => refuse(row.word)),
            ),
    },
  ];
}

/** @param {URLSearchParams} route */
async function render(route) {
  const [donor, by] = [route.get("donor"), route.get("by")];
  const asked = { donor, within: route.get("where") === "within" };
  const choices = [
    given.live && menu("Donor", "donor", [["", "Any"], ...state.languages], donor),
    given.live &&
      menu(
        "Look",
        "where",
        [
          ["", "Between families, if several"],
          ["within", "Within each family"],
        ],
        route.get("where"),
      ),
    menu(
      "Show",
      "by",
      [
        ["", "Words"],
        ["language", "Who borrowed from whom"],
        ["meaning", "Meanings"],
      ],
      by,
    ),
  ];
  const about =
    "The machine’s leads, found without the marks of loans. One under 50% is a weak lead, and more often wrong than right. A loan that you accept in the workbench becomes your edit, and no longer counts in trees and correspondences.";
  /** @type {{loans: Loan[], routes: Route[], meanings: Borrowed[], notes: string[]} | Error | null} */
  const answer = await ask("loans", given.live ? asked : {}).catch((error) => error);
  if (!answer) return page("Loans", prose(NOT_SOUGHT));
  if (answer instanceof Error)
    return page("Loans", about, controls(choices), h("p", { class: "empty" }, answer.message));
  const accept = (/** @type {string[]} */ words) =>
    made("accept_loans", { ...asked, words }).catch(complain);
  const likely = answer.loans.filter((loan) => !loan.marked && loan.probability > 0.5);
  const all =
    given.live &&
    likely.length > 0 &&
    button(`Accept the ${counted(likely.length, "loan")} above 50%`, () =>
      accept(likely.map((loan) => loan.word)),
    );
  const options = { empty: "No loan was found." };
  return page(
    "Loans",
    about,
    controls(choices, all),
    answer.notes.map((note) => h("p", { class: "about" }, note)),
    by === "language" && table(ROUTES, answer.routes, options),
    by === "meaning" && table(MEANINGS, answer.meanings, options),
    !by && table(columns(accept), answer.loans, options),
  );
}

/** @type {View} */
export default {
  name: "loans",
  title: "Loans",
  order: 110,
  render,
  print: () => ask("loans").then((held) => held && render(new URLSearchParams())),
};
