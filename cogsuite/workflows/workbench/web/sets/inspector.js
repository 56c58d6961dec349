// The panel beside the sets: the cursor's word, what can be done with it, and where else it may go.

import { commandButton, complain } from "cog/commands.js";
import { button, fill, h } from "cog/dom.js";
import { AUTHORS, setName, soundClass } from "cog/pieces.js";
import { href, views } from "cog/route.js";
import { contact, quiet, Refusal } from "cog/server.js";
import { loanText, within } from "cog/sets/cards.js";
import { chosen, cursor, here } from "cog/sets/cursor.js";
import { KEYS } from "cog/sets/keys.js";
import { legend } from "cog/sets/legend.js";
import { adapt, distant, drawDistant, drawLikely, likely } from "cog/sets/likely.js";
import { differsText, irregularText } from "cog/sets/marks.js";
import { given, state } from "cog/state.js";
import { capitalised, counted } from "cog/text.js";

/** Holding an arrow key down should not ask the model about every word on the way. */
const PAUSE_MS = 80;
const MOST_IRREGULAR = 2;
const [facts, actions, extras] = ["facts", "actions", "extras"].map((name) =>
  h("div", { class: name }),
);
const handle = button(
  "",
  () => handle.setAttribute("aria-expanded", String(inspector.classList.toggle("open"))),
  {
    class: "handle",
    "aria-expanded": "false",
  },
);
export const inspector = h(
  "aside",
  { "aria-label": "This word" },
  handle,
  h("div", { class: "findings" }, facts, likely, distant, extras, legend()),
  actions,
);
let [asking, askedFor, actionsFor] = [0, "", ""];

/** @param {Marks} marks */
export function inspect(marks) {
  const { member, word, row } = here();
  const irregular = marks.irregular[member.key];
  fill(handle, h("i", { class: "form" }, word.form), ` ${word.language}`);
  fill(
    facts,
    h(
      "h2",
      null,
      h(
        "span",
        { class: "form" },
        member.morpheme === null ? word.form : within(word, member.morpheme),
      ),
      " ",
      h("a", { href: href("words", { language: word.language }) }, word.language),
    ),
    h(
      "p",
      { class: "hint" },
      `‘${word.meaning}’, word ${word.id}`,
      word.coded && word.coded !== word.set && `, set ${word.coded} in the source`,
    ),
    h("p", null, standing(member)),
    member.by !== "user" &&
      Object.hasOwn(marks.differs, member.key) &&
      h("p", null, h("span", { class: "tag differs" }, differsText(marks, member.key))),
    word.loan && h("p", null, h("span", { class: "tag loan" }, loanText(word))),
    word.note && h("p", { class: "remark" }, word.note),
    irregular?.row === row.join(" ") &&
      nearest(irregular.cells).map((cell) =>
        h(
          "p",
          null,
          h("span", { class: `${soundClass(row[cell.column])} irregular` }, row[cell.column]),
          " ",
          h(
            "a",
            {
              class: "quiet",
              href: href("correspondences", {
                language: [word.language, cell.language],
                sound: cell.sound,
              }),
            },
            irregularText(cell),
          ),
        ),
      ),
  );
  if (given.live) drawActions();
  const asked = `${state.version} ${member.key}`;
  if (asked === askedFor) return;
  askedFor = asked;
  clearTimeout(asking);
  likely.setAttribute("aria-busy", "true");
  fill(distant);
  fill(extras);
  const wanted = stillThere();
  asking = setTimeout(
    () => drawAnswers(member, wanted).catch((error) => contact.lost || complain(error)),
    PAUSE_MS,
  );
}

/** The irregular cells that are nearest to the cursor, so as to leave room for the likely sets. @param {Irregular[]} cells */
function nearest(cells) {
  const distance = (/** @type {Irregular} */ cell) => Math.abs(cell.column - cursor.column);
  return cells.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_IRREGULAR);
}

/** Who put a member where it is. @param {Member} member */
function standing({ set, by, confirmed, confidence }) {
  if (set === null) return "It is in no set.";
  const sure = by === "machine" && confidence !== null && `, ${confidence}% sure`;
  const who = by === "user" ? AUTHORS.user : `the ${AUTHORS[by]}`;
  return ["Put in ", setName(set), ` by ${who}`, sure, confirmed ? ", and confirmed." : "."];
}

function drawActions() {
  const count = chosen().length;
  const noun = cursor.morphemes ? "morpheme" : "word";
  const enabled = Object.values(KEYS).map((command) => command.enabled?.());
  const content = JSON.stringify([count, noun, enabled, contact.lost]);
  // A button that is replaced while it is being pressed loses the click.
  if (content === actionsFor) return;
  actionsFor = content;
  /** @param {string} title @param {Command[]} commands */
  const group = (title, ...commands) =>
    h(
      "div",
      { class: "grid" },
      h("h3", null, title),
      commands.map((each) => commandButton(each)),
    );
  fill(
    actions,
    group(
      count > 1 ? counted(count, noun) : capitalised(noun),
      KEYS.move,
      KEYS.split,
      KEYS.loan,
      KEYS.donor,
      KEYS.form,
      KEYS.note,
    ),
    group(
      "Set",
      KEYS.confirm,
      KEYS.merge,
      KEYS.proto,
      KEYS.setNote,
      ...(KEYS.reopen.enabled?.() ? [KEYS.reopen] : []),
    ),
    group("Cell", KEYS.shiftLeft, KEYS.shiftRight, KEYS.boundary, KEYS.affix),
    group("List", KEYS.add, KEYS.remove, KEYS.renameMeaning, KEYS.renameLanguage),
  );
}

/** @param {Member} member @param {() => boolean} wanted Whether the cursor is still on it. */
async function drawAnswers(member, wanted) {
  if (given.live) {
    await drawLikely(member, wanted);
    adapt(() => drawLikely(here().member, stillThere()).catch(() => {}));
    await drawDistant(member, wanted);
  }
  await quiet();
  if (!wanted()) return;
  /** @param {unknown} error */
  const excuse = (error) => {
    if (!(error instanceof Refusal)) throw error;
    return h("p", { class: "hint" }, error.message);
  };
  const more = await Promise.all(views.map((view) => view.besideWord?.(member.word).catch(excuse)));
  if (wanted()) fill(extras, more);
}

/** A test of whether the cursor and the analysis are still as they are now. */
function stillThere() {
  const asked = askedFor;
  return () => asked === askedFor;
}
