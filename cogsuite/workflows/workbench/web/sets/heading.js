// The meaning's name above its sets, with the buttons for the meaning as a whole.

import { commandButton, run } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { cursor } from "cog/sets/cursor.js";
import { KEYS, showUnit } from "cog/sets/keys.js";
import { nextDoubt } from "cog/sets/review.js";
import { given, wordsFor } from "cog/state.js";
import { counted } from "cog/text.js";

export const heading = h("div", { class: "heading" });

export function drawHeading() {
  const words = wordsFor(cursor.meaning);
  const sets = cursor.groups.filter(({ set }) => set !== null).length;
  const unit = (/** @type {string} */ name, /** @type {boolean} */ morphemes) =>
    button(name, () => showUnit(morphemes), {
      "aria-pressed": String(morphemes === cursor.morphemes),
      title: "V switches",
    });
  fill(
    heading,
    h("h1", { onclick: () => run(KEYS.meaning), title: "Go to another meaning" }, cursor.meaning),
    h("span", { class: "hint grow" }, `${counted(words.length, "word")}, ${counted(sets, "set")}`),
    (given.live || words.some((word) => word.morphemeSets)) &&
      h("span", { class: "switch" }, unit("Words", false), unit("Morphemes", true)),
    commandButton(KEYS.lines, "*Proto", {
      class: "lines",
      "aria-pressed": String(cursor.lines),
      "aria-label": KEYS.lines.label,
      title: `${KEYS.lines.label} (T)`,
    }),
    h(
      "span",
      { class: "switch turning" },
      commandButton(KEYS.previous, "‹", {
        "aria-label": KEYS.previous.label,
        title: "Previous meaning (comma)",
      }),
      commandButton(KEYS.next, "›", {
        "aria-label": KEYS.next.label,
        title: "Next meaning (full stop)",
      }),
    ),
    commandButton(nextDoubt, nextDoubt.label, { "aria-pressed": cursor.queue && "true" }),
    commandButton(KEYS.confirmMeaning),
  );
}
