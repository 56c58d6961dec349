// One meaning at a time, with its sets aligned. This is where the analysis is edited.

import { complain } from "cog/commands.js";
import { fill, h } from "cog/dom.js";
import { contact, events, onShow, quiet } from "cog/server.js";
import { arrive, asked, isOwnAddress, noteCursor } from "cog/sets/address.js";
import { Card } from "cog/sets/cards.js";
import { allMembers, askAbout, cursor, groupsOf, here } from "cog/sets/cursor.js";
import { drawDoubt, drawProposals, follow, guide, offerWhatWasLearned } from "cog/sets/guide.js";
import { drawHeading, heading } from "cog/sets/heading.js";
import { inspect, inspector } from "cog/sets/inspector.js";
import { KEYS } from "cog/sets/keys.js";
import { LIKELY } from "cog/sets/likely.js";
import { annotate, linesAbove } from "cog/sets/marks.js";
import { drawMeanings, meaningList, revealMeaning } from "cog/sets/meanings.js";
import { listenToMouse } from "cog/sets/mouse.js";
import { drawOutline, markOutline, outline } from "cog/sets/outline.js";
import { sharedWidths } from "cog/sets/widths.js";
import { given, state, wordsFor } from "cog/state.js";

/** The address is noted this long after the cursor stops. Browsers limit how often it may be. */
const NOTE_MS = 150;
/** The `scroll-padding` of the sets, in pixels. */
const MARGIN = 40;

/** Of a meaning with more words, only the rows that are in sight are laid out. */
const MOST_LAID_OUT = 60;
const list = h("div", { id: "sets" });
const newSet = given.live && h("div", { class: "new-set" }, "Drop here for a new set");
const middle = h("div", { class: "middle" }, heading, outline, list, guide);
const root = h("div", { class: "review" }, meaningList, middle, inspector);
/** The cards on show, by set. @type {Map<string | null, Card>} */
let cards = new Map();
/** @type {Marks} */
const NO_MARKS = { irregular: {}, differs: {}, other: "machine" };
let marks = NO_MARKS;
let [noting, arrived, latest] = [0, false, 0];
/** @type {string | null} */
let setInSight = null;

/** @param {URLSearchParams} route */
async function render(route) {
  const number = ++latest;
  const staying = isOwnAddress() && root.isConnected && wordsFor(cursor.meaning).length > 0;
  const wanted = staying ? { ...cursor, word: undefined, set: null } : asked(route);
  const byMorpheme = cursor.groups[0]?.members[0].morpheme !== null;
  const same = wanted.meaning === cursor.meaning && wanted.morphemes === byMorpheme;
  const groups = await groupsOf(
    wanted.meaning,
    wanted.morphemes,
    same ? cursor.groups.map(({ set }) => set) : [],
  );
  if (number !== latest) return root;
  const before = allMembers().findIndex(({ key }) => key === cursor.key);
  Object.assign(cursor, { meaning: wanted.meaning, morphemes: wanted.morphemes, groups });
  if (!staying) arrive(route, wanted);
  arrived ||= !staying;
  const members = allMembers();
  if (!members.some(({ key }) => key === cursor.key)) {
    cursor.key = members[Math.max(0, Math.min(before, members.length - 1))].key;
  }
  if (!same) [marks, cards] = [NO_MARKS, new Map()];
  drawMeanings(cursor.meaning);
  drawHeading();
  drawOutline();
  drawCards();
  return root;
}

function drawCards() {
  cards = new Map(
    cursor.groups.map(({ set }) => [set, cards.get(set) ?? new Card(set, cursor.meaning)]),
  );
  const [members, widths] = [allMembers(), sharedWidths(allMembers())];
  if (list.getAttribute("style") !== widths) list.setAttribute("style", widths);
  list.classList.toggle("long", members.length > MOST_LAID_OUT);
  fill(
    list,
    cursor.groups.map((group) => cards.get(group.set)?.draw(group)),
    newSet,
  );
}

/** @param {ScrollLogicalPosition} block */
function drawCursor(block = "nearest") {
  for (const row of list.querySelectorAll("tr[data-key]")) {
    const key = row.getAttribute("data-key") ?? "";
    row.classList.toggle("selected", cursor.selected.has(key));
    row.classList.toggle("current", key === cursor.key);
    row.classList.toggle("marked", cursor.marked.includes(row.getAttribute("data-word") ?? ""));
  }
  list.querySelector(".cell.current")?.classList.remove("current");
  const cell = list.querySelector(`tr.current [data-column="${cursor.column}"]`);
  cell?.classList.add("current");
  inspect(marks);
  // On coming to a set, all of it is brought into sight if it fits.
  const set = cell?.closest(".set");
  const fits =
    set && here().group.set !== setInSight && set.clientHeight < list.clientHeight - 2 * MARGIN;
  setInSight = here().group.set;
  markOutline(setInSight);
  if (fits) set.scrollIntoView({ block });
  cell?.scrollIntoView({ block: fits ? "nearest" : block, inline: "nearest" });
}

function shown() {
  cursor.column = Math.min(cursor.column, here().row.length - 1);
  if (arrived) setInSight = null;
  drawCursor(arrived ? "center" : "nearest");
  if (arrived) revealMeaning();
  arrived = false;
  noteCursor();
  drawMarks();
  // The edit is on the screen before the server is asked for anything more.
  const number = latest;
  requestAnimationFrame(() =>
    setTimeout(
      () => number === latest && decorate().catch((error) => contact.lost || complain(error)),
    ),
  );
}

/** The two kinds come apart, as the machine may take a while over its own view. @param {string} meaning @returns {Promise<Partial<Marks>>[]} */
function askMarks(meaning) {
  const unit = { morphemes: cursor.morphemes };
  return [
    askAbout("irregular", meaning, unit).then((found) => ({ irregular: found ?? {} })),
    askAbout("differences", meaning, unit),
  ];
}

async function decorate() {
  const [number, { meaning, groups }, drawn] = [latest, cursor, [...cards.values()]];
  const above = quiet().then(() =>
    Promise.all(
      number === latest
        ? groups.map((group, place) => linesAbove(drawn[place], group, meaning))
        : [],
    ),
  );
  const found = askMarks(meaning).map(async (some) => {
    const answered = await some;
    if (number !== latest) return;
    marks = { ...marks, ...answered };
    drawMarks();
    inspect(marks);
  });
  await Promise.all([
    above,
    ...found,
    drawDoubt(() => number === latest),
    drawProposals(() => number === latest),
  ]);
}

function drawMarks() {
  [...cards.values()].forEach((each, place) => {
    annotate(each, cursor.groups[place], marks);
  });
}

cursor.moved = () => {
  drawCursor();
  clearTimeout(noting);
  noting = setTimeout(() => isOwnAddress() && noteCursor(), NOTE_MS);
};
onShow.sets = () =>
  root.isConnected ? { meaning: cursor.meaning, morphemes: cursor.morphemes } : null;
listenToMouse(middle);
events.addEventListener("change", offerWhatWasLearned);

/** @param {string} meaning */
async function printed(meaning) {
  const found = Object.assign({}, ...(await Promise.all(askMarks(meaning))));
  const groups = await groupsOf(meaning, cursor.morphemes);
  const drawn = await Promise.all(
    groups.map(async (group) => {
      const card = new Card(group.set, meaning);
      card.draw(group).style.setProperty("--aligned", String(card.room));
      annotate(card, group, found);
      await linesAbove(card, group, meaning);
      return card.element;
    }),
  );
  const style = sharedWidths(groups.flatMap(({ members }) => members));
  return h("section", { class: "meaning", style }, h("h2", null, meaning), drawn);
}

/** @type {View} */
export default {
  name: "sets",
  title: "Sets",
  order: 10,
  commands: [...Object.values(KEYS), ...LIKELY, follow],
  render,
  shown,
  print: async () =>
    h(
      "article",
      { class: "page" },
      h("h1", null, "Cognate sets"),
      await Promise.all(state.meanings.map(printed)),
    ),
};
