// The bar under the sets: where the user is in the queue, and what follows from their edits.

import { commandButton, say } from "cog/commands.js";
import { fill, h } from "cog/dom.js";
import { cite } from "cog/pieces.js";
import { href } from "cog/route.js";
import { ask, quiet } from "cog/server.js";
import { cursor } from "cog/sets/cursor.js";
import { accept, beginRound, isOpen, memberOf, nextDoubt, reason, round } from "cog/sets/review.js";
import { given, state, wordOf, wordsFor } from "cog/state.js";
import { counted } from "cog/text.js";

/** Learning anew takes seconds, so the machine does it unasked only so often, in a short list. */
const [EDITS_PER_LEARNING, MOST_WORDS_UNASKED] = [10, 10_000];
const MOST_NAMED = 3;
const FIRST_STEPS =
  "Drag a word to the set where it belongs, and tick each set that is right. Everything is saved at once, and can be undone.";

const [doubting, following, learned, welcome] = [0, 1, 2, 3].map(() => h("p"));
export const guide = h("div", { class: "guide" }, welcome, learned, following, doubting);
following.className = "follows";
let edits = 0;

/** @returns {Promise<Proposal[]>} */
const followers = () => ask("follows", { meaning: cursor.meaning });

/** @type {Command} */
export const follow = {
  keys: ["y"],
  label: "Accept what follows from your moves",
  group: "The machine’s help",
  edits: true,
  async run() {
    const proposals = await followers();
    return proposals.length ? accept(proposals) : say("Nothing follows in this meaning.");
  },
};

/** @param {string} key The member that the queue has led to. */
export async function drawDoubt(key) {
  if (!cursor.queue) return fill(doubting);
  if (round.morphemes !== cursor.morphemes || !round.doubts.length) await beginRound();
  const doubt = round.doubts.find((each) => memberOf(each)?.key === key);
  const [seen, size] = [round.doubts.filter((each) => !isOpen(each)).length, round.doubts.length];
  const open = doubt && memberOf(doubt)?.by !== "user";
  fill(
    doubting,
    h("progress", { value: seen, max: size || 1 }),
    h("b", null, `Doubt ${seen} of ${size}`),
    h("span", { class: "what" }, open && reason(doubt, round.other)),
    commandButton(nextDoubt, "Next"),
  );
}

/** @param {() => boolean} wanted Whether the page still shows the same. */
export async function drawProposals(wanted) {
  fill(welcome, given.live && !state.undo && !state.redo && !cursor.queue && FIRST_STEPS);
  const moved = given.live && wordsFor(cursor.meaning).some((word) => word.by === "user");
  const proposals = moved && !cursor.morphemes ? await followers() : [];
  if (!wanted()) return;
  const words = proposals.flatMap((each) => each.words).map(wordOf);
  const named = words
    .slice(0, MOST_NAMED)
    .map((word, place) => [place > 0 && ", ", cite(word, false)]);
  const rest = words.length > MOST_NAMED && ` and ${words.length - MOST_NAMED} more`;
  const one = words.length === 1;
  fill(
    following,
    words.length > 0 && [
      h("span", { class: "what" }, named, rest, ` ${one ? "is" : "are"} like what you moved.`),
      commandButton(follow, one ? "Move it too" : "Move them too"),
    ],
  );
}

/** Called after each edit. */
export async function offerWhatWasLearned() {
  if (!guide.isConnected) fill(learned);
  if (++edits < EDITS_PER_LEARNING || state.words.length > MOST_WORDS_UNASKED) return;
  const { version } = state;
  await quiet();
  if (!guide.isConnected || version !== state.version) return;
  edits = 0;
  /** @type {Proposal[]} */
  const proposals = await ask("follows").catch(() => []);
  const text = `From your edits, the machine now proposes ${counted(proposals.length, "change")}. See them in the queue.`;
  const link = h("a", { href: href("queue"), onclick: () => fill(learned) }, text);
  fill(learned, proposals.length > 0 && link);
}
