// The log of the user's edits, the latest first.

import { inTurn } from "cog/commands.js";
import { button, h } from "cog/dom.js";
import { page, table, wordLink } from "cog/pieces.js";
import { ask, edit } from "cog/server.js";
import { given } from "cog/state.js";

/** @typedef {{number: number, time: string | null, author: string | null, text: string, word: WordRef | null, undone: boolean, steps: number}} Step */

/** @param {Step} step */
function stepButton({ undone, steps }) {
  const kind = undone ? "redo" : "undo";
  const label = `${undone ? "Redo" : "Undo"}${steps > 1 ? " to here" : ""}`;
  return (
    given.live &&
    steps > 0 &&
    button(label, () => inTurn(() => edit(kind, { steps })), { class: "edits" })
  );
}

/** @param {Step[]} steps */
function drawn(steps) {
  const when = (/** @type {Step} */ { time }) =>
    time && new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  /** @type {Column<Step>[]} */
  const columns = [
    { title: "Step", number: true, value: ({ number }) => number },
    { title: "Time", value: ({ time }) => time, cell: when },
    { title: "Author", value: ({ author }) => author },
    {
      title: "Edit",
      wide: true,
      value: ({ text }) => text,
      cell: ({ text, word, undone }) =>
        h(undone ? "s" : "span", null, word === null ? text : wordLink(word, text)),
    },
  ];
  if (given.live)
    columns.push({ title: "Go back", value: ({ number }) => number, cell: stepButton });
  const used = columns.filter((column) => steps.some((step) => column.value(step) !== null));
  return page(
    "History",
    given.live && "Every edit is saved as it is made.",
    table(used, steps, { empty: "Nothing has been edited." }),
  );
}

/** @type {View} */
export default {
  name: "history",
  title: "History",
  order: 210,
  render: async () => drawn(await ask("history")),
  print: () => ask("history").then((steps) => steps.length > 0 && drawn(steps)),
};
