// What is added to a set once the server has worked it out.

import { h } from "cog/dom.js";
import { AUTHORS, soundClass } from "cog/pieces.js";
import { views } from "cog/route.js";
import { tagWidth } from "cog/sets/widths.js";
import { counted } from "cog/text.js";

/** @typedef {import("cog/sets/cards.js").Card} Card */

/** @param {Irregular} cell */
export function irregularText({ expected, language, sound, count }) {
  const named = (/** @type {string} */ each) => (each === "-" ? "a gap" : `[${each}]`);
  return `Expected ${named(expected)}, which goes with ${named(sound)} of ${language} in ${counted(count, "set")}.`;
}

/** @param {Marks} marks @param {string} key */
export function differsText(marks, key) {
  const set = marks.differs[key];
  return `${AUTHORS[marks.other]}: ${set === null ? "apart" : `with ${set}`}`;
}

/** What each row is marked with now. @type {WeakMap<Element, string>} */
const marked = new WeakMap();

/** Mark the irregular cells of a card, and the words on which opinions differ. @param {Card} card @param {Group} group @param {Marks} marks */
export function annotate(card, group, marks) {
  /** @type {string[]} */
  const tags = [];
  [...card.body.rows].forEach((row, place) => {
    const { key, by } = group.members[place];
    const found = marks.irregular[key];
    const cells = found?.row === group.rows[place].join(" ") ? found.cells : [];
    const differs = by !== "user" && Object.hasOwn(marks.differs, key) && differsText(marks, key);
    const tag = differs && (card.crowded ? "≠" : differs);
    if (tag) tags.push(tag);
    const content = differs || cells.length ? JSON.stringify([cells, differs, tag]) : "";
    if (content === (marked.get(row) ?? "")) return;
    marked.set(row, content);
    row.querySelectorAll(".cell").forEach((cell, column) => {
      const own = cells.find((each) => each.column === column);
      cell.classList.toggle("irregular", Boolean(own));
      cell.setAttribute("title", own ? irregularText(own) : "");
    });
    row.querySelector(".differs")?.remove();
    if (differs)
      row
        .querySelector(".decided")
        ?.prepend(h("span", { class: "tag differs", title: differs }, tag));
  });
  const room = tags.length ? `${tagWidth(tags)}px` : "";
  if (card.element.style.getPropertyValue("--dispute") !== room)
    card.element.style.setProperty("--dispute", room);
}

/** Fill in what other views have to show above a set. @param {Card} card @param {Group} group @param {string} meaning */
export async function linesAbove(card, { set, rows }, meaning) {
  if (set === null || !card.lined) return;
  const { content } = card;
  const found = await Promise.all(
    views.map((view) => view.aboveSet?.(set, meaning).catch(() => null)),
  );
  if (content !== card.content) return;
  const lines = found.flatMap((each) => {
    if (!each) return [];
    const fitting = each.cells?.length === rows[0].length;
    const cells =
      fitting &&
      each.cells?.map((cell, column) => {
        const title = each.doubts?.[column];
        return h(
          "td",
          {
            class: soundClass(cell) + (title ? " unsure" : "") + (card.rare[column] ? " rare" : ""),
            title,
          },
          cell,
        );
      });
    const [written, note] = [
      h("td", { class: "written form" }, each.text),
      h("td", { class: "tags" }, each.note),
    ];
    return h("tr", null, h("th", null, each.label), written, cells, note);
  });
  card.above.replaceChildren(...lines);
  card.above.className = lines.length ? "filled" : "";
}
