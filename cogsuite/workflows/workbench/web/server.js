// Questions and edits. A report has no server, and holds the answers itself.

import { given, state, take } from "cog/state.js";

const POLL_MS = 1000;
const ASK_AGAIN_MS = 200;
const LATER = Symbol("The answer is not ready.");
const QUIET_MS = 2000;
/** The edits that leave all sets and alignments as they are. Slow questions are quick after them. */
const LIGHT = /^(proto_|confirm|(set_)?note)/;
const GONE = "The workbench has stopped, so nothing can be edited.";

/** Sends "change" when the analysis has changed, and "contact" when the server goes or returns. */
export const events = new EventTarget();
/** The view of sets says here which it shows, so that an edit's reply can bring their alignments. */
export const onShow = {
  /** @type {() => {meaning: string, morphemes: boolean} | null} */ sets: () => null,
};
export const contact = { lost: false, busy: 0 };

/** @type {Map<string, Promise<any>>} */
const asked = new Map();
/** Edits and updates go one at a time, as each builds on the last. @type {Promise<unknown>} */
let turn = Promise.resolve();
let [waiting, changed] = [0, -Infinity];

/** An error whose message is meant for the user. */
export class Refusal extends Error {}

/** The address of something on the server. @param {string} path @param {Query} query */
export function address(path, query = {}) {
  const key = new URLSearchParams(location.search).get("key") ?? "";
  return `/${path}?${searchOf({ key, dataset: given.dataset ?? undefined, ...query })}`;
}

/** @param {Query} query */
export function searchOf(query) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const each of [value].flat()) if (each) search.append(name, each);
  }
  return search.toString();
}

/** @param {string} path @param {Query} [query] @param {object} [body] A file, or else JSON. */
export async function request(path, query, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(address(path, query), body && { method: "POST", body: sent }).catch(
    () => null,
  );
  const isFile = response?.headers.has("Content-Disposition");
  // The connection can also break in the middle of a reply.
  const text = isFile ? "" : await response?.text().catch(() => undefined);
  // Another workbench on the same port has another key.
  const lost = !response || text === undefined || response.status === 403;
  if (lost !== contact.lost) {
    contact.lost = lost;
    events.dispatchEvent(new Event("contact"));
  }
  if (lost) throw new Refusal(GONE);
  if (!response.ok) throw new Refusal("That failed. The terminal where cog runs says why.");
  if (isFile) return response;
  const reply = JSON.parse(text);
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.later ? LATER : reply.result;
}

/**
 * What the `answer` of the Python view `name` returns for these arguments. It is kept until the
 * analysis changes. A report gives null for what it does not hold.
 * @param {string} name
 * @param {Record<string, unknown>} [parameters]
 * @returns {Promise<any>}
 */
export function ask(name, parameters = {}) {
  const written = inOrder(parameters);
  const key = name + written;
  if (!given.live) {
    const reply = given.answers?.[name]?.[written] ?? { result: null };
    return "error" in reply
      ? Promise.reject(new Refusal(reply.error))
      : Promise.resolve(reply.result);
  }
  const answer = asked.get(key) ?? answered(name, parameters);
  asked.set(key, answer);
  answer.catch(() => asked.delete(key));
  return answer;
}

/** @param {Record<string, unknown>} parameters */
const inOrder = (parameters) => JSON.stringify(parameters, Object.keys(parameters).sort());

/** Inflate the answers that a report holds deflated. */
export function unpackAnswers() {
  const answers = given.answers ?? {};
  const packed = Object.keys(answers).filter((name) => typeof answers[name] === "string");
  return Promise.all(
    packed.map(async (name) => {
      const letters = atob(answers[name]);
      const bytes = new Uint8Array(letters.length);
      for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
      answers[name] = await new Response(stream).json();
    }),
  );
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Ask until the answer is ready, about the analysis as it is by then. @param {string} name @param {object} parameters */
async function answered(name, parameters) {
  for (let wait = 10; ; wait = Math.min(1.5 * wait, ASK_AGAIN_MS)) {
    const result = await request(`view/${name}`, { version: state.version }, parameters);
    if (result !== LATER) return result;
    await pause(wait);
  }
}

/** Resolves once the user has made no edit for a moment. Slow questions wait for that. */
export async function quiet() {
  while (contact.busy || performance.now() < changed + QUIET_MS) await pause(ASK_AGAIN_MS);
}

/**
 * Make an edit, as editing.py lists them. It is stored by the time that this resolves.
 * @param {string} kind
 * @param {Record<string, unknown>} [parameters]
 */
export async function edit(kind, parameters = {}) {
  if (contact.lost) throw new Refusal(GONE);
  contact.busy++;
  // A quick edit is not announced, as drawing that would only delay it.
  let announced = false;
  const announce = () => events.dispatchEvent(new Event("contact"));
  const timer = setTimeout(() => {
    announced = announce();
  }, ASK_AGAIN_MS);
  try {
    const before = changed;
    const shown = onShow.sets();
    const query = { meaning: shown?.meaning, morphemes: shown?.morphemes ? "1" : undefined };
    await updated(
      () => request(`edit/${kind}`, { version: state.version, ...query }, parameters),
      shown,
    );
    if (LIGHT.test(kind)) changed = before;
  } finally {
    contact.busy--;
    clearTimeout(timer);
    if (announced) announce();
  }
}

/** Take in what other tabs and commands have changed. */
export function refresh() {
  return updated(() => request("state", { version: state.version }));
}

/** @param {() => Promise<Update | null>} send @param {Record<string, unknown> | null} [shown] What its rows are of. */
function updated(send, shown) {
  const work = async () => {
    const update = await send();
    if (!update) return;
    if (state.version) changed = performance.now();
    take(update);
    asked.clear();
    if (shown && update.rows) asked.set(`sets${inOrder(shown)}`, Promise.resolve(update.rows));
    events.dispatchEvent(new Event("change"));
  };
  // With nothing before it, the request leaves at once, and the page is redrawn meanwhile.
  const done = waiting++ ? turn.then(work) : work();
  turn = done.catch(() => {}).then(() => waiting--);
  return done;
}

/** @param {(error: unknown) => void} complain */
export function keepRefreshing(complain) {
  const again = () => setTimeout(keepRefreshing, POLL_MS, complain);
  refresh()
    .catch((error) => contact.lost || complain(error))
    .then(again);
}
