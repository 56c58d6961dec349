// Draw a tree. Names are always of a size to read, so a large tree is long, or goes without them.

import { svg, textWidth } from "cog/dom.js";
import { shapeOf } from "cog/trees/layout.js";

const [ROW, LETTER, MARGIN, SUPPORT_WIDTH] = [20, 13, 28, 22];

/**
 * @param {TreeData} tree
 * @param {number} width The pixels from the root to the furthest language.
 * @param {number} height The pixels that the tree must fit in. If names do not, they are left out.
 */
export function drawTree(tree, width, height = Infinity) {
  const { languages, parents, lengths, support } = tree;
  const { children, downwards, starts } = shapeOf(tree);
  const row = Math.min(ROW, (height - 2 * ROW) / (languages.length + 1));
  const named = row >= LETTER;
  const scaled = lengths.some((length) => length > 0);
  const depths = parents.map(() => 0);
  for (const node of downwards.slice(1))
    depths[node] = depths[parents[node]] + (scaled ? Math.max(0, lengths[node]) : 1);
  const unit = width / (Math.max(...depths) || 1);
  const x = depths.map((depth) => Math.round(MARGIN + depth * unit) + 0.5);
  const y = starts.map((start) => row * (start + 1) + 0.5);
  for (const node of [...downwards].reverse()) {
    if (children[node].length)
      y[node] = (y[children[node][0]] + y[children[node][children[node].length - 1]]) / 2;
  }
  const branches = downwards.slice(1).map((node) => {
    const d = `M${x[parents[node]]} ${y[parents[node]]}V${y[node]}H${x[node]}`;
    const dashes = tree.forest && parents[node] === downwards[0] ? "4 4" : "none";
    const share = support[node];
    // On a branch that is too short to carry it, the number goes inside the fork.
    const beside =
      x[node] - x[parents[node]] < SUPPORT_WIDTH
        ? { x: x[node] + 3, y: y[node] + 4 }
        : { x: x[node] - 3, y: y[node] - 3, "text-anchor": "end" };
    const label =
      node < languages.length
        ? svg("text", { class: "tip", x: x[node] + 6, y: y[node] + 4.5 }, languages[node])
        : share !== null &&
          svg("text", { class: "support", ...beside, "font-size": 11 }, Math.round(100 * share));
    const reach = svg("path", {
      class: "reach",
      d: `M${x[parents[node]] - 2} ${y[node]}H${x[node] + 4}`,
      stroke: "transparent",
      "stroke-width": Math.max(4, 0.7 * row),
    });
    return svg(
      "g",
      { "data-node": node },
      svg("path", { d, fill: "none", stroke: "currentColor", "stroke-dasharray": dashes }),
      reach,
      named ? label : node < languages.length && svg("title", null, languages[node]),
    );
  });
  const bottom = row * languages.length + 1.5 * ROW;
  const bar = 10 ** Math.floor(Math.log10(width / 3 / unit));
  const scale = scaled && [
    svg("path", { d: `M${MARGIN} ${bottom}h${bar * unit}`, stroke: "currentColor" }),
    svg(
      "text",
      { x: MARGIN + bar * unit + 6, y: bottom + 4, "font-size": 11 },
      Number(bar.toPrecision(1)),
    ),
  ];
  const size = [
    Math.ceil(
      Math.max(
        ...languages.map((name, tip) => x[tip] + textWidth(name, `${LETTER}px sans-serif`)),
      ) + MARGIN,
    ),
    bottom + ROW,
  ];
  // A branch is drawn after those within it, so that no line crosses its number.
  const style = { fill: "currentColor", "font-family": "sans-serif", "font-size": LETTER };
  return svg(
    "svg",
    { class: "tree", width: size[0], height: size[1], viewBox: `0 0 ${size.join(" ")}`, ...style },
    branches.reverse(),
    scale,
  );
}
