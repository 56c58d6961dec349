// Ready pieces for views: links to words and sets, segments, controls and figures.

import { complain } from "cog/commands.js";
import { button, h } from "cog/dom.js";
import { choose, href } from "cog/route.js";
import { given, morphemeSetsOf, morphemesOf, state, wordOf, wordsIn } from "cog/state.js";
import { counted } from "cog/text.js";

export { table } from "cog/table.js";

const MOST_FORMS = 4;
const LONGEST_SUMMARY = 30;
const SHOWN_AT_FIRST = 3;
/** @type {Record<Author, string>} */
export const AUTHORS = { machine: "machine", source: "source", user: "you" };

/** @param {string} meaning */
export const meaningAddress = (meaning) => href("sets", { meaning });

/**
 * @param {Word} word
 * @param {Word[]} marked Further words to point out.
 * @param {string[]} sounds Their sounds in the column to point out.
 */
export const wordAddress = (word, marked = [], sounds = []) =>
  href("sets", { word: word.id, mark: marked.map((each) => each.id), sound: sounds });

/** @param {string} set */
export const setAddress = (set, morphemes = false) =>
  href("sets", { set, unit: morphemes ? "morphemes" : undefined });

/** A word as a linguist cites it: German Hand ‘hand’. @param {Word} word */
export function cite(word, glossed = true) {
  const gloss = glossed && ` ‘${word.meaning}’`;
  return [`${word.language} `, h("i", { class: "form" }, word.form), gloss];
}

/** A link that opens a word's set with the word marked. @param {WordRef} word @param {Child} [label] */
export function wordLink(word, label) {
  const found = wordOf(word);
  return found ? h("a", { href: wordAddress(found) }, label ?? cite(found)) : String(word);
}

/** A link to some cognates, as in kai : tai ‘sea’. @param {WordRef[]} words @param {string[]} [sounds] */
export function cognatesLink(words, sounds) {
  const found = words.map(wordOf);
  const forms = found.slice(0, MOST_FORMS).map((word) => word.form);
  const text = forms.join(" : ") + (found.length > MOST_FORMS ? " …" : "");
  const title = found.map((word) => `${word.language} ${word.form}`).join(", ");
  const link = { href: wordAddress(found[0], found, sounds), title };
  const speaker = found.length === 1 && `${found[0].language} `;
  return h("a", link, speaker, h("i", { class: "form" }, text), ` ‘${found[0].meaning}’`);
}

/** Lists that were opened stay so when the user comes Back. @type {Set<string>} */
const opened = new Set();

/**
 * The first few of some examples, and a button for the rest.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Node | string} link
 * @param {string} name What tells this list from all others.
 */
export function evidence(items, link, name) {
  const rest = items.slice(SHOWN_AT_FIRST);
  const more = button(`+${rest.length}`, open, {
    class: "more",
    "aria-label": `Show ${rest.length} more`,
    onexpand: open,
  });
  function open() {
    opened.add(name);
    more.replaceWith(...rest.map(link));
  }
  return h(
    "div",
    { class: "evidence" },
    opened.has(name)
      ? items.map(link)
      : [items.slice(0, SHOWN_AT_FIRST).map(link), rest.length > 0 && more],
  );
}

/** @param {string} set @param {Child} [label] */
export function setLink(set, label, morphemes = false) {
  return h("a", { href: setAddress(set, morphemes) }, label ?? set);
}

/** @param {string} meaning */
export function meaningLink(meaning) {
  return h("a", { href: meaningAddress(meaning) }, meaning);
}

/** A set's id, on a colour that it keeps everywhere. @param {string} set */
export function setName(set) {
  // The id of a set of compounds, such as 12+13+14, may break after a plus.
  const parts = set.split(/(?<=\+)/).map((part, place) => [place > 0 && h("wbr"), part]);
  return h("span", { class: "set-name", style: `--hue:${hueOf(set)}` }, parts);
}

/** Successive ids are a golden angle apart. @param {string} set */
export function hueOf(set) {
  let number = 0;
  for (const letter of set) number = (number * 10 + letter.charCodeAt(0)) % 1e9;
  return Math.round((number * 137.508) % 360);
}

/** A set's forms, the commonest first. @param {string} set */
export function commonestForms(set, morphemes = false) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const word of wordsIn(set, morphemes)) {
    const part = morphemes && morphemesOf(word)[morphemeSetsOf(word).indexOf(set)];
    const form = part ? part.replaceAll(" ", "") : word.form;
    counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([form]) => form);
}

/** A set in a line: its id, commonest forms, meanings unless it has just the `known` one, and size. @param {string} set */
export function setSummary(set, morphemes = false, known = "") {
  const words = wordsIn(set, morphemes);
  const forms = commonestForms(set, morphemes).slice(0, 3);
  if (forms.join().length > LONGEST_SUMMARY) forms.splice(2);
  const meanings = [...new Set(words.map((word) => `‘${word.meaning}’`))];
  const about =
    String(meanings) === `‘${known}’`
      ? ""
      : `${meanings.slice(0, 2).join(", ")}${meanings.length > 2 ? " …" : ""}`;
  return [
    setName(set),
    h("i", { class: "form" }, ` ${forms.join(", ")} `),
    h("span", { class: "hint" }, `${about} · ${counted(words.length, "word")}`),
  ];
}

/** The class that colours a segment. @param {string} segment */
export function soundClass(segment) {
  if (segment === "-") return "cell gap";
  return `cell sound-${state.classes.get(segment) ?? "none"}`;
}

/** Coloured segments. @param {string} text Space-separated. */
export function segments(text) {
  const cells = text.split(" ").map((each) => h("span", { class: soundClass(each) }, each));
  return h("span", { class: "segments" }, cells);
}

/** A sentence from the server, which has a command between backticks. @param {string} text */
export function prose(text) {
  return text.split("`").map((part, place) => (place % 2 ? h("code", null, part) : part));
}

/** A view's heading, an explanation and its content. @param {string} title @param {Child} about @param {Child[]} content */
export function page(title, about, ...content) {
  const heading = h("h1", null, title);
  return h(
    "article",
    { class: "page" },
    heading,
    about && h("p", { class: "about" }, about),
    content,
  );
}

/** A row of controls. @param {Child[]} content */
export function controls(...content) {
  return h("div", { class: "controls" }, content);
}

/**
 * A menu whose choice is kept in the address under `name`.
 * @param {string} label
 * @param {string} name
 * @param {(string | [string, string])[]} options Values, or values with their labels.
 * @param {string | null} chosen
 */
export function menu(label, name, options, chosen) {
  const items = options.map((option) => {
    const [value, text] = typeof option === "string" ? [option, option] : option;
    return h("option", { value, selected: value === (chosen ?? "") }, text);
  });
  const select = h(
    "select",
    { id: `choose-${name}`, onchange: () => choose({ [name]: select.value }) },
    items,
  );
  return h("label", null, h("span", null, label), select);
}

/** Hand the user a file. @param {string} name @param {BlobPart} content */
export function save(name, content) {
  const address = URL.createObjectURL(new Blob([content]));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A button that downloads a file. @param {string} label @param {string} suffix @param {() => BlobPart | Promise<BlobPart>} content */
export function download(label, suffix, content) {
  const saved = async () => save(`${given.dataset}-${suffix}`, await content());
  return button(label, () => saved().catch(complain), { class: "download" });
}

/**
 * A figure that Python drew, at its full size or else whole, with a download. It is shown as an image, in which
 * nothing can run.
 * @param {string} drawing The text of an SVG file.
 * @param {string} caption
 */
export function figure(drawing, caption, name = "figure") {
  const src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  const image = h("img", { src, alt: caption, onload: offerWhole });
  const paper = h("div", { class: "scroll paper", tabindex: 0 }, image);
  const toggle = () => whole.setAttribute("aria-pressed", String(paper.classList.toggle("whole")));
  const whole = button("Whole figure", toggle, { hidden: true });
  function offerWhole() {
    whole.hidden = image.naturalWidth < innerWidth - 44 && image.naturalHeight < 0.8 * innerHeight;
  }
  return h(
    "figure",
    null,
    paper,
    whole,
    h(
      "figcaption",
      null,
      caption,
      " ",
      download("Download SVG", `${name}.svg`, () => drawing),
    ),
  );
}
