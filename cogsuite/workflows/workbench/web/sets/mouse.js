// Clicks and drags among the sets. Each does what a key does.

import { inTurn, run } from "cog/commands.js";
import { around } from "cog/dom.js";
import { router } from "cog/route.js";
import { contact } from "cog/server.js";
import { allMembers, cursor, keyOf, moveTo, moveToStart } from "cog/sets/cursor.js";
import * as edits from "cog/sets/edits.js";
import { KEYS } from "cog/sets/keys.js";
import { given } from "cog/state.js";

/** @param {HTMLElement} list It holds the sets and their outline. */
export function listenToMouse(list) {
  list.addEventListener("mousedown", press);
  list.addEventListener("click", goOrUnfold);
  if (!given.live) return;
  list.addEventListener("click", (event) => {
    const tick = around(event, ".tick");
    const group = cursor.groups.find(
      ({ set }) => set === (around(event, ".set")?.dataset.set ?? null),
    );
    if (tick && group)
      inTurn(() => edits.confirm(group.members, tick.getAttribute("aria-pressed") !== "true"));
  });
  list.addEventListener("dblclick", (event) => around(event, "[data-key]") && run(KEYS.form));
  listenToDrags(list);
}

/** @param {MouseEvent} event */
function goOrUnfold(event) {
  const set = around(event, "[data-set]")?.dataset.set;
  const group = cursor.groups.find((each) => each.set === set);
  const [word, morpheme] = [around(event, "[data-word]"), around(event, "span[data-morpheme]")];
  if (!group) return;
  if (around(event, ".chip")) {
    moveToStart(group.members[0].key);
    document.querySelector("tr.current")?.closest(".set")?.scrollIntoView({ block: "start" });
  } else if (around(event, ".unfold")) {
    cursor.unfolded.add(group.set);
    router.draw();
  } else if (word && morpheme && event.detail === 1 && !cursor.selected.size) {
    const key = keyOf(word.dataset.word ?? "", Number(morpheme.dataset.morpheme));
    if (allMembers().some((member) => member.key === key)) moveToStart(key);
  }
}

/** @param {MouseEvent} event */
function press(event) {
  if (around(event, "a, button")) return;
  const row = around(event, "[data-key]") ?? around(event, ".set")?.querySelector("[data-key]");
  const key = row?.getAttribute("data-key");
  if (!key) return;
  if (event.shiftKey) {
    const keys = allMembers().map((member) => member.key);
    const [from, to] = [keys.indexOf(cursor.key), keys.indexOf(key)].sort((a, b) => a - b);
    for (const each of keys.slice(from, to + 1)) cursor.selected.add(each);
    event.preventDefault();
  } else if (event.ctrlKey || event.metaKey) {
    if (!cursor.selected.size && key !== cursor.key) cursor.selected.add(cursor.key);
    if (!cursor.selected.delete(key)) cursor.selected.add(key);
    event.preventDefault();
  } else if (!cursor.selected.has(key)) cursor.selected.clear();
  const cell = around(event, "[data-column]");
  if (cell) moveTo(key, Number(cell.dataset.column));
  else moveToStart(key);
}

/**
 * A word that is dropped on another set moves there, and a set merges with it. A cell that is
 * dropped on another column of its own set shifts there.
 * @param {HTMLElement} list
 */
function listenToDrags(list) {
  /** @type {{set?: string, whole: boolean, cell: boolean}} */
  let from = { whole: false, cell: false };
  /** @type {HTMLElement | null} */
  let over = null;

  /** What dropping here would do. @param {DragEvent} event */
  function effect(event) {
    const [target, cell] = [
      around(event, ".set[data-set], .chip, .new-set"),
      around(event, "[data-column]"),
    ];
    const [own, set] = [from.set, target?.dataset.set];
    if (!target || contact.lost) return null;
    if (set && set === own) {
      const steps = Number(cell?.dataset.column) - cursor.column;
      return from.cell && cell && steps ? { target: cell, run: () => edits.shift(steps) } : null;
    }
    if (from.whole) return set && own ? { target, run: () => edits.merge(own, set) } : null;
    return { target, run: () => edits.move(set ?? null) };
  }
  /** @param {HTMLElement | null} target */
  function point(target) {
    over?.classList.remove("drop");
    over = target;
    over?.classList.add("drop");
  }

  list.addEventListener("mousedown", (event) => {
    const [whole, cell] = [".set-label", "[data-column]"].map((part) =>
      Boolean(around(event, part)),
    );
    from = { set: around(event, ".set")?.dataset.set, whole, cell };
  });
  list.addEventListener("dragstart", (event) => {
    event.dataTransfer?.setData("application/x-cog", "");
    list.classList.add("dragging");
  });
  for (const name of /** @type {const} */ (["dragenter", "dragover"])) {
    list.addEventListener(name, (event) => {
      const found = list.classList.contains("dragging") ? effect(event) : null;
      point(found?.target ?? null);
      if (found) event.preventDefault();
    });
  }
  list.addEventListener("drop", (event) => {
    event.preventDefault();
    const found = effect(event);
    if (found) inTurn(found.run);
  });
  list.addEventListener("dragend", () => {
    point(null);
    list.classList.remove("dragging");
  });
}
