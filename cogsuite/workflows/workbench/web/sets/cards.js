// A set, drawn: its name and state beside its aligned words.

import { fill, h } from "cog/dom.js";
import { AUTHORS, hueOf, meaningAddress, setName, soundClass } from "cog/pieces.js";
import { cursor } from "cog/sets/cursor.js";
import { isCrowded, ownWidths, rareColumns } from "cog/sets/widths.js";
import { detailsOf, given, isSetOfParts, morphemeSetsOf, morphemesOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** Below this percentage, the machine's confidence is drawn to catch the eye. */
const DOUBTFUL = 50;
const MOST_MEANINGS_NAMED = 4;

/** A set's element. After an edit, it redraws only the rows that have changed. */
export class Card {
  label = h("div", { class: "set-label" });
  details = h("p", { class: "set-details" });
  above = h("thead");
  body = h("tbody");
  table = h("table", null, this.above, this.body);
  frame = h("div", { class: "scroll" }, this.table);
  folded = h("p", { class: "set-details" });
  element = h(
    "section",
    { class: "set" },
    this.label,
    h("div", null, this.details, this.frame, this.folded),
  );
  /** The rows on show, by all that they show. @type {Map<string, HTMLElement>} */
  rows = new Map();
  content = "";
  /** Whether other views may put lines above it. */
  lined = false;
  /** The pixels that its alignment takes. */
  room = 0;
  /** Whether its alignment leaves no room for long tags. */
  crowded = false;
  /** Which of its columns are drawn narrow. @type {boolean[]} */
  rare = [];

  /** @param {string | null} set @param {string} meaning */
  constructor(set, meaning) {
    this.meaning = meaning;
    this.element.setAttribute("aria-label", `Set ${set ?? "none"}`);
    if (set !== null) {
      this.element.dataset.set = set;
      this.element.style.setProperty("--hue", String(hueOf(set)));
      this.label.draggable = given.live;
    }
    // Pinning names costs time in every frame, and is needed only in a set that scrolls.
    const resized = new ResizeObserver(() =>
      this.frame.classList.toggle("wide", this.table.offsetWidth > this.frame.offsetWidth),
    );
    for (const each of [this.frame, this.table]) resized.observe(each);
  }

  /** @param {Group} group */
  draw({ set, members, rows, shown }) {
    const morphemes = members[0].morpheme !== null;
    const details = set === null ? null : detailsOf(set, morphemes);
    // One word is nothing to generalise from, and a line would double the room that it takes.
    this.lined = cursor.lines && set !== null && members.length > 1;
    const drawn = members.slice(0, shown);
    this.rare = rareColumns(rows);
    const contents = drawn.map((member, place) => contentOf(member, rows[place]) + this.rare);
    const standings = drawn.map(
      ({ by, confirmed, confidence }) => `${by} ${confirmed} ${confidence}`,
    );
    const content = JSON.stringify([details, this.lined, members.length]) + contents + standings;
    if (content === this.content) return this.element;
    this.content = content;
    this.rows = new Map(
      contents.map((own, place) => [
        own,
        this.rows.get(own) ?? line(members[place], rows[place], this),
      ]),
    );
    const lines = [...this.rows.values()];
    lines.forEach((row, place) => {
      if (row.dataset.standing === standings[place]) return;
      row.dataset.standing = standings[place];
      row.querySelector(".by")?.remove();
      row.lastElementChild?.append(decided(members[place]) || "");
    });
    const tags = lines.map((each) =>
      [...each.querySelectorAll(".elsewhere, .parts > *, .tag.loan")].map((tag) => tag.textContent),
    );
    const { columns, room } = ownWidths(rows, this.rare, tags);
    const widths = `--cells:${columns.join("px ")}px;--room:${room}px`;
    [this.room, this.crowded] = [room, isCrowded(room)];
    if (this.table.getAttribute("style") !== widths) this.table.setAttribute("style", widths);
    const proto =
      details?.protoForm && h("b", { class: "form" }, `*${details.protoForm.replace(/^\*/, "")} `);
    fill(this.details, proto, details?.note);
    fill(this.folded, shown < members.length && foldButton(members.slice(shown)));
    fill(this.label, label(set, members));
    fill(this.body, lines);
    // The line comes later, and its room is kept so that the rows do not move under the pointer.
    if (!this.lined) fill(this.above);
    else if (!this.above.rows.length) fill(this.above, h("tr"));
    this.above.className = "outdated";
    this.element.classList.toggle(
      "confirmed",
      members.every((member) => member.confirmed),
    );
    return this.element;
  }
}

/** All that a row shows, but for who placed it, which changes for a whole set at once. @param {Member} member @param {string[]} row */
function contentOf({ key, word }, row) {
  const { by, confirmed, confidence, morphemesPlaced, morphemesConfirmed, ...shown } = word;
  return JSON.stringify([key, shown, row]);
}

/** @param {Member[]} hidden */
function foldButton(hidden) {
  const meanings = [...new Set(hidden.map(({ word }) => `‘${word.meaning}’`))];
  const named = meanings.slice(0, MOST_MEANINGS_NAMED).join(", ");
  const rest = meanings.length > MOST_MEANINGS_NAMED ? " and others" : "";
  return h(
    "button",
    { class: "small unfold", tabindex: -1 },
    `${hidden.length} more, in ${named}${rest}`,
  );
}

/** @param {string | null} set @param {Member[]} members */
function label(set, members) {
  if (set === null) return h("div", { class: "hint" }, "In no set");
  const confirmed = members.every((member) => member.confirmed);
  const size = counted(members.length, members[0].morpheme === null ? "word" : "morpheme");
  const tick = {
    class: "tick edits",
    tabindex: given.live && -1,
    title: confirmed ? "Confirmed" : "Confirm this set",
    "aria-pressed": String(confirmed),
  };
  return h(
    "div",
    null,
    setName(set),
    members.length > 1 && h("span", { class: "hint size" }, size),
    (given.live || confirmed) && h(given.live ? "button" : "span", tick, "✓"),
  );
}

/** @param {Member} member @param {string[]} row @param {Card} card */
function line(member, row, { meaning, rare }) {
  const { key, word, morpheme } = member;
  const roles = word.roles?.split(" ") ?? [];
  let [part, begun] = [morpheme ?? 0, false];
  const cells = row.map((cell, column) => {
    const boundary = given.boundaries.includes(cell);
    if (boundary && begun) part++;
    if (cell !== "-") begun = !boundary;
    const role = begun && cell !== "-" && roles[part] !== "root" && roles[part];
    return h(
      "td",
      {
        class: `${soundClass(cell)}${role ? ` ${role}` : ""}${rare[column] ? " rare" : ""}`,
        "data-column": column,
      },
      cell,
    );
  });
  return h(
    "tr",
    {
      "data-key": key,
      "data-word": word.id,
      class: word.loan && "borrowed",
      draggable: given.live && "true",
    },
    h("th", { scope: "row" }, word.language),
    h("td", { class: "written form" }, morpheme === null ? word.form : within(word, morpheme)),
    cells,
    h("td", { class: "tags" }, tags(member, meaning)),
    h("td", { class: "decided" }),
  );
}

/** A word with one morpheme picked out, and each on its set's colour. @param {Word} word @param {number} morpheme */
export function within(word, morpheme) {
  const sets = morphemeSetsOf(word);
  return morphemesOf(word).map((part, place) => {
    const set = sets[place];
    const about = set !== null && { style: `--hue:${hueOf(set)}`, title: `Set ${set}` };
    const attributes = { class: "morpheme", "data-morpheme": place, ...about };
    return [
      place > 0 && h("wbr"),
      h(place === morpheme ? "b" : "span", attributes, part.replaceAll(" ", "")),
    ];
  });
}

/** @param {Member} member @param {string} meaning */
function tags({ word, morpheme }, meaning) {
  const parts =
    morpheme === null && word.morphemeSets && !isSetOfParts(word) ? morphemeSetsOf(word) : [];
  return [
    word.meaning !== meaning &&
      h(
        "a",
        { class: "elsewhere", href: meaningAddress(word.meaning), tabindex: -1 },
        `‘${word.meaning}’`,
      ),
    word.note && h("span", { class: "note", title: word.note }, word.note),
    parts.length > 1 &&
      h(
        "span",
        { class: "parts", title: "The sets of its morphemes" },
        parts.map((own) => (own ? setName(own) : "?")),
      ),
    word.loan && h("span", { class: "tag loan" }, loanText(word)),
  ];
}

/** Who put a member in its set. @param {Member} member */
function decided({ set, by, confirmed, confidence }) {
  const sure = by === "machine" && !confirmed ? confidence : null;
  const kind = `by ${by}${sure !== null && sure < DOUBTFUL ? " doubtful" : ""}`;
  return (
    set !== null &&
    h(
      "span",
      { class: kind },
      h("span", { class: sure !== null && "who" }, AUTHORS[by]),
      sure !== null && ` ${sure}%`,
      confirmed && " ✓",
    )
  );
}

/** @param {Word} word */
export function loanText({ donor, donorForm, certainty }) {
  const source = [donor, donorForm].filter(Boolean).join(" ");
  return `loan${source && ` < ${source}`}${certainty < 1 ? ` ${Math.round(100 * certainty)}%` : ""}`;
}
