// The regular sound correspondences of two languages or more, with all their evidence.

import { button, h } from "cog/dom.js";
import { cognatesLink, controls, evidence, menu, page, soundClass, table } from "cog/pieces.js";
import { choose, note } from "cog/route.js";
import { ask } from "cog/server.js";
import { given, state, wordOf } from "cog/state.js";
import { compare, counted, folded } from "cog/text.js";

/** @typedef {{sounds: (string | null)[], counts: number[], expected: number, strength: number, examples: number[], exceptions: number[], condition?: string, rivals?: string}} Found */

const ABOUT =
  "Sounds that go together in cognates more often than chance would have it. Strength is in standard deviations " +
  "above chance. A dash is a lost or added sound. Loans are left out.";

/** @type {Column<Found>} */
const CONDITION = {
  title: "Condition",
  wide: true,
  value: (each) => each.condition || null,
  cell: (each) => h("span", { title: each.rivals && `Rivals: ${each.rivals}` }, each.condition),
};

/** @param {string[]} languages @param {Record<string, string[]>} offered Each language's partners, the nearest first. */
function choosers(languages, offered) {
  const selects = languages.map((language, place) => {
    const names = place === 0 || given.live ? state.languages : offered[languages[0]];
    const options = [...names]
      .sort(compare)
      .filter((name) => place === 0 || name === language || !languages.includes(name));
    const onchange = () =>
      choose({ language: languages.map((name, at) => (at === place ? select.value : name)) });
    const select = h(
      "select",
      { id: `language-${place}`, "aria-label": `Language ${place + 1}`, onchange },
      options.map((name) => h("option", { value: name, selected: name === language }, name)),
    );
    const drop = () => choose({ language: languages.filter((name) => name !== language) });
    return h(
      "span",
      { class: "switch" },
      select,
      languages.length > 2 && button("×", drop, { "aria-label": `Leave out ${language}` }),
    );
  });
  const next = [...offered[languages[0]], ...state.languages].find(
    (name) => !languages.includes(name),
  );
  return [
    selects,
    given.live &&
      next &&
      button("Add a language", () => choose({ language: [...languages, next] })),
  ];
}

/** A report holds each pair one way round. @param {string[]} languages @returns {Promise<{found: Found[], sets: WordRef[][]}>} */
async function answerFor(languages) {
  const answer = await ask("correspondences", { languages });
  if (answer) return answer;
  const { found, sets } = await ask("correspondences", { languages: [...languages].reverse() });
  return {
    found: found.map((/** @type {Found} */ each) => ({
      ...each,
      sounds: [...each.sounds].reverse(),
    })),
    sets: sets.map((/** @type {WordRef[]} */ words) => [...words].reverse()),
  };
}

/** @param {URLSearchParams} route */
async function render(route) {
  /** @type {{nearest: Record<string, string[]>, first: string}} */
  const { nearest: offered, first: usual } = await ask("neighbours");
  const [first = usual, ...rest] = new Set(
    route.getAll("language").filter((name) => state.languages.includes(name)),
  );
  const others = given.live
    ? rest
    : rest.filter((name) => offered[first].includes(name)).slice(0, 1);
  const languages = [first, ...(others.length ? others : offered[first].slice(0, 1))];
  if (languages.length < 2)
    return page("Sound correspondences", "They need two languages or more.");
  const { found, sets } = await answerFor(languages);
  const sounds = [...new Set(found.flatMap((each) => each.sounds.flatMap((sound) => sound ?? [])))];
  sounds.sort((a, b) => compare(folded(a), folded(b)));
  const sound = sounds.find((each) => each === route.get("sound")) ?? null;
  const total = (/** @type {Found} */ each) => each.counts.reduce((a, b) => a + b);
  /** @type {Column<Found>[]} */
  const columns = [
    ...languages.map((title, place) => ({
      title,
      value: (/** @type {Found} */ each) => each.sounds[place],
      cell: (/** @type {Found} */ { sounds: own }) =>
        own[place] && h("span", { class: soundClass(own[place]) }, own[place]),
    })),
    { title: "Count", number: true, value: total },
    ...["Initial", "Medial", "Final"].map((title, place) => ({
      title,
      number: true,
      value: (/** @type {Found} */ each) => each.counts[place] || null,
    })),
    {
      title: "Strength",
      number: true,
      value: (each) => each.strength,
      cell: (each) =>
        h("span", { title: `Chance would give ${each.expected}` }, each.strength.toFixed(1)),
    },
    ...(found.some((each) => each.condition) ? [CONDITION] : []),
    .../** @type {const} */ (["examples", "exceptions"]).map((kind) => ({
      title: kind === "examples" ? "Examples" : "Exceptions",
      wide: true,
      value: (/** @type {Found} */ each) => each[kind].length,
      cell: (/** @type {Found} */ each) =>
        evidence(
          each[kind],
          (place) =>
            cognatesLink(
              sets[place],
              sets[place].map(
                (word) => each.sounds[languages.indexOf(wordOf(word).language)] ?? "?",
              ),
            ),
          `${kind} ${languages} ${each.sounds}`,
        ),
    })),
  ];
  const shown = found.filter((each) => !sound || each.sounds.includes(sound));
  const some = !given.live && offered[first].length + 1 < state.languages.length;
  return page(
    "Sound correspondences",
    [
      ABOUT,
      some && " This report has each language with its nearest relatives. “cog edit” compares any.",
    ],
    controls(
      choosers(languages, offered),
      menu("Sound", "sound", [["", "All"], ...sounds], sound),
      h("span", { class: "hint" }, counted(shown.length, "correspondence")),
    ),
    table(columns, shown, {
      sort: route.get("sort"),
      onsort: (sort) => note({ sort }),
      empty: "These languages share too few cognates to show a regular correspondence.",
    }),
  );
}

/** @type {View} */
export default {
  name: "correspondences",
  title: "Correspondences",
  order: 40,
  render,
  print: () => render(new URLSearchParams()),
};
