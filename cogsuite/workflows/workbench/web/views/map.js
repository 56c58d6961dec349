// The languages, or one meaning's words, on a map.

import { button, h } from "cog/dom.js";
import { controls, figure, meaningLink, menu, page, prose, table } from "cog/pieces.js";
import { groupsMenu } from "cog/results.js";
import { ask } from "cog/server.js";
import { editLanguage } from "cog/sets/forms.js";
import { state } from "cog/state.js";

/** @typedef {{language: string, latitude: number | null, longitude: number | null, family: string | null}} Place */

/** @param {Place} place */
function editing({ language }) {
  const label = `Edit the place of ${language}`;
  return button("Edit", () => editLanguage(language), { "aria-label": label });
}

/** @type {Column<Place>[]} */
const COLUMNS = [
  { title: "Language", value: (place) => place.language },
  { title: "Latitude", number: true, value: (place) => place.latitude },
  { title: "Longitude", number: true, value: (place) => place.longitude },
  { title: "Family", value: (place) => place.family },
  { title: "Change", value: (place) => place.language, cell: editing },
];
const NO_MAP =
  "There are no coordinates to draw. Give them below, or all at once with `cog map --coordinates FILE`.";

/** @type {View} */
export default {
  name: "map",
  title: "Map",
  order: 74,
  liveOnly: true,
  async render(route) {
    const [meaning, groups] = [route.get("meaning"), route.get("groups")];
    const found = await ask("map", meaning ? { meaning } : { groups });
    const caption = meaning
      ? `The words for ‘${meaning}’.`
      : "The languages that have coordinates.";
    return page(
      "Map",
      "Where the languages are spoken. Choose a meaning to see its cognate sets and loans.",
      controls(
        menu("Show", "meaning", [["", "The languages"], ...state.meanings], meaning),
        meaning ? meaningLink(meaning) : groupsMenu(found.columns, groups),
      ),
      found.drawing
        ? figure(found.drawing, caption, "map")
        : h("p", { class: "empty" }, prose(NO_MAP)),
      h("h2", null, "Places"),
      table(COLUMNS, found.places),
    );
  },
};
