// Commands, which a key and a button run alike, and the message that says what happened.

import { button, fill, h } from "cog/dom.js";
import { contact, Refusal } from "cog/server.js";
import { given } from "cog/state.js";

const MESSAGE_MS = 5000;
/** Work that takes longer than this is shown to be under way. */
export const SLOW_MS = 250;
/** @type {Record<string, string>} */
const KEY_NAMES = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
  Escape: "Esc",
  Backspace: "⌫",
  Delete: "Del",
};

export const message = h("div", { id: "message", role: "status" });
/** What is typed while a dialog is on its way is meant for it. @type {{text: string | null}} */
export const ahead = { text: null };
let [hiding, dialogs] = [0, 0];
/** Keys that are typed ahead wait for the page that they were meant for. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {Child} text */
export function say(text, kind = "") {
  message.className = kind;
  fill(message, text);
  clearTimeout(hiding);
  hiding = setTimeout(() => fill(message), kind ? 2 * MESSAGE_MS : MESSAGE_MS);
}

/** @param {unknown} error */
export function complain(error) {
  say(error instanceof Error ? error.message : String(error), "error");
  if (!(error instanceof Refusal)) console.error(error);
}

/** Do something after all that was asked for before it. @param {() => unknown} work */
export function inTurn(work) {
  turn = turn.then(async () => {
    const slow = setTimeout(() => document.body.classList.add("busy"), SLOW_MS);
    try {
      await work();
    } catch (error) {
      complain(error);
    }
    clearTimeout(slow);
    document.body.classList.remove("busy");
  });
  return turn;
}

/** @param {Command} command */
export function offered(command) {
  return given.live || !command.edits;
}

/** @param {Command} command */
function usable(command) {
  return !(command.edits && contact.lost) && (command.enabled?.() ?? true);
}

/** @param {Command} command */
export function run(command) {
  const asks = command.label.endsWith("…");
  const number = asks && ++dialogs;
  if (asks) ahead.text = "";
  return inTurn(async () => {
    try {
      if (usable(command)) await command.run();
    } finally {
      if (number === dialogs) ahead.text = null;
    }
  });
}

/** @param {KeyboardEvent} event @param {Command[]} commands */
export function commandFor(event, commands) {
  const named = event.key.length > 1;
  // AltGr, which Windows reports as Ctrl+Alt, types the brackets on many keyboards.
  const control = event.metaKey || (event.ctrlKey && !event.altKey);
  if (event.altKey && (named || /^[a-z]$/.test(event.key))) return undefined;
  // Shift decides a letter's case, so that Caps Lock cannot turn one command into another.
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const key = `${control ? "Ctrl+" : ""}${named && event.shiftKey ? "Shift+" : ""}${named ? event.key : letter}`;
  return commands.find((command) => offered(command) && command.keys.includes(key));
}

/** @param {string} key */
export function keycap(key) {
  const [, held, last] = /^((?:Ctrl\+|Shift\+)*)(.+)$/.exec(key) ?? [];
  const shifted = /^[A-Z]$/.test(last) ? "Shift+" : "";
  const name = KEY_NAMES[last] ?? (last.length > 1 ? last : last.toUpperCase());
  return h("kbd", { "aria-hidden": "true" }, `${held}${shifted}${name}`.replace("Shift+", "⇧"));
}

/** A button that runs a command and shows its key. @param {Command} command @param {object} [more] */
export function commandButton(command, label = command.label, more = {}) {
  if (!offered(command)) return null;
  const settings = { disabled: !usable(command), "aria-keyshortcuts": command.keys[0], ...more };
  const made = button(
    [h("span", null, label), keycap(command.keys[0])],
    () => run(command),
    settings,
  );
  made.classList.toggle("edits", Boolean(command.edits));
  // A click leaves the focus where it is, so that the keys go on working.
  made.addEventListener("mousedown", (event) => event.preventDefault());
  return made;
}
