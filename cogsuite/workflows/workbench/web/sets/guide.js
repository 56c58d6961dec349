// The bar under the sets: where the user is in the queue, and what follows from their edits.

import { commandButton, inTurn, say } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { cite } from "cog/pieces.js";
import { href, router } from "cog/route.js";
import { ask, edit, pause } from "cog/server.js";
import { allMembers, askAbout, cursor } from "cog/sets/cursor.js";
import { move } from "cog/sets/edits.js";
import { KEYS } from "cog/sets/keys.js";
import { candidatesFor } from "cog/sets/likely.js";
import { accept, beginRound, isOpen, memberOf, nextDoubt, reason, round } from "cog/sets/review.js";
import { allSets, given, state, wordOf } from "cog/state.js";
import { counted } from "cog/text.js";

/** Learning anew takes seconds, so the machine does it unasked only so often, in a short list. */
const [EDITS_PER_LEARNING, MOST_WORDS_UNASKED] = [10, 10_000];
/** It waits for a long pause, or it would slow the next edits. */
const IDLE_MS = 6000;
const MOST_NAMED = 3;
const FIRST_STEPS =
  "Drag a word to the set where it belongs, and tick each set that is right. Everything is saved at once, and can be undone.";

const BY_HAND =
  "These morphemes have no sets yet. Place boundaries with +, select what belongs together, and press S.";
const BY_MACHINE =
  "These words are not cut into morphemes yet. The machine can do that for the whole list, and your edits stay.";

const [doubting, following, learned, welcome] = [0, 1, 2, 3].map(() => h("p"));
export const guide = h("div", { class: "guide" }, welcome, learned, following, doubting);
following.className = "follows";
let edits = 0;

/** @returns {Promise<Proposal[]>} */
const followers = () => ask("follows", { meaning: cursor.meaning, morphemes: cursor.morphemes });

/** @type {Command} */
export const follow = {
  keys: ["y"],
  label: "Do as the bar under the sets proposes",
  group: "The machine’s help",
  edits: true,
  async run() {
    const [member, listed] = inDoubt();
    const doubt = member && listed && (await proposalFor(listed, member));
    if (doubt && (doubt.differs || doubt.rival)) return move(doubt.rival, doubt.members);
    const proposals = await followers();
    return proposals.length ? accept(proposals) : say("Nothing is proposed in this meaning.");
  },
};

/** The member that the queue has led to, with its doubt, unless the user has settled that. @returns {[Member?, Doubt?]} */
function inDoubt() {
  const doubt = round.doubts.find((each) => memberOf(each)?.key === cursor.doubted);
  const member = doubt && memberOf(doubt);
  return cursor.queue && member?.by !== "user" ? [member, doubt] : [];
}

/** The last doubt that the model was asked about, so that the key does just what the bar says. @type {{about: string, found: Promise<Candidate[]>} | null} */
let proposed = null;

/**
 * A doubt as it stands after the edits of this round, with the members that would move.
 * @param {Doubt} doubt
 * @param {Member} member
 * @returns {Promise<Doubt & {members: Member[]}>}
 */
async function proposalFor(doubt, member) {
  if (!given.live) return { ...doubt, members: [member] };
  const about = { morphemes: cursor.morphemes };
  /** @type {Marks["differs"]} */
  const differs = doubt.differs
    ? (await askAbout("differences", cursor.meaning, about)).differs
    : {};
  if (!Object.hasOwn(differs, member.key))
    return { ...doubt, differs: false, rival: await likeliestSet(member), members: [member] };
  const rival = differs[member.key];
  const alike = (/** @type {Member} */ { key, set }) =>
    set === member.set && differs[key] === rival;
  return { ...doubt, rival, members: rival === null ? [member] : allMembers().filter(alike) };
}

/** The queue's rival is a rough one, and the model's is better. @param {Member} member */
async function likeliestSet(member) {
  const about = `${state.version} ${member.key}`;
  if (proposed?.about !== about) proposed = { about, found: candidatesFor(member).catch(() => []) };
  return (await proposed.found)[0]?.set ?? null;
}

/** @param {Doubt & {members: Member[]}} doubt */
function moveLabel({ rival, members }) {
  if (rival === null) return "Split it off";
  return members.length > 1 ? `Move these ${members.length} there` : "Move it there";
}

/** @param {() => boolean} wanted Whether the page still shows the same. */
export async function drawDoubt(wanted) {
  if (!cursor.queue) return fill(doubting);
  if (round.morphemes !== cursor.morphemes || !round.doubts.length) await beginRound();
  const [member, listed] = inDoubt();
  const doubt = member && listed && (await proposalFor(listed, member));
  if (!wanted()) return;
  const [seen, size] = [round.doubts.filter((each) => !isOpen(each)).length, round.doubts.length];
  fill(
    doubting,
    h("progress", { value: seen, max: size || 1 }),
    h("b", null, `Doubt ${seen} of ${size}`),
    h("span", { class: "what" }, doubt && reason(doubt, round.other)),
    doubt && (doubt.differs || doubt.rival) && commandButton(follow, moveLabel(doubt)),
    doubt && commandButton(KEYS.confirm),
    commandButton(nextDoubt, "Next"),
  );
}

/** What a newcomer needs to be told here, if anything. */
function advice() {
  if (!cursor.morphemes || cursor.groups.some(({ set }) => set !== null))
    return (
      !state.undo && !state.redo && !cursor.queue && h("span", { class: "welcome" }, FIRST_STEPS)
    );
  if (state.words.some((word) => word.by === "source")) return BY_HAND;
  const find = button("Find the morphemes", () => inTurn(findMorphemes), {
    class: "edits primary",
  });
  return [h("span", { class: "grow" }, BY_MACHINE), find];
}

async function findMorphemes() {
  say("The machine is looking for morphemes. In a long list, that takes a minute.");
  await edit("find_morphemes");
  await router.draw();
  say(`The morphemes are in ${counted(allSets(true).length, "set")}.`);
}

/** @param {() => boolean} wanted Whether the page still shows the same. */
export async function drawProposals(wanted) {
  fill(welcome, given.live && advice());
  const moved = given.live && allMembers().some((member) => member.by === "user");
  const proposals = moved && !inDoubt()[1] ? await followers() : [];
  if (!wanted()) return;
  const words = proposals.flatMap((each) => each.members).map(([word]) => wordOf(word));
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
  await pause(IDLE_MS);
  if (!guide.isConnected || version !== state.version) return;
  edits = 0;
  /** @type {Proposal[]} */
  const proposals = await ask("follows", { morphemes: false }).catch(() => []);
  const text = `From your edits, the machine now proposes ${counted(proposals.length, "change")}. See them in the queue.`;
  const link = h("a", { href: href("queue"), onclick: () => fill(learned) }, text);
  fill(learned, proposals.length > 0 && link);
}
