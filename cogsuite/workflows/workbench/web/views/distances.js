// The distances behind the tree, as a heat map.

import { heatMap } from "cog/heatmap.js";
import { page } from "cog/pieces.js";
import { ask } from "cog/server.js";
import { evidence } from "cog/views/tree.js";

/** @param {URLSearchParams} route */
async function render(route) {
  const { choice, asked } = evidence(route);
  const { languages, values } = await ask("distances", asked);
  const about =
    "The distances behind the tree, in its order. Darker is nearer. Languages that share no meaning have none.";
  return page("Distances", about, heatMap(languages, values, { choice }));
}

/** @type {View} */
export default {
  name: "distances",
  title: "Distances",
  order: 60,
  render,
  print: () => render(new URLSearchParams()),
};
