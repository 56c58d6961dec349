// What the data check finds, with links to the words.

import { h } from "cog/dom.js";
import { evidence, meaningLink, page, table, wordLink } from "cog/pieces.js";
import { href } from "cog/route.js";
import { ask } from "cog/server.js";
import { state } from "cog/state.js";
import { capitalised } from "cog/text.js";

/** @typedef {{kind: string, subject: string, count: number, detail: string, examples: string[], words: WordRef[]}} Finding */

const MOST_OPEN = 12;

/** A subject is a symbol, or names a meaning or one or two languages. @param {string} subject */
function linked(subject) {
  const names = state.languages.includes(subject) ? [subject] : subject.split(" and ");
  return names.map((written, place) => {
    const name = written.replace(/^"(.*)"$/s, "$1");
    const link =
      state.languages.includes(name) && h("a", { href: href("words", { language: name }) }, name);
    return [
      place > 0 && " and ",
      link || (state.meanings.includes(name) ? meaningLink(name) : written),
    ];
  });
}

/** @param {Finding} finding */
function examples({ kind, subject, words, examples: written }) {
  if (!words.length) return written.join("; ");
  return evidence(words, (word) => wordLink(word), `${kind} ${subject}`);
}

async function render() {
  /** @type {{account: string[], problems: Finding[]}} */
  const { account, problems } = await ask("check");
  /** @type {Column<Finding>[]} */
  const columns = [
    { title: "Subject", value: ({ subject }) => subject, cell: ({ subject }) => linked(subject) },
    { title: "Count", number: true, value: ({ count }) => count },
    { title: "Detail", wide: true, value: ({ detail }) => detail },
    { title: "Words", wide: true, value: ({ words }) => words.length, cell: examples },
  ];
  const kinds = [...new Set(problems.map(({ kind }) => kind))].map((kind) => {
    const own = problems.filter((each) => each.kind === kind);
    return h(
      "details",
      { open: own.length <= MOST_OPEN },
      h("summary", null, `${capitalised(kind)} (${own.length})`),
      table(own.some((each) => each.examples.length) ? columns : columns.slice(0, -1), own),
    );
  });
  const sentences = problems.length ? account : [...account, "The check found no problem."];
  return page(
    "Data check",
    null,
    h(
      "ul",
      null,
      sentences.map((each) => h("li", null, each)),
    ),
    kinds,
  );
}

/** @type {View} */
export default { name: "check", title: "Check", order: 200, render, print: render };
