// Every command of the view of sets, with its keys.

import { say } from "cog/commands.js";
import { choose, router } from "cog/route.js";
import {
  allMembers,
  askAbout,
  chosen,
  cursor,
  here,
  keyOf,
  moveTo,
  moveToStart,
  segmentsOf,
} from "cog/sets/cursor.js";
import * as edits from "cog/sets/edits.js";
import * as forms from "cog/sets/forms.js";
import { nextDoubt } from "cog/sets/review.js";

/** @param {string} group @param {boolean} editing */
const maker =
  (group, editing) =>
  /** @param {string} label @param {string[]} keys @param {() => unknown} run @param {() => boolean} [enabled] @returns {Command} */
  (label, keys, run, enabled) => ({ label, keys, run, enabled, group, edits: editing });
const [going, selecting, ofSets, ofCells, ofWords] = [
  maker("Moving about", false),
  maker("Selecting", false),
  maker("Sets", true),
  maker("Alignments and morphemes", true),
  maker("Words and names", true),
];
const inSet = () => here().group.set !== null;
const alignable = () => inSet() && here().group.members.length > 1;
const isOpen = (/** @type {Group} */ group) =>
  group.set !== null && group.members.some((member) => !member.confirmed);

/** @param {number} by */
function step(by, extending = false) {
  const members = allMembers();
  const next = members[members.indexOf(here().member) + by] ?? here().member;
  if (extending) cursor.selected.add(cursor.key).add(next.key);
  moveTo(next.key);
}

/** @param {number} by */
function stepSet(by) {
  const next = cursor.groups[cursor.groups.indexOf(here().group) + by];
  if (next) moveToStart(next.members[0].key);
}

/** Past the end of a morpheme, the cursor goes on to the same word's next one. @param {number} by */
function stepCell(by) {
  const { member, word, row } = here();
  const next = member.morpheme !== null && keyOf(word.id, member.morpheme + by);
  if (row[cursor.column + by] || !next || !allMembers().some(({ key }) => key === next))
    moveTo(cursor.key, cursor.column + by);
  else moveTo(next, by > 0 ? 0 : Infinity);
}

/** Select the members of the cursor's set that pass a test. @param {(member: Member) => boolean} test */
function selectInSet(test) {
  const { members, shown } = here().group;
  for (const { key } of members.slice(0, shown).filter(test)) cursor.selected.add(key);
  cursor.moved();
}

function selectAlike() {
  const own = segmentsOf(here().member);
  selectInSet((member) => segmentsOf(member) === own);
}

/** In a set of hundreds, these are hard to find by eye. */
function stepToUnsure() {
  const rows = [...document.querySelectorAll("#sets tr:has(.doubtful, .differs), tr.current")];
  const place = rows.findIndex((row) => row.classList.contains("current"));
  const next = rows[(place + 1) % rows.length]?.getAttribute("data-key");
  if (next && next !== cursor.key) moveToStart(next);
  else say("No other word of this meaning is marked as unsure.");
}

function toggleFolding() {
  const { set } = here().group;
  if (!cursor.unfolded.delete(set)) cursor.unfolded.add(set);
  return router.draw();
}

/** Each unit has a queue of its own, so this leaves the queue. @param {boolean} morphemes */
export function showUnit(morphemes) {
  return choose({ unit: morphemes ? "morphemes" : "words", morpheme: undefined, queue: undefined });
}

function toggleLines() {
  cursor.lines = !cursor.lines;
  return router.draw();
}

function select() {
  if (!cursor.selected.delete(cursor.key)) cursor.selected.add(cursor.key);
  cursor.moved();
}

function unselect() {
  cursor.selected.clear();
  cursor.moved();
}

async function confirmSet() {
  const { group } = here();
  if (isOpen(group)) await edits.confirm(group.members, true);
  if (cursor.queue) return nextDoubt.run();
  const after = cursor.groups.indexOf(here().group);
  const next = [...cursor.groups.slice(after), ...cursor.groups].find(isOpen);
  return next ? moveToStart(next.members[0].key) : edits.turnMeaning(1);
}

async function confirmMeaning() {
  const { meaning } = cursor;
  if (cursor.groups.some(isOpen)) await edits.made("confirm_meaning", { meaning });
  return cursor.queue ? nextDoubt.run() : edits.turnMeaning(1);
}

async function acceptProtoForm() {
  const set = String(here().group.set);
  const { meaning, morphemes } = cursor;
  const proto = (await askAbout("proto", meaning, { morphemes }))[set];
  if (proto?.by !== "machine") return say("The machine proposes no proto-form for this set.");
  return edits.made("proto_form", { set, text: proto.form, morphemes });
}

export const KEYS = {
  down: going("Next word", ["ArrowDown"], () => step(1)),
  up: going("Previous word", ["ArrowUp"], () => step(-1)),
  right: going("Next cell", ["ArrowRight"], () => stepCell(1)),
  left: going("Previous cell", ["ArrowLeft"], () => stepCell(-1)),
  nextSet: going("Next set", ["PageDown", "j"], () => stepSet(1)),
  previousSet: going("Previous set", ["PageUp", "k"], () => stepSet(-1)),
  next: going("Next meaning", [".", "]"], () => edits.turnMeaning(1)),
  previous: going("Previous meaning", [",", "["], () => edits.turnMeaning(-1)),
  unit: going("Sets of words, or of morphemes", ["v"], () => showUnit(!cursor.morphemes)),
  unsure: going("Next unsure word of this meaning", ["i"], stepToUnsure),
  find: going("Find a language…", ["f"], edits.findLanguage),
  meaning: going("Go to a meaning…", ["F"], edits.findMeaning),
  fold: going("Show or fold a set’s other meanings", ["z"], toggleFolding),
  lines: going("Show or hide proto-forms", ["t"], toggleLines),

  select: selecting("Select this word too", [" "], select),
  selectDown: selecting("Select downwards", ["Shift+ArrowDown"], () => step(1, true)),
  selectUp: selecting("Select upwards", ["Shift+ArrowUp"], () => step(-1, true)),
  selectAlike: selecting("Select those that sound the same", ["="], selectAlike),
  selectSet: selecting("Select the whole set", ["Ctrl+a"], () => selectInSet(() => true)),
  unselect: selecting("Select nothing", ["Escape"], unselect),

  move: ofSets("Move to…", ["m"], edits.moveToPicked),
  split: ofSets("Split off", ["s"], () => edits.move(null)),
  merge: ofSets("Merge with…", ["g"], edits.mergeWithPicked, inSet),
  confirm: ofSets("Confirm set", ["c"], confirmSet),
  confirmMeaning: ofSets("Confirm meaning", ["C"], confirmMeaning),
  reopen: ofSets(
    "Reopen set",
    ["o"],
    () => edits.confirm(here().group.members, false),
    () => here().group.members.some((member) => member.confirmed),
  ),
  proto: ofSets(
    "Proto-form…",
    ["p"],
    () => forms.editSet(String(here().group.set), "protoForm"),
    inSet,
  ),
  acceptProto: ofSets("Accept proto-form", ["P"], acceptProtoForm, inSet),
  setNote: ofSets(
    "Note on set…",
    ["N"],
    () => forms.editSet(String(here().group.set), "note"),
    inSet,
  ),

  shiftLeft: ofCells(
    "Shift left",
    ["Shift+ArrowLeft", "Backspace"],
    () => edits.shift(-1),
    alignable,
  ),
  shiftRight: ofCells("Shift right", ["Shift+ArrowRight", "-"], () => edits.shift(1), alignable),
  boundary: ofCells("Boundary", ["+", "b"], edits.toggleBoundary),
  affix: ofCells("Affix", ["a"], edits.toggleAffix),

  form: ofWords("Edit form…", ["e", "Enter"], () => forms.editForm(here().word)),
  note: ofWords("Note…", ["n"], () => forms.editNote(here().word)),
  loan: ofWords("Loan", ["l"], () => edits.toggleLoan(chosen())),
  donor: ofWords("Donor…", ["d"], () => forms.editDonor(chosen())),
  add: ofWords("Add word…", ["w"], () => forms.addWord(cursor.meaning)),
  remove: ofWords("Remove", ["Delete", "X"], () =>
    edits.remove([...new Set(chosen().map(({ word }) => word))]),
  ),
  renameMeaning: ofWords("Rename meaning…", ["r"], () => forms.renameMeaning(cursor.meaning)),
  renameLanguage: ofWords("Language…", ["R"], () => forms.editLanguage(here().word.language)),
};
