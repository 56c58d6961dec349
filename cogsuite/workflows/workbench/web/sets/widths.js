// The widths of a set's columns. They are measured here, so that the browser need not lay out the
// rows that are out of sight: a set can have hundreds.

import { textWidth } from "cog/dom.js";
import { morphemesOf } from "cog/state.js";

const STYLE = getComputedStyle(document.documentElement);
const [LEAST_CELL, CELL_PADDING, RARE_PADDING, TAG_PADDING] = [26, 10, 5, 20];
/** It leaves room for a proto-form, which has an asterisk and is often longer. */
const FORM_PADDING = 24;
const RARE = 0.06;
/** Of the lines that may stand above a set. */
const LONGEST_LABEL = "Proto-form";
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
  const names = widest([LONGEST_LABEL, ...members.map(({ word }) => word.language)], 13, "--names");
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
  return `--language:${names + 14}px;--form:${forms + FORM_PADDING}px;--by:${long ? 92 : 64}px`;
}

/** The room that the longest of some tags takes. @param {string[]} tags */
export function tagWidth(tags) {
  return tags.length ? widest(tags, 12, "--names") + TAG_PADDING : 0;
}

/** Whether an alignment of this width leaves no room for a tag. The panels go at the widths in 8-narrow-sets.css. @param {number} room */
export function isCrowded(room) {
  const rest = innerWidth > 1150 ? 1000 : innerWidth > 820 ? 820 : 360;
  return room + rest > innerWidth;
}

/**
 * The columns in which few words of a large set have a sound. They are drawn narrow, or a handful
 * of prefixes would push the root out of sight.
 * @param {string[][]} rows
 */
export function rareColumns(rows) {
  const filled = (/** @type {number} */ column) => rows.filter((row) => row[column] !== "-").length;
  return rows[0].map((_, column) => filled(column) <= RARE * rows.length);
}

/**
 * The width of each of a set's columns, and the room that they take with its tags.
 * @param {string[][]} rows
 * @param {boolean[]} rare
 * @param {string[][]} tags Each row's texts.
 */
export function ownWidths(rows, rare, tags) {
  const columns = Array.from(
    { length: Math.max(...rows.map((row) => row.length)) },
    (_, column) => {
      const cells = rows.map((row) => row[column] ?? "");
      if (rare[column]) return RARE_PADDING + widest(cells, 14, "--forms");
      return Math.max(LEAST_CELL, CELL_PADDING + widest(cells, 16, "--forms"));
    },
  );
  const tagged = tags.map((own) => own.reduce((sum, tag) => sum + tagWidth([tag]), 0));
  return { columns, room: columns.reduce((a, b) => a + b) + Math.max(...tagged) };
}
