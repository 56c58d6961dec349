// The shell around the views: the top bar, the keys, and drawing whatever the address names.

import {
  ahead,
  commandButton,
  commandFor,
  complain,
  inTurn,
  keycap,
  message,
  offered,
  run,
  SLOW_MS,
  say,
} from "cog/commands.js";
import { open } from "cog/dialogs.js";
import { around, fill, h } from "cog/dom.js";
import { home } from "cog/home.js";
import { prose } from "cog/pieces.js";
import { printAll, watchPrinting } from "cog/print.js";
import { current, href, router, views } from "cog/route.js";
import { searchBox, searchInput } from "cog/searchbox.js";
import {
  address,
  contact,
  edit,
  events,
  keepRefreshing,
  Refusal,
  refresh,
  unpackAnswers,
} from "cog/server.js";
import { chooseFirstUnit } from "cog/sets/cursor.js";
import { nextDoubt } from "cog/sets/review.js";
import { given, shareConfirmed, state, take } from "cog/state.js";

/** A rule parts the tabs before each of these places in their order. */
const GROUPS = [40, 70, 85, 100, 200];
const PATIENCE = "In a large list that can take a minute, and you can use other views meanwhile.";
const main = h("main", { tabindex: -1 });
const [tabs, tools] = [h("nav", { "aria-label": "Views" }), h("div", { class: "tools" })];
const banner = h("div", { id: "banner", role: "alert" });
/** Where each view was left, so that its tab leads back there. @type {Map<string, string>} */
const lastSeen = new Map();
/** @type {Map<string, number>} */
const scrolled = new Map();
let drawn = { number: 0, name: "", address: "" };

/** @param {"undo" | "redo"} kind @param {string[]} keys @returns {Command} */
const stepping = (kind, keys) => ({
  keys,
  label: kind === "undo" ? "Undo" : "Redo",
  group: "Anywhere",
  edits: true,
  enabled: () => state[kind] !== null,
  async run() {
    const step = state[kind];
    await edit(kind);
    await router.draw();
    say(`${kind === "undo" ? "Undone" : "Redone"}: ${step}`);
  },
});
const undo = stepping("undo", ["u", "Ctrl+z"]);
const redo = stepping("redo", ["U", "Ctrl+Z", "Ctrl+y"]);
const help = { keys: ["?"], label: "Keys", group: "Anywhere", run: showKeys };
/** @type {Command[]} */
const ANYWHERE = [
  { keys: ["/"], label: "Search", group: "Anywhere", run: () => searchInput.focus() },
  nextDoubt,
  undo,
  redo,
  { keys: ["Ctrl+p"], label: "Print", group: "Anywhere", run: printAll },
  help,
];

/** Start the page. @param {View[]} all */
export async function start(all) {
  views.push(
    ...all
      .filter((view) => !(given.live ? view.reportOnly : view.liveOnly))
      .sort((a, b) => a.order - b.order),
  );
  events.addEventListener("contact", drawBanner);
  if (given.dataset === null) {
    document.body.append(
      h("header", null, h("b", { class: "name" }, "cog")),
      banner,
      main,
      message,
    );
    return fill(main, await home());
  }
  const name = given.live
    ? h(
        "a",
        {
          class: "name",
          href: address("", { dataset: undefined, all: "1" }),
          title: "All datasets",
        },
        given.dataset,
      )
    : h("b", { class: "name" }, given.dataset);
  document.body.append(h("header", null, name, tabs, searchBox(), tools), banner, main, message);
  try {
    fill(
      main,
      h(
        "p",
        { class: "working" },
        "Opening. If the list has no cognate sets yet, the machine first finds them, which can take a while.",
      ),
    );
    if (given.update) take(given.update);
    await (given.live ? refresh() : unpackAnswers());
  } catch (error) {
    return fill(main, problem(error));
  }
  chooseFirstUnit();
  listen();
  await router.draw();
  if (given.live) keepRefreshing(complain);
}

function listen() {
  /** @type {{key: string, done: Promise<void>} | null} */
  let drawing = null;
  // An edit and the change that it brings both ask for the same drawing.
  router.draw = () => {
    const key = state.version + location.hash;
    if (drawing?.key === key) return drawing.done;
    const done = draw().finally(() => {
      if (drawing?.done === done) drawing = null;
    });
    drawing = { key, done };
    // A key that is pressed on the way to a meaning is meant for that meaning.
    if (current().name === "sets") inTurn(() => done);
    return done;
  };
  events.addEventListener("change", router.draw);
  events.addEventListener("contact", drawTools);
  addEventListener("hashchange", router.draw);
  addEventListener("keydown", onKey);
  main.addEventListener("scroll", () => scrolled.set(location.hash, main.scrollTop));
  watchPrinting();
}

function viewOnShow() {
  return views.find((view) => view.render && view.name === current().name);
}

async function draw() {
  if (!viewOnShow()) history.replaceState(null, "", href(given.live ? "sets" : "overview"));
  const view = /** @type {View} */ (viewOnShow());
  const [before, { route }] = [drawn, current()];
  const number = before.number + 1;
  drawn = { number, name: view.name, address: location.hash };
  const top = scrolled.get(location.hash) ?? (before.name === view.name ? main.scrollTop : 0);
  if (before.name !== view.name) drawTabs();
  const slow = setTimeout(() => {
    if (drawn.number !== number) return;
    main.setAttribute("aria-busy", "true");
    if (main.dataset.view === view.name) return;
    fill(main, h("p", { class: "working" }, `${view.title}: working it out. ${PATIENCE}`));
    delete main.dataset.view;
  }, SLOW_MS);
  const content = await view.render?.(route).catch(problem);
  clearTimeout(slow);
  if (drawn.number !== number) return;
  const focused = document.activeElement?.id;
  main.removeAttribute("aria-busy");
  fill(main, content);
  main.dataset.view = view.name;
  main.dataset.version = state.version;
  if (view.name !== "sets" || before.name !== view.name) main.scrollTop = top;
  if (
    document.activeElement === document.body ||
    around({ target: document.activeElement }, "nav")
  ) {
    ((focused && document.getElementById(focused)) || main).focus({ preventScroll: true });
  }
  // The arrow keys are then those of a tree or a heat map.
  const frame = /** @type {HTMLElement | null} */ (main.querySelector(".frame"));
  if (document.activeElement === main) frame?.focus({ preventScroll: true });
  view.shown?.(route);
  document.title = `${given.dataset}: ${view.title}`;
  drawTools();
}

/** @param {unknown} error */
function problem(error) {
  if (!(error instanceof Refusal)) console.error(error);
  return h(
    "p",
    { class: "page error", role: "alert" },
    prose(error instanceof Error ? error.message : String(error)),
  );
}

function drawTabs() {
  const links = views
    .filter((view) => view.title && view.render)
    .map(({ name, title, order }, place, all) => {
      const first = place > 0 && GROUPS.some((at) => all[place - 1].order < at && at <= order);
      const onclick = (/** @type {Event} */ event) => {
        lastSeen.set(current().name, location.hash);
        /** @type {HTMLAnchorElement} */ (event.target).href = lastSeen.get(name) ?? href(name);
      };
      return h(
        "a",
        {
          href: href(name),
          class: first && "first",
          onclick,
          "aria-current": name === drawn.name && "page",
        },
        title,
      );
    });
  fill(tabs, links);
  tabs.querySelector("[aria-current]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
}

function drawTools() {
  const share = shareConfirmed(state.words);
  const idle = state.placing ? "Saved. The machine is placing the word…" : "Saved";
  const saved = contact.lost ? "Stopped" : contact.busy ? "Saving…" : idle;
  fill(
    tools,
    (given.live || share > 0) &&
      h(
        "a",
        { href: href("queue"), class: "progress" },
        h("progress", { value: share }),
        `${share > 0 && share < 0.001 ? "Under 0.1" : Math.floor(1000 * share) / 10}% confirmed`,
      ),
    commandButton(undo, undo.label, { title: state.undo }),
    commandButton(redo, redo.label, { title: state.redo }),
    commandButton(help),
    h("span", { id: "saved" }, given.live ? saved : "Read-only"),
  );
}

function drawBanner() {
  document.body.classList.toggle("stopped", contact.lost);
  const text =
    "The workbench has stopped, so nothing can be edited. All that it showed as saved is in the store. Run “cog edit” again to go on.";
  fill(banner, contact.lost && text);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const field = around(event, "input, select, textarea");
  if (field && event.key === "Escape") main.focus();
  if (field || (around(event, "a, button, summary") && ["Enter", " "].includes(event.key))) return;
  if (ahead.text !== null) {
    if (event.key.length === 1) ahead.text += event.key;
    return event.preventDefault();
  }
  const command = commandFor(event, [...(viewOnShow()?.commands ?? []), ...ANYWHERE]);
  if (!command) return;
  event.preventDefault();
  // The next key belongs in the search box, even while an edit is on its way.
  if (command.keys.includes("/")) command.run();
  else run(command);
}

function showKeys() {
  // A view with no keys of its own lists those of the sets, where the work is done.
  const own = viewOnShow()?.commands ?? views.find(({ name }) => name === "sets")?.commands;
  const commands = [...ANYWHERE, ...(own ?? [])].filter(offered);
  const groups = [...new Set(commands.map((command) => command.group))].map((group) => {
    const lines = commands
      .filter((command) => command.group === group)
      .map(({ keys, label }) =>
        h("li", null, label, h("span", null, keys.slice(0, 2).map(keycap))),
      );
    return h("section", null, h("h3", null, group), h("ul", null, lines));
  });
  const { dialog, closed } = open("Keys", h("div", { class: "keys" }, groups));
  dialog.classList.add("broad");
  return closed;
}
