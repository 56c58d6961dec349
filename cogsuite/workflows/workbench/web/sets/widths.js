// The widths of a set's columns. They are measured here, so that the browser need not lay out the
// rows that are out of sight: a set can have hundreds.

import { textWidth } from "cog/dom.js";
import { morphemesOf } from "cog/state.js";

const STYLE = getComputedStyle(document.documentElement);
const [LEAST_CELL, CELL_PADDING, TAG_PADDING] = [26, 10, 20];
/** @type {Map<string, number>} */
const measured = new Map();

/** @param {string[]} texts @param {number} size @param {"--names" | "--forms"} family */
function widest(texts, size, family) {
  let most = 0;
  for (const text of texts) {
    const key = `${size} ${text}`;
    if (!measured.has(key))
      measured.set(key, textWidth(text, `${size}px ${STYLE.getPropertyValue(family)}`));
    most = Math.max(most, measured.get(key) ?? 0);
  }
  return Math.ceil(most);
}

/** The style that makes names and forms take the same room in every set of a meaning. @param {Member[]} members */
export function sharedWidths(members) {
  const size = members[0].morpheme === null ? 15.7 : 17.5;
  const names = widest(
    members.map(({ word }) => word.language),
    13,
    "--names",
  );
  const forms = widest(
    members.map(({ word, morpheme }) =>
      morpheme === null
        ? word.form
        : morphemesOf(word)
            .map((part) => part.replaceAll(" ", ""))
            .join("+"),
    ),
    size,
    "--forms",
  );
  const long = members.some(({ by, confidence }) => by === "machine" && confidence !== null);
  return `--language:${names + 14}px;--form:${forms + 10}px;--by:${long ? 92 : 64}px`;
}

/** The room that the longest of some tags takes. @param {string[]} tags */
export function tagWidth(tags) {
  return tags.length ? widest(tags, 12, "--names") + TAG_PADDING : 0;
}

/** The style for one set's cells and tags. @param {string[][]} rows @param {string[][]} tags Each row's texts. */
export function ownWidths(rows, tags) {
  const columns = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, column) =>
    Math.max(
      LEAST_CELL,
      CELL_PADDING +
        widest(
          rows.map((row) => row[column] ?? ""),
          16,
          "--forms",
        ),
    ),
  );
  const room = tags.map((own) => own.reduce((sum, tag) => sum + tagWidth([tag]), 0));
  const total = columns.reduce((a, b) => a + b) + Math.max(...room);
  return `--cells:${columns.join("px ")}px;--room:${total}px`;
}
