// What the colours and marks in a set stand for.

import { h } from "cog/dom.js";
import { given } from "cog/state.js";

/** @type {[string, string, string][]} */
const MARKS = [
  ["cell sound-K irregular", "k", "The sound breaks a regular correspondence."],
  ["cell sound-K unsure", "k", "The sound of a proto-form has rivals. Point at it for them."],
  ["by", "machine 82%", "The machine placed the word, and is so sure."],
  ["by source", "source", "Your file has the word in this set."],
  ["by user", "you ✓", "You placed it. With a tick, you confirmed its set."],
  [
    "tag differs",
    "machine: apart",
    "The machine or the source would put it elsewhere. In a wide set this is just ≠.",
  ],
];

export function legend() {
  const colours = Object.entries(given.colours).map(([name, sounds]) =>
    h("span", { class: `cell sound-${name}` }, sounds),
  );
  return h(
    "details",
    { class: "legend", open: !given.live },
    h("summary", null, "Colours and marks"),
    h("div", null, colours),
    h("p", null, "Loans and affixes have no colour."),
    MARKS.map(([kind, sample, text]) =>
      h("p", null, h("span", { class: kind }, sample), ` ${text}`),
    ),
  );
}
