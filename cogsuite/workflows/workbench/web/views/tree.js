// The family tree, to zoom, search, re-root and download.

import { complain } from "cog/commands.js";
import { around, button, fill, h } from "cog/dom.js";
import { controls, download, menu, page } from "cog/pieces.js";
import { choose, href, views } from "cog/route.js";
import { ask } from "cog/server.js";
import { given } from "cog/state.js";
import { counted, folded } from "cog/text.js";
import { drawTree } from "cog/trees/drawing.js";
import { rootedAbove, shapeOf } from "cog/trees/layout.js";

/** @typedef {{tree: TreeData, newick: string, bootstrap: number, outgroup: string[]}} Answer */

const ZOOM_STEP = 1.3;
const [MOST_NAMED, MOST_IN_SIGHT] = [40, 24];
/** The pixels of the window that the tree's frame does not get. */
const ABOVE = 250;
let zoom = 1;
/** The languages of the chosen branch. It stays chosen when the tree is drawn again. */
let chosenGroup = "";
let chooseAgain = () => {};

/** The menu that says what a tree is made from, and the arguments to ask for it. @param {URLSearchParams} route */
export function evidence(route) {
  const sets = given.live && route.get("from") === "sets";
  const choice =
    given.live &&
    menu(
      "From",
      "from",
      [
        ["", "Words and their sets"],
        ["sets", "Shared sets alone"],
      ],
      route.get("from"),
    );
  return { choice, asked: sets ? { sets } : {} };
}

/** @param {Answer} answer @param {boolean} supported */
function caption({ tree, bootstrap, outgroup }, supported) {
  return [
    "Branches are to scale. ",
    tree.forest && "No kinship is shown between the groups that dashed lines hold together. ",
    supported &&
      bootstrap > 0 &&
      `A number is the group’s support, in percent of ${counted(bootstrap, "bootstrap replicate")}. `,
    !supported && "Support is given only under the first root. ",
    supported && !outgroup.length && "No outgroup was named, so the root is an estimate. ",
  ];
}

/** @param {HTMLElement} panel @param {string[]} group */
async function describe(panel, group) {
  const links = group
    .slice(0, MOST_NAMED)
    .map((language, place) => [
      place > 0 && ", ",
      h("a", { href: href("words", { language }) }, language),
    ]);
  const more = h("div");
  fill(
    panel,
    h("h2", null, group.length > 1 ? `A group of ${group.length}` : group[0]),
    h("p", null, links, group.length > MOST_NAMED && " …"),
    controls(
      button("Root here", () => choose({ outgroup: group })),
      given.live &&
        group.length > 1 &&
        h(
          "a",
          { href: href("correspondences", { language: group.slice(0, MOST_NAMED) }) },
          "Their correspondences",
        ),
    ),
    more,
  );
  fill(more, await Promise.all(views.map((view) => view.onBranch?.(group))));
}

/** @param {URLSearchParams} route */
async function render(route) {
  const { choice, asked } = evidence(route);
  const outgroup = route.getAll("outgroup");
  /** @type {Answer} */
  const answer = await ask("tree", given.live && outgroup.length ? { ...asked, outgroup } : asked);
  const first = shapeOf(answer.tree);
  const below = given.live
    ? undefined
    : first.downwards
        .slice(1)
        .find((node) => parts(first.group(node), outgroup, answer.tree.languages));
  const tree = below === undefined ? answer.tree : rootedAbove(answer.tree, below);
  const { group, downwards } = shapeOf(tree);
  const whole = route.has("whole");
  const width = Math.max(160, Math.min(640, innerWidth - 640));
  const drawing = drawTree(tree, width, whole ? Math.max(200, innerHeight - ABOVE) : Infinity);
  const panel = h(
    "aside",
    { class: "branch" },
    h(
      "p",
      { class: "hint" },
      "Choose a branch to see its languages, or to root the tree there. ↑ and ↓ go from branch to branch, and ← towards the root.",
    ),
  );
  let chosen = -1;

  /** @param {number | undefined} node */
  function select(node) {
    const branch = drawing.querySelector(`[data-node="${node}"]`);
    if (node === undefined || !branch) return;
    drawing.querySelector(".current")?.classList.remove("current");
    branch.classList.add("current");
    branch.querySelector(".reach")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    [chosen, chosenGroup] = [node, String(group(node))];
    describe(panel, group(node)).catch(complain);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const height = (/** @type {number} */ node) =>
      drawing.querySelector(`[data-node="${node}"] .reach`)?.getBoundingClientRect().top ?? 0;
    if (!["ArrowUp", "ArrowDown", "ArrowLeft"].includes(event.key)) return;
    event.preventDefault();
    const order = downwards
      .slice(1)
      .map((node) => [height(node), node])
      .sort((a, b) => a[0] - b[0])
      .map((each) => each[1]);
    select(
      event.key === "ArrowLeft"
        ? tree.parents[chosen]
        : order[order.indexOf(chosen) + (event.key === "ArrowUp" ? -1 : 1)],
    );
  }
  /** @param {number} factor */
  function magnify(factor) {
    zoom = Math.max(0.1, Math.min(4, zoom * factor));
    drawing.style.width = `${zoom * Number(drawing.getAttribute("width"))}px`;
  }
  /** Pinching, or the wheel with Ctrl, zooms about the pointer. @param {WheelEvent} event */
  function onwheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const [before, { left, top }] = [zoom, drawing.getBoundingClientRect()];
    magnify(Math.max(1 / ZOOM_STEP, Math.min(ZOOM_STEP, Math.exp(-event.deltaY / 100))));
    const growth = zoom / before - 1;
    drawing.parentElement?.scrollBy(
      growth * (event.clientX - left),
      growth * (event.clientY - top),
    );
  }
  function toggleWhole() {
    zoom = 1;
    return choose({ whole: whole ? undefined : "1" });
  }
  function search() {
    const term = folded(input.value);
    const place = tree.languages.findIndex((name) => folded(name).includes(term));
    if (!drawing.querySelector(".tip")) return select(term ? place : undefined);
    for (const tip of drawing.querySelectorAll(".tip"))
      tip.classList.toggle("match", term !== "" && folded(tip.textContent ?? "").includes(term));
    const matches = [...drawing.querySelectorAll(".match")];
    const found = matches.find((tip) => folded(tip.textContent) === term) ?? matches[0];
    if (found && zoom < 1) magnify(1 / zoom);
    found?.scrollIntoView({ block: "center" });
    if (found) select(Number(found.parentElement?.dataset.node));
  }
  const input = h("input", {
    id: "find-language",
    type: "search",
    placeholder: "Find a language",
    "aria-label": "Find a language",
    oninput: search,
  });
  const onclick = (/** @type {Event} */ event) =>
    select(Number(around(event, "[data-node]")?.dataset.node));
  chooseAgain = () => select(downwards.find((node) => String(group(node)) === chosenGroup));
  magnify(1);
  return page(
    "Family tree",
    caption(answer, below === undefined),
    controls(
      input,
      choice,
      h(
        "span",
        { class: "switch" },
        button("−", () => magnify(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
        button("100%", () => magnify(1 / zoom)),
        button("+", () => magnify(ZOOM_STEP), { "aria-label": "Zoom in" }),
      ),
      tree.languages.length > MOST_IN_SIGHT &&
        button("Whole tree", toggleWhole, { "aria-pressed": String(whole) }),
      outgroup.length > 0 && button("First root", () => choose({ outgroup: undefined })),
      download("Download SVG", "tree.svg", () =>
        new XMLSerializer().serializeToString(drawTree(tree, 640)),
      ),
      below === undefined && download("Download Newick", "tree.nwk", () => answer.newick),
    ),
    h(
      "div",
      { class: "beside" },
      h(
        "div",
        { class: "scroll frame", tabindex: 0, "aria-label": "Tree", onclick, onkeydown, onwheel },
        drawing,
      ),
      panel,
    ),
  );
}

/** Whether a group's branch parts just the outgroup from the rest. @param {string[]} group @param {string[]} outgroup @param {string[]} all */
function parts(group, outgroup, all) {
  const inside = group.filter((name) => outgroup.includes(name)).length;
  if (inside === 0) return outgroup.length > 0 && group.length + outgroup.length === all.length;
  return inside === group.length && inside === outgroup.length;
}

/** @type {View} */
export default {
  name: "tree",
  title: "Tree",
  order: 50,
  render,
  shown: () => chooseAgain(),
  print: () => render(new URLSearchParams()),
};
