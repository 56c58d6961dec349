// Dialogs: a form to fill in, and a list to pick from by typing.

import { ahead } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { ipaKeys } from "cog/ipa.js";
import { Refusal } from "cog/server.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string | null} [value]
 * @property {string} [hint]
 * @property {boolean} [ipa] Whether it has keys for IPA.
 * @property {string[]} [choices] What is suggested as the user types.
 *
 * @typedef {{content: Child, pick(): unknown}} Choice
 */

/** Show a dialog. `closed` resolves when it has gone. @param {string} title @param {Child[]} content */
export function open(title, ...content) {
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const dialog = h("dialog", { "aria-label": title }, h("h2", null, title), content, close);
  dialog.addEventListener("mousedown", (event) => {
    const box = dialog.getBoundingClientRect();
    if (event.clientX < box.left || event.clientX > box.right) dialog.close();
  });
  const closed = shownUntilClosed(dialog);
  const first = dialog.querySelector("input");
  if (first) first.value += ahead.text ?? "";
  ahead.text = null;
  return { dialog, closed };
}

/** @param {HTMLDialogElement} dialog */
async function shownUntilClosed(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  dialog.remove();
}

/**
 * Ask for some texts. If `save` is refused, the dialog comes back, says why and keeps what was typed.
 * @param {string} title
 * @param {Field[]} fields
 * @param {(values: Record<string, string>) => Promise<unknown>} save
 */
export async function form(title, fields, save, action = "Save") {
  const inputs = fields.map(({ name, value, choices }) =>
    h("input", {
      name,
      value,
      list: choices && `choices-${name}`,
      autocomplete: "off",
      spellcheck: "false",
      autocapitalize: "off",
    }),
  );
  const problem = h("p", { class: "error", role: "alert" });
  /** Resolves to the reason for a refusal, or else to null. @type {Promise<unknown>} */
  let saving = Promise.resolve(null);
  let field = inputs[0];
  /** The dialog goes at once, so that the page is redrawn while the server works. @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    field = inputs.find((input) => input === document.activeElement) ?? field;
    const values = Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]));
    saving = (async () => save(values))().then(
      () => null,
      (error) => error,
    );
    dialog.close();
  }
  const typed = inputs.filter((_, place) => fields[place].ipa);
  const { dialog, closed } = open(
    title,
    h(
      "form",
      { onsubmit },
      fields.map(({ name, label, hint, choices }, place) => [
        h("label", null, label, inputs[place]),
        hint && h("p", { class: "hint" }, hint),
        inputs[place] === typed.at(-1) && ipaKeys(typed),
        choices &&
          h(
            "datalist",
            { id: `choices-${name}` },
            choices.map((value) => h("option", { value })),
          ),
      ]),
      problem,
      h(
        "div",
        { class: "buttons" },
        h("button", { class: "primary" }, action),
        button("Cancel", () => dialog.close()),
      ),
    ),
  );
  inputs[0].focus();
  inputs[0].setSelectionRange(inputs[0].value.length, inputs[0].value.length);
  await closed;
  for (let error = await saving; error; error = await saving) {
    if (!(error instanceof Refusal)) throw error;
    saving = Promise.resolve(null);
    fill(problem, error.message);
    const again = shownUntilClosed(dialog);
    field.focus();
    await again;
  }
}

/**
 * A list that follows what is typed in `input`. The arrows choose, and Enter or a click picks.
 * @param {HTMLInputElement} input
 * @param {(typed: string) => Choice[]} choicesFor
 */
export function choiceList(input, choicesFor, id = "choices") {
  const list = h("ul", { id, class: "choices", role: "listbox" });
  /** @type {Choice[]} */
  let choices = [];
  let place = 0;
  /** @param {number} next */
  function mark(next) {
    if (!choices.length) return;
    list.children[place]?.setAttribute("aria-selected", "false");
    place = Math.max(0, Math.min(choices.length - 1, next));
    list.children[place].setAttribute("aria-selected", "true");
    list.children[place].scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", `${id}-${place}`);
  }
  function update() {
    choices = choicesFor(input.value.trim());
    const items = choices.map(({ content, pick }, number) =>
      h("li", { id: `${id}-${number}`, role: "option", onclick: pick }, content),
    );
    fill(
      list,
      items.length ? items : input.value.trim() && h("li", { class: "hint" }, "Nothing is found."),
    );
    mark(0);
  }
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-controls", id);
  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") mark(place + 1);
    else if (event.key === "ArrowUp") mark(place - 1);
    else if (event.key === "Enter") choices[place]?.pick();
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return { list, update };
}

/**
 * Let the user pick one thing. It resolves to undefined if they pick none.
 * @template Value
 * @param {string} title
 * @param {string} placeholder
 * @param {(typed: string) => {content: Child, value: Value}[]} optionsFor
 * @returns {Promise<Value | undefined>}
 */
export async function pick(title, placeholder, optionsFor) {
  /** @type {Value | undefined} */
  let picked;
  const input = h("input", { placeholder, "aria-label": placeholder, autocomplete: "off" });
  const { list, update } = choiceList(input, (typed) =>
    optionsFor(typed).map(({ content, value }) => ({
      content,
      pick() {
        picked = value;
        dialog.close();
      },
    })),
  );
  const { dialog, closed } = open(title, input, list);
  update();
  await closed;
  return picked;
}
