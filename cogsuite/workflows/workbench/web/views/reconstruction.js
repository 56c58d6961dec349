// The proto-language: a line above each set, and a page of its forms, sounds and patterns.

import { complain, inTurn, say } from "cog/commands.js";
import { form } from "cog/dialogs.js";
import { button, h } from "cog/dom.js";
import { AUTHORS, controls, menu, page, setLink, setName, soundClass, table } from "cog/pieces.js";
import { note } from "cog/route.js";
import { ask, edit } from "cog/server.js";
import { askAbout, cursor } from "cog/sets/cursor.js";
import { given, state } from "cog/state.js";
import { counted } from "cog/text.js";

/**
 * @typedef {{form: string, by: Author, confidence: number, morphemes?: boolean}} Proto
 * @typedef {Proto & {set: string, meaning: string, words: number, doubts: string}} Listed
 * @typedef {object} Pattern
 * @property {Record<string, string>} pattern
 * @property {string} sound
 * @property {number} count
 * @property {[string, string][]} examples
 * @property {boolean} yours
 * @property {boolean} morphemes
 */

const MOST_SOUNDS_OPEN = 40;
const ABOUT =
  "The machine’s proto-forms are proposals. It learns from each one that you accept or retype, " +
  "and follows each proto-sound that you give to a pattern.";
/** @type {[string, string][]} */
const PARTS = [
  ["", "Proto-forms"],
  ["all", "Also those of single words"],
  ["patterns", "Patterns"],
];

/** The buttons that accept a proto-form, and that replace it. @param {string} set @param {Proto} proto */
function actions(set, proto) {
  if (!given.live) return null;
  const morphemes = proto.morphemes ?? cursor.morphemes;
  const give = (/** @type {string} */ text) => edit("proto_form", { set, text, morphemes });
  const hint = "With spaces if you want to part the segments yourself. Empty takes yours back.";
  const fields = [{ name: "text", label: "Proto-form", value: proto.form, ipa: true, hint }];
  const retype = () =>
    inTurn(() => form(`Proto-form of set ${set}`, fields, ({ text }) => give(text)));
  const small = { class: "small edits" };
  return [
    proto.by === "machine" && button("Accept", () => give(proto.form).catch(complain), small),
    " ",
    button("Retype…", retype, small),
  ];
}

/** @param {Proto} proto */
function author({ by, confidence }) {
  return h("span", { class: `by ${by}` }, AUTHORS[by], by === "machine" && ` ${confidence}%`);
}

/** @param {string} set @param {string} meaning @returns {Promise<SetLine | null>} */
async function aboveSet(set, meaning) {
  /** @type {(Proto & {cells: string[], rivals: Record<number, [string, number][]>}) | undefined} */
  const proto = (await askAbout("proto", meaning, { morphemes: cursor.morphemes }))?.[set];
  if (!proto) return null;
  const doubts = Object.fromEntries(
    Object.entries(proto.rivals).map(([column, rivals]) => [
      column,
      rivals
        .map(([sound, chance]) => `${sound === "-" ? "none" : `*${sound}`} ${chance}%`)
        .join(", "),
    ]),
  );
  const extra = [actions(set, proto), author(proto)];
  return { label: "Proto-form", text: `*${proto.form}`, cells: proto.cells, doubts, note: extra };
}

/** @param {Pattern} found */
function changeSound({ pattern, sound }) {
  const hint = "Every column that shows this pattern gets it. - is no sound, and empty undoes it.";
  const fields = [{ name: "sound", label: "Proto-sound", value: sound, ipa: true, hint }];
  return form(`Proto-sound of ${Object.values(pattern).join(" : ")}`, fields, async (values) => {
    await edit("proto_sound", { pattern, sound: values.sound });
    say("The proto-forms follow your proto-sound.");
  });
}

/** @param {string | undefined} sound */
const cell = (sound) => sound && h("span", { class: soundClass(sound) }, sound);

/** The server writes a sound and its rivals as k|g. @param {Listed} listed */
function withRivals({ doubts }) {
  const cells = doubts.split(" ").map((slot) => {
    const [sound, ...rivals] = slot.split("|").map((each) => each.replaceAll(".", ""));
    const kind = soundClass(sound) + (rivals.length ? " unsure" : "");
    return h(
      "span",
      { class: kind },
      sound,
      rivals.length > 0 && h("small", null, ` or ${rivals.join(", ")}`),
    );
  });
  return doubts && h("span", { class: "segments" }, cells);
}

/** Meaning by meaning, with the largest set first. @param {Listed[]} forms @param {boolean} all */
function ordered(forms, all) {
  const places = new Map(state.meanings.map((name, place) => [name, place]));
  const place = (/** @type {Listed} */ each) => places.get(each.meaning) ?? places.size;
  return forms
    .filter((each) => all || each.words > 1 || each.by !== "machine")
    .sort((a, b) => place(a) - place(b) || b.words - a.words);
}

/** @type {Column<Listed>[]} */
const FORM_COLUMNS = [
  { title: "Meaning", value: (each) => each.meaning },
  {
    title: "Set",
    value: (each) => each.set,
    cell: (each) => setLink(each.set, setName(each.set), each.morphemes),
  },
  { title: "Words", number: true, value: (each) => each.words },
  {
    title: "Proto-form",
    value: (each) => each.form,
    cell: (each) => h("i", { class: "form" }, `*${each.form}`),
  },
  { title: "Doubtful sounds", wide: true, value: (each) => each.doubts || null, cell: withRivals },
  { title: "By", value: (each) => each.confidence, cell: author },
  { title: "", value: () => null, cell: (each) => actions(each.set, each) },
];

/** @param {string[]} languages @returns {Column<Pattern>[]} */
function patternColumns(languages) {
  return [
    {
      title: "Proto-sound",
      value: (each) => each.sound,
      cell: (each) => [
        h("b", { class: "form" }, each.sound === "-" ? "none " : `*${each.sound} `),
        given.live && button("Change…", () => changeSound(each), { class: "small edits" }),
        each.yours && h("span", { class: "by user" }, ` ${AUTHORS.user}`),
      ],
    },
    { title: "Count", number: true, value: (each) => each.count },
    ...languages.map((title) => ({
      title,
      value: (/** @type {Pattern} */ each) => each.pattern[title] ?? null,
      cell: (/** @type {Pattern} */ each) => cell(each.pattern[title]),
    })),
    {
      title: "Examples",
      value: (each) => each.examples[0][1],
      cell: (each) =>
        each.examples.map(([set, meaning]) => [setLink(set, `‘${meaning}’`, each.morphemes), " "]),
    },
  ];
}

/** @param {URLSearchParams} route */
async function render(route) {
  const { languages, ancestor, forms, inventory, patterns } = await ask("reconstruction");
  const part = route.get("part");
  const options = {
    sort: route.get("sort"),
    onsort: (/** @type {string} */ sort) => note({ sort }),
  };
  const sounds = inventory.map((/** @type {[string, number]} */ [sound, count]) => [
    h("span", { class: soundClass(sound), title: counted(count, "time") }, sound),
    " ",
  ]);
  return page(
    "Proto-forms",
    [ABOUT, ancestor && ` It also learns from the list of ${ancestor}.`],
    h(
      "details",
      { open: inventory.length <= MOST_SOUNDS_OPEN },
      h("summary", null, `Its ${counted(inventory.length, "sound")}, the commonest first`),
      sounds,
    ),
    controls(menu("Show", "part", PARTS, part)),
    part === "patterns"
      ? table(patternColumns(languages), patterns, { ...options, empty: "No pattern recurs." })
      : table(FORM_COLUMNS, ordered(forms, part === "all"), options),
  );
}

/** The forms that were given, or that rest on several words. */
async function print() {
  const forms = ordered((await ask("reconstruction")).forms, false);
  const about = "The machine’s proto-forms are proposals, each with the chance that it is right.";
  const columns = FORM_COLUMNS.slice(0, -1);
  return page("Proto-forms", about, table(columns, forms, { least: forms.length }));
}

/** @type {View} */
export default { name: "reconstruction", title: "Proto-forms", order: 85, render, aboveSet, print };
