// The other sets that the cursor's word may belong in, with the evidence for each.

import { commandButton, say } from "cog/commands.js";
import { fill, h } from "cog/dom.js";
import { setAddress, setSummary, soundClass } from "cog/pieces.js";
import { ask, pause, Refusal } from "cog/server.js";
import { cursor, here } from "cog/sets/cursor.js";
import { move } from "cog/sets/edits.js";
import { wordOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** Other meanings take longer to search, so that waits until the cursor has rested this long. */
const REST_MS = 500;
/** The keys up to this one are for the meaning's own sets, and the next two for others. */
const OWN = 3;

export const [likely, distant] = ["likely", "distant"].map((name) => h("div", { class: name }));
let [adapting, adapted] = [false, false];
/** On a large list an answer takes a while, so words that the cursor has left are passed over. @type {Promise<unknown>} */
let answering = Promise.resolve();

/** Let the model adapt to the list, once. @param {() => void} done */
export function adapt(done) {
  if (adapting) return;
  adapting = true;
  ask("model").then(
    () => {
      adapted = true;
      done();
    },
    () => {},
  );
}

/** A member's likeliest other sets in its own meaning. @param {Member} member @returns {Promise<Candidate[]>} */
export function candidatesFor({ word, morpheme }) {
  return ask("candidates", { word: word.id, morpheme, adapted });
}

/** @param {Member} member @returns {Promise<Candidate[]>} */
function relativesOf({ word, morpheme }) {
  return ask("relatives", { word: word.id, morpheme });
}

/** @type {Command[]} */
export const LIKELY = [1, 2, 3, 4, 5].map((number) => ({
  keys: [String(number)],
  label: `Move to likely set ${number}${number > OWN ? ", of another meaning" : ""}`,
  group: "The machine’s help",
  edits: true,
  async run() {
    const found = await (number > OWN ? relativesOf : candidatesFor)(here().member);
    const set = found[(number - 1) % OWN]?.set;
    return set ? move(set) : say(`There is no likely set number ${number}.`);
  },
}));

/** @param {Member} member @param {() => boolean} wanted Whether the cursor is still on it. */
export async function drawLikely(member, wanted) {
  await answering;
  if (!wanted()) return;
  const guess = !adapted;
  const asked = listed(candidatesFor(member), member, 0);
  answering = asked.catch(() => {});
  const found = await asked;
  if (!wanted()) return;
  fill(
    likely,
    h("h3", null, "Likeliest other sets"),
    found.length ? found : h("p", { class: "hint" }, "No other set of this meaning is like it."),
    guess &&
      h("p", { class: "hint guess" }, "A first guess, while the model learns your languages."),
  );
  likely.removeAttribute("aria-busy");
}

/** @param {Member} member @param {() => boolean} wanted */
export async function drawDistant(member, wanted) {
  await pause(REST_MS);
  if (!wanted()) return;
  const found = await listed(relativesOf(member), member, OWN);
  if (wanted() && found.length) fill(distant, h("h3", null, "In other meanings"), found);
}

/** @param {Promise<Candidate[]>} asked @param {Member} member @param {number} first */
async function listed(asked, member, first) {
  try {
    return (await asked).map((each, rank) => candidate(each, LIKELY[first + rank], member));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [h("p", { class: "hint" }, error.message)];
  }
}

/** @param {Candidate} candidate @param {Command} command @param {Member} member */
function candidate({ set, score, nearest, rows, support }, command, { word }) {
  const other = wordOf(nearest) ?? word;
  const [own, theirs] = rows.map((row) => row.split(" "));
  const cells = (/** @type {string[]} */ row) =>
    row.map((cell) => h("td", { class: soundClass(cell) }, cell));
  const counts = support.map((count, column) => {
    const title = `${word.language} ${own[column]} goes with ${other.language} ${theirs[column]} in ${counted(count ?? 0, "other set")}`;
    const kind = count ? "support" : "support none";
    return h("td", { class: kind, title: count !== null && title }, count);
  });
  const meaning = other.meaning !== word.meaning && ` ‘${other.meaning}’`;
  return h(
    "div",
    { class: "candidate", "data-set": set },
    h(
      "div",
      { class: "line" },
      h(
        "a",
        { class: "quiet what", href: setAddress(set, cursor.morphemes) },
        setSummary(set, cursor.morphemes, cursor.meaning),
      ),
      h("b", null, `${score}%`),
      commandButton(command, "Move"),
    ),
    h(
      "div",
      { class: "scroll" },
      h(
        "table",
        null,
        h("tr", null, cells(own), h("th", null, word.language)),
        h("tr", null, cells(theirs), h("th", null, other.language, meaning)),
        support.some((count) => count !== null) &&
          h("tr", null, counts, h("th", null, "times in other sets")),
      ),
    ),
  );
}
