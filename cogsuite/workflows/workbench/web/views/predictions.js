// The words that a language should have, to ask a speaker for, and those that surprise.

import { h } from "cog/dom.js";
import { controls, download, menu, page, segments, setLink, table, wordLink } from "cog/pieces.js";
import { note } from "cog/route.js";
import { ask } from "cog/server.js";
import { state } from "cog/state.js";

/** @typedef {Record<string, any>} Row A row as `cog predict --format json` has it. */

const ABOUT = {
  missing:
    "What the language would have in each set where it has no word, by its correspondences with " +
    "the others. A near word of another meaning may be the missing cognate.",
  irregular:
    "The words that differ most from what the other languages predict. They may be loans, slips " +
    "or in the wrong set.",
};
/** @type {[string, string][]} */
const KINDS = [
  ["", "Missing words"],
  ["irregular", "Unexpected words"],
];

/** @param {boolean} irregular @returns {Column<Row>[]} */
function columns(irregular) {
  return [
    { title: "Meaning", value: (row) => row.meaning },
    {
      title: "Cognates",
      wide: true,
      value: (row) => row.witnesses,
      cell: (row) => setLink(row.cognate_set, row.witnesses),
    },
    {
      title: "Predicted",
      value: (row) => row.segments,
      cell: (row) =>
        h("span", { title: row.correspondences.replaceAll("; ", "\n") }, segments(row.segments)),
    },
    {
      title: "Chance",
      number: true,
      value: (row) => row.confidence,
      cell: (row) => `${Math.round(100 * row.confidence)}%`,
    },
    { title: "Alternatives", wide: true, value: (row) => row.alternatives || null },
    {
      title: irregular ? "Attested" : "Nearest word",
      value: (row) => row.attested_form,
      cell: (row) =>
        wordLink(row.word_id, [
          h("i", { class: "form" }, row.attested_form),
          ` ‘${row.attested_meaning}’`,
        ]),
    },
    {
      title: "Distance",
      number: true,
      value: (row) => row.distance,
      cell: (row) => row.distance.toFixed(2),
    },
  ];
}

/** @param {URLSearchParams} route */
async function render(route) {
  const language =
    state.languages.find((name) => name === route.get("language")) ?? state.languages[0];
  const irregular = route.get("kind") === "irregular";
  /** @type {Row[]} */
  const rows = await ask("predictions", { language, irregular });
  const lines = () =>
    rows.map((row) => `‘${row.meaning}’: ${row.segments} (${row.witnesses})\n`).join("");
  return page(
    "Predicted words",
    [ABOUT[irregular ? "irregular" : "missing"], " Point at a prediction for its correspondences."],
    controls(
      menu("Language", "language", state.languages, language),
      menu("Show", "kind", KINDS, route.get("kind")),
      !irregular && download("Download the list", "words-to-ask-for.txt", lines),
    ),
    table(columns(irregular), rows, { sort: route.get("sort"), onsort: (sort) => note({ sort }) }),
  );
}

/** @type {View} */
export default { name: "predictions", title: "Predictions", order: 95, liveOnly: true, render };
