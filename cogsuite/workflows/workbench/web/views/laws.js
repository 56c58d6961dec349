// A language's sound laws with their exceptions, and the evidence for a branch of the tree.

import { h } from "cog/dom.js";
import { controls, evidence, menu, page, table, wordLink } from "cog/pieces.js";
import { current } from "cog/route.js";
import { ask } from "cog/server.js";
import { given, wordOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** @typedef {[word: WordRef, proto: string, steps: string, unexplained: string]} Derivation */
/** @typedef {{law: string, examples: number[], exceptions: number[]}} Law */
/** @typedef {{basis: string, laws: Law[], words: Derivation[]}} Answer */
/** @typedef {{status: string, change: string, example: WordRef[], shownBy: number, alsoIn: string[], others: number}} Shared */

const MOST_PRINTED = 3;
const HEADINGS = {
  innovation: "Shared innovations",
  parallel: "Cutting across the tree",
  undecided: "New here, or in a sister branch",
  retention: "Merely kept",
};

/** @param {Derivation} derivation */
function descent([word, proto, steps]) {
  const { form, meaning } = wordOf(word);
  const label = [h("i", { class: "form", title: steps }, `*${proto} > ${form}`), ` ‘${meaning}’`];
  return wordLink(word, label);
}

/** @param {Answer} answer @param {string} language */
function lawTable({ laws, words }, language, most = Infinity) {
  /** @type {Column<Law>[]} */
  const columns = [
    { title: "Order", number: true, value: (each) => laws.indexOf(each) + 1 },
    {
      title: "Law",
      value: (each) => each.law,
      cell: (each) => h("span", { class: "law" }, each.law),
    },
    { title: "Count", number: true, value: (each) => each.examples.length },
    .../** @type {const} */ (["examples", "exceptions"]).map((kind) => ({
      title: kind === "examples" ? "Examples" : "Exceptions",
      wide: true,
      value: (/** @type {Law} */ each) => each[kind].length,
      cell: (/** @type {Law} */ each) =>
        evidence(
          [...new Set(each[kind])].slice(0, most),
          (place) => descent(words[place]),
          `${kind} ${language} ${each.law}`,
        ),
    })),
  ];
  return table(columns, laws, { empty: "No change recurs often enough to be a law." });
}

/** @param {Derivation[]} words */
function derivationTable(words) {
  /** @type {Column<Derivation>[]} */
  const columns = [
    { title: "Meaning", value: ([word]) => wordOf(word).meaning },
    {
      title: "Word",
      value: ([word]) => wordOf(word).form,
      cell: ([word]) => wordLink(word, h("i", { class: "form" }, wordOf(word).form)),
    },
    { title: "Derivation, with the laws’ numbers", wide: true, value: (each) => each[2] },
    { title: "Unexplained", value: (each) => each[3] || null },
  ];
  return table(columns, words);
}

/** @param {URLSearchParams} route */
async function render(route) {
  /** @type {{languages: string[]}} */
  const { languages } = await ask("laws");
  const language = languages.find((name) => name === route.get("language")) ?? languages[0];
  /** @type {Answer} */
  const answer = await ask("laws", { language });
  const left = answer.words.filter((each) => each[3]);
  const all = route.get("words") === "all";
  const derived = `${answer.words.length - left.length} of ${counted(answer.words.length, "inherited word")} derived`;
  return page(
    "Sound laws",
    `The machine found these laws, from ${answer.basis}. They apply in order. V is any vowel, C any consonant, ` +
      "C₀ any number of them, # the edge of a word and ∅ no sound. Loans are left out.",
    controls(
      menu("Language", "language", languages, language),
      h("span", { class: "hint" }, derived),
    ),
    lawTable(answer, language),
    h("h2", null, "Derivations"),
    controls(
      menu(
        "Words",
        "words",
        [
          ["", "Those left to explain"],
          ["all", "All"],
        ],
        route.get("words"),
      ),
    ),
    derivationTable(all ? answer.words : left),
  );
}

/** Every language's laws, each with its first examples and exceptions. */
async function print() {
  /** @type {{languages: string[]}} */
  const { languages } = await ask("laws");
  const tables = languages.map(async (language) => [
    h("h2", null, language),
    lawTable(await ask("laws", { language }), language, MOST_PRINTED),
  ]);
  return page(
    "Sound laws",
    "The machine found these laws. They apply in order.",
    await Promise.all(tables),
  );
}

/** @param {Shared} shared @param {number} size */
function sharedLine({ change, example, shownBy, alsoIn, others }, size) {
  const more = others > alsoIn.length ? ` and ${others - alsoIn.length} more` : "";
  const remarks = [
    shownBy < size && `in ${shownBy} of ${size}`,
    others > 0 && `also in ${alsoIn.join(", ")}${more}`,
  ].filter(Boolean);
  return h(
    "li",
    null,
    example.length ? wordLink(example[0], change) : change,
    remarks.length > 0 && h("span", { class: "hint" }, ` ${remarks.join("; ")}`),
  );
}

/** The branches are those of the tree on show. A report has them only under its first root. @param {string[]} group */
async function onBranch(group) {
  const { route } = current();
  const outgroup = route.getAll("outgroup");
  if (group.length < 2 || (outgroup.length && !given.live)) return null;
  const asked = { ...(route.get("from") === "sets" && { sets: true }), outgroup };
  /** @type {{languages: string[], shared: Shared[]}[]} */
  const branches = await ask("innovations", given.live ? asked : {});
  if (!branches.length) return null;
  const own = branches.find(
    ({ languages }) =>
      languages.length === group.length && group.every((name) => languages.includes(name)),
  );
  const lists = Object.entries(HEADINGS).map(([status, heading]) => {
    const shared = own?.shared.filter((each) => each.status === status) ?? [];
    const first = status === "innovation";
    if (!shared.length) return first && h("p", null, "No shared innovation supports this branch.");
    return h(
      "details",
      { open: first },
      h("summary", null, `${heading} (${shared.length})`),
      h(
        "ul",
        null,
        shared.map((each) => sharedLine(each, group.length)),
      ),
    );
  });
  return h("section", { class: "innovations" }, h("h3", null, "The machine’s evidence"), lists);
}

/** @type {View} */
export default {
  name: "laws",
  title: "Laws",
  order: 90,
  render,
  onBranch,
  print,
};
