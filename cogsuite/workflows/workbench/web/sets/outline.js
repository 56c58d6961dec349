// All the sets of a meaning at a glance, for one that is too long to see whole.

import { fill, h } from "cog/dom.js";
import { commonestForms, hueOf } from "cog/pieces.js";
import { allMembers, cursor } from "cog/sets/cursor.js";

/** About so many rows fit on a screen. */
const MOST_WITHOUT = 24;

export const outline = h("div", { class: "outline", role: "navigation", "aria-label": "Sets" });
/** The chips on show, by all that they show. @type {Map<string, HTMLElement>} */
let chips = new Map();

export function drawOutline() {
  const wanted = cursor.groups.length > 1 && allMembers().length > MOST_WITHOUT;
  const drawn = (wanted ? cursor.groups : []).flatMap(({ set, members }) => {
    if (set === null) return [];
    const form = commonestForms(set, cursor.morphemes)[0];
    const done = members.every((member) => member.confirmed);
    const content = JSON.stringify([set, form, members.length, done]);
    const attributes = { class: "chip", "data-set": set, style: `--hue:${hueOf(set)}` };
    const chip =
      chips.get(content) ??
      h(
        "span",
        { ...attributes, title: `Set ${set}. Click to go there, or drop a word here.` },
        h("i", { class: "form" }, form),
        members.length > 1 && ` ×${members.length}`,
        done && " ✓",
      );
    return [/** @type {const} */ ([content, chip])];
  });
  chips = new Map(drawn);
  fill(outline, [...chips.values()]);
}

/** @param {string | null} set The one that the cursor is in. */
export function markOutline(set) {
  for (const chip of chips.values()) {
    const current = chip.dataset.set === set;
    if (current === chip.classList.contains("current")) continue;
    chip.classList.toggle("current", current);
    if (current) chip.scrollIntoView({ block: "nearest" });
  }
}
