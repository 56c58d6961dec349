// The wordlist as a table, to sort, filter and edit.

import { commandButton, run } from "cog/commands.js";
import { around, fill, h } from "cog/dom.js";
import {
  AUTHORS,
  controls,
  meaningLink,
  menu,
  page,
  segments,
  setAddress,
  setLink,
  setName,
  table,
  wordAddress,
} from "cog/pieces.js";
import { current, go, note } from "cog/route.js";
import { findWords } from "cog/search.js";
import { ask } from "cog/server.js";
import { loanText } from "cog/sets/cards.js";
import { cursor, membersOf } from "cog/sets/cursor.js";
import * as edits from "cog/sets/edits.js";
import * as forms from "cog/sets/forms.js";
import { byLanguage, given, morphemeSetsOf, state, wordOf, wordsFor } from "cog/state.js";
import { compare, counted } from "cog/text.js";

/** @type {Record<string, [string, (word: Word) => unknown]>} */
const FILTERS = {
  open: ["Not confirmed", (word) => !word.confirmed],
  confirmed: ["Confirmed", (word) => word.confirmed],
  machine: ["Placed by the machine", (word) => word.by === "machine"],
  user: ["Placed by you", (word) => word.by === "user"],
  differs: ["Machine and source differ", (word) => differing.has(word)],
  loans: ["Loans", (word) => word.loan],
  notes: ["With a note", (word) => word.note],
};

/** @type {Column<Word>[]} */
const COLUMNS = [
  { title: "Language", value: (word) => word.language },
  { title: "Meaning", value: (word) => word.meaning, cell: (word) => meaningLink(word.meaning) },
  {
    title: "Form",
    value: (word) => word.form,
    cell: (word) => h("span", { class: "form" }, word.form),
  },
  { title: "Segments", value: (word) => word.segments, cell: (word) => segments(word.segments) },
  {
    title: "Set",
    value: (word) => word.set,
    cell: (word) => word.set && setLink(word.set, setName(word.set)),
  },
  {
    title: "Morpheme sets",
    value: (word) => word.morphemeSets,
    cell: (word) =>
      word.morphemeSets &&
      h(
        "span",
        { class: "parts" },
        morphemeSetsOf(word).map((set) =>
          set ? h("a", { href: setAddress(set, true) }, setName(set)) : "?",
        ),
      ),
  },
  {
    title: "By",
    value: (word) => word.by,
    cell: (word) => h("span", { class: `by ${word.by}` }, AUTHORS[word.by], word.confirmed && " ✓"),
  },
  {
    title: "Sure",
    number: true,
    value: (word) => word.confidence,
    cell: (word) => word.confidence !== null && `${word.confidence}%`,
  },
  { title: "Loan", value: (word) => (word.loan ? loanText(word) : null) },
  {
    title: "Note",
    value: (word) => word.note,
    cell: ({ note: text }) => text && h("span", { class: "clipped", title: text }, text),
  },
  {
    title: "Id",
    value: (word) => word.id,
    cell: (word) => h("a", { class: "id", href: wordAddress(word) }, word.id),
  },
];

const [holder, count] = [h("div"), h("span", { class: "hint grow", role: "status" })];
const text = h("input", {
  id: "filter",
  type: "search",
  placeholder: "Filter",
  "aria-label": "Filter",
  oninput: typed,
});
/** @type {Set<Word>} */
let differing = new Set();
let [marked, typing] = ["", 0];

function typed() {
  clearTimeout(typing);
  typing = setTimeout(() => {
    note({ text: text.value });
    drawTable(current().route);
  }, 120);
}

/** @param {URLSearchParams} route */
function drawTable(route) {
  const [language, meaning, only, ids] = [
    route.get("language"),
    route.get("meaning"),
    route.get("only"),
    route.getAll("id"),
  ];
  const found = text.value.trim()
    ? findWords(text.value).map(({ word }) => word)
    : state.meanings.flatMap((name) => [...wordsFor(name)].sort(byLanguage));
  const words = found.filter(
    (word) =>
      (!language || word.language === language) &&
      (!meaning || word.meaning === meaning) &&
      (!ids.length || ids.includes(word.id)) &&
      (!only || FILTERS[only]?.[1](word)),
  );
  const columns = COLUMNS.filter((column) =>
    state.words.some((word) => column.value(word) !== null),
  );
  const attributes = (/** @type {Word} */ word) => ({
    "data-word": word.id,
    class: word.id === marked && "current",
  });
  const least = holder.isConnected ? holder.querySelectorAll("tbody tr").length : 0;
  fill(count, counted(words.length, "word"));
  fill(
    holder,
    table(columns, words, {
      sort: route.get("sort"),
      onsort: (sort) => note({ sort }),
      attributes,
      least,
      empty: "No word fits.",
    }),
  );
}

/** @param {Element | null | undefined} row */
function mark(row) {
  if (!row) return;
  holder.querySelector("tr.current")?.classList.remove("current");
  row.classList.add("current");
  marked = row.getAttribute("data-word") ?? "";
  row.scrollIntoView({ block: "nearest" });
}

const row = () => holder.querySelector("tr.current");

/** @param {string} label @param {string[]} keys @param {(word: Word) => unknown} work @returns {Command} */
function onWord(label, keys, work, editing = true) {
  return { label, keys, group: "Words", edits: editing, run: () => row() && work(wordOf(marked)) };
}

/** @type {Command[]} */
const ACTIONS = [
  onWord("Open its set", ["o", "Enter"], (word) => go(wordAddress(word)), false),
  onWord("Edit form…", ["e"], forms.editForm),
  onWord("Note…", ["n"], forms.editNote),
  onWord("Loan", ["l"], (word) => edits.toggleLoan(membersOf(word, false))),
  onWord("Donor…", ["d"], (word) => forms.editDonor(membersOf(word, false))),
  onWord("Remove", ["Delete", "X"], (word) => {
    mark(row()?.nextElementSibling);
    return edits.remove([word]);
  }),
  {
    label: "Add word…",
    keys: ["w"],
    group: "Words",
    edits: true,
    run: () => forms.addWord(wordOf(marked)?.meaning ?? ""),
  },
  onWord("Language…", ["R"], (word) => forms.editLanguage(word.language)),
];

holder.addEventListener("click", (event) => mark(around(event, "tr[data-word]")));
holder.addEventListener("dblclick", (event) => {
  const title =
    holder.querySelectorAll("th")[
      /** @type {HTMLTableCellElement} */ (around(event, "td"))?.cellIndex
    ]?.textContent;
  const label =
    { Note: "Note…", Loan: "Donor…", Language: "Language…" }[title ?? ""] ?? "Edit form…";
  const command = ACTIONS.find((each) => each.label === label);
  if (given.live && title && command) run(command);
});

/** @type {View} */
export default {
  name: "words",
  title: "Words",
  order: 30,
  commands: [
    {
      label: "Next word",
      keys: ["ArrowDown"],
      group: "Words",
      run: () => mark(row()?.nextElementSibling),
    },
    {
      label: "Previous word",
      keys: ["ArrowUp"],
      group: "Words",
      run: () => mark(row()?.previousElementSibling),
    },
    { label: "Filter", keys: ["f"], group: "Words", run: () => text.focus() },
    ...ACTIONS,
  ],
  async render(route) {
    if (route.get("only") === "differs") {
      const { differs } = await ask("differences", { morphemes: cursor.morphemes });
      differing = new Set(Object.keys(differs).map((key) => wordOf(key.replace(/^\d*:/, ""))));
    }
    if (document.activeElement !== text) text.value = route.get("text") ?? "";
    drawTable(route);
    /** @type {[string, string][]} */
    const filters = Object.entries(FILTERS).map(([name, [label]]) => [name, label]);
    return page(
      "Words",
      null,
      controls(
        text,
        menu(
          "Language",
          "language",
          [["", "All"], ...[...state.languages].sort(compare)],
          route.get("language"),
        ),
        menu("Meaning", "meaning", [["", "All"], ...state.meanings], route.get("meaning")),
        menu("Only", "only", [["", "All"], ...filters], route.get("only")),
        count,
      ),
      h(
        "div",
        { class: "controls pinned" },
        ACTIONS.map((each) => commandButton(each)),
      ),
      holder,
    );
  },
  shown() {
    if (!row()) mark(holder.querySelector("tbody tr"));
  },
};
