// The page without a dataset: those in the store, and a place to drop a new file.

import { complain } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { controls, page, table } from "cog/pieces.js";
import { address, Refusal, request } from "cog/server.js";
import { capitalised, counted } from "cog/text.js";

/**
 * @typedef {{name: string, languages: number, meanings: number, words: number}} Stored
 * @typedef {{name: string, help: string, choices: string[] | null, flag: boolean, default: unknown}} Choice
 * @typedef {{name: string, account: string[], summary: string, languages: string[], words: (string | null)[][], choices: Choice[], problem: string | null}} Preview
 */

const PREVIEW = ["Language", "Meaning", "Form", "Segments", "Set"];
const ONE_FILE = "Drop one file at a time. For a CLDF dataset, make a zip file of its folder.";
const preview = h("section", { id: "preview" });

/** @param {string} dataset */
const opening = (dataset) => address("", { dataset });

export async function home() {
  /** @type {{datasets: Stored[], store: string, limit: number}} */
  const { datasets, store, limit } = await request("datasets");
  /** @param {File | undefined} file */
  const take = (file) => file && upload(file, limit).catch(failed);
  const input = h("input", {
    type: "file",
    id: "file",
    onchange() {
      take(input.files?.[0]);
      // The same file can then be chosen again, once it has been put right.
      input.value = "";
    },
  });
  const zone = h(
    "label",
    { class: "drop-zone" },
    h("b", null, "Drop a wordlist here, or ", h("u", null, "choose one")),
    h(
      "span",
      { class: "hint" },
      "A spreadsheet, CSV or TSV, a LingPy or EDICTOR file, or zipped CLDF",
    ),
    input,
  );
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const items = [...(event.dataTransfer?.items ?? [])];
    if (items.length > 1 && event.dataTransfer?.files[1]) return failed(new Refusal(ONE_FILE));
    if (items[0]?.webkitGetAsEntry()?.isDirectory) return failed(new Refusal(ONE_FILE));
    take(event.dataTransfer?.files[0]);
  });
  /** @type {Column<Stored>[]} */
  const columns = [
    {
      title: "Dataset",
      value: ({ name }) => name,
      cell: ({ name }) => h("a", { href: opening(name) }, name),
    },
    .../** @type {const} */ (["languages", "meanings", "words"]).map((name) => ({
      title: capitalised(name),
      number: true,
      value: (/** @type {Stored} */ each) => each[name],
    })),
  ];
  const demo = button("Try the demo", () =>
    request("demo", {}, {}).then((name) => location.assign(opening(name)), complain),
  );
  return page(
    "Your datasets",
    `In the store ${store}`,
    datasets.length ? table(columns, datasets) : controls("There is none yet.", demo),
    h("h2", null, "Add one"),
    zone,
    preview,
  );
}

/** The command line's options are the fields of this page. @param {string} sentence */
function withoutFlags(sentence) {
  const field = (/** @type {string} */ name) => `“${capitalised(name.replaceAll("-", " "))}”`;
  return sentence
    .replace(/(?<=: | or )--([a-z-]+) (?!or )(?=\S)/g, (_, name) => `set ${field(name)} to `)
    .replace(/(?<= )--([a-z-]+)/g, (_, name) => field(name));
}

/** @param {Error} error */
function failed(error) {
  fill(preview, h("p", { class: "error", role: "alert" }, error.message));
}

/** @param {File} file @param {number} limit */
async function upload(file, limit) {
  if (file.size > limit) throw new Refusal(`${file.name} is over the limit of ${limit >> 20} MB.`);
  fill(preview, h("p", { class: "working" }, `Reading ${file.name}`));
  await reread(await request("upload", { name: file.name }, file), file.name, {});
  preview.scrollIntoView({ block: "start" });
  document.getElementById("dataset-name")?.focus({ preventScroll: true });
}

/** Show how a file is read with some choices. @param {string} file Its token. @param {string} title @param {Record<string, unknown>} chosen */
async function reread(file, title, chosen) {
  /** @type {Preview} */
  const read = await request("preview", {}, { file, chosen });
  const name = h("input", { id: "dataset-name", value: read.name, required: true });
  const problem = h("p", { class: "error", role: "alert" }, withoutFlags(read.problem ?? ""));
  const store = h("button", { class: "primary" }, "Store and open");
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    store.disabled = true;
    request("ingest", {}, { file, chosen, name: name.value }).then(
      (stored) => location.assign(opening(stored)),
      (error) => {
        fill(problem, error.message);
        store.disabled = false;
      },
    );
  }
  const fields = read.choices.map((choice) =>
    field(choice, chosen[choice.name], (value) =>
      reread(file, title, { ...chosen, [choice.name]: value }).catch(failed),
    ),
  );
  const columns = PREVIEW.map((heading, place) => ({
    title: heading,
    value: (/** @type {(string | null)[]} */ row) => row[place],
  })).filter((column) => read.words.some((row) => column.value(row) !== null));
  const [focused, open] = [
    document.activeElement?.id,
    read.problem !== null || preview.querySelector("details")?.open,
  ];
  fill(
    preview,
    h("h2", null, `How ${title} was read`),
    read.summary && h("p", null, h("b", null, read.summary)),
    h(
      "ul",
      null,
      read.account.map((sentence) => h("li", null, withoutFlags(sentence))),
    ),
    problem,
    !read.problem &&
      h("form", { class: "controls", onsubmit }, h("label", null, "Name", name), store),
    h(
      "details",
      { open },
      h("summary", null, "Read it another way"),
      h("div", { class: "fields" }, fields),
    ),
    read.words.length > 0 && [
      h("h3", null, `The first ${counted(read.languages.length, "language")}`),
      h("p", null, read.languages.join(", ")),
      h("h3", null, "Words from all through the file"),
      table(columns, read.words),
    ],
  );
  if (focused) document.getElementById(focused)?.focus();
}

/** @param {Choice} choice @param {unknown} value @param {(value: unknown) => void} change */
function field({ name, help, choices, flag, default: usual }, value, change) {
  const id = `read-${name}`;
  const options = choices?.map((each) =>
    h("option", { value: each, selected: each === value }, each),
  );
  const select =
    options &&
    h(
      "select",
      { id, onchange: () => change(select?.value || null) },
      h("option", { value: "" }, "as detected"),
      options,
    );
  const input = flag
    ? h("input", { id, type: "checkbox", checked: Boolean(value ?? usual) })
    : h("input", { id, value, placeholder: usual ?? "as detected" });
  input.addEventListener("change", () => change(flag ? input.checked : input.value || null));
  return h(
    "label",
    null,
    h("b", null, capitalised(name.replaceAll("_", " "))),
    select ?? input,
    h("span", { class: "hint" }, help),
  );
}
