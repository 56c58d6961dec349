// A square table of values between languages, as a heat map whose names stay in sight.

import { button, fill, h } from "cog/dom.js";
import { controls } from "cog/pieces.js";
import { folded } from "cog/text.js";

const MOST_WITH_VALUES = 60;
/** About so many rows fit on a screen. */
const MOST_IN_SIGHT = 24;
const [LIGHT, DARK] = [
  [244, 248, 250],
  [16, 78, 110],
];

/**
 * The pointer or the arrow keys give any cell's value.
 * @param {string[]} names
 * @param {(number | null)[][]} values
 * @param {object} [options]
 * @param {Child} [options.choice] A control to stand beside the map's own.
 * @param {boolean} [options.darkIsLow]
 * @param {(value: number) => string} [options.format]
 */
export function heatMap(
  names,
  values,
  { choice, darkIsLow = true, format = (value) => value.toFixed(2) } = {},
) {
  const size = names.length;
  const darkness = scale(values, darkIsLow);
  const labelled = size <= MOST_WITH_VALUES;
  const readout = h(
    "p",
    { class: "readout", role: "status" },
    "Point at a cell, or use the arrow keys.",
  );
  const pointer = h("div", { class: "pointer", hidden: true });
  const numbers = (labelled ? values : []).flatMap((row) =>
    row.map((value) =>
      h(
        "span",
        { class: value !== null && darkness(value) > 0.55 && "on-dark" },
        value === null ? "?" : format(value),
      ),
    ),
  );
  const cells = h("div", { class: "cells" }, painted(values, darkness), numbers, pointer);
  const [across, down] = ["across", "down"].map((side) =>
    h(
      "div",
      { class: side },
      names.map((name) => h("span", { title: name }, name)),
    ),
  );
  let [row, column] = [0, 0];

  /** @param {number[]} place */
  function point(place) {
    for (const old of [down.children[row], across.children[column]]) old.className = "";
    [row, column] = place.map((each) => Math.max(0, Math.min(size - 1, Math.floor(each))));
    for (const name of [down.children[row], across.children[column]]) name.className = "match";
    pointer.hidden = false;
    pointer.style.translate = `${100 * column}% ${100 * row}%`;
    const value = values[row][column];
    fill(
      readout,
      `${names[row]} and ${names[column]}: `,
      h("b", null, value === null ? "undefined" : format(value)),
    );
  }
  for (const name of /** @type {const} */ (["pointermove", "pointerdown"])) {
    cells.addEventListener(name, (event) => {
      const box = cells.getBoundingClientRect();
      point([
        ((event.clientY - box.top) / box.height) * size,
        ((event.clientX - box.left) / box.width) * size,
      ]);
    });
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    point([row + step[0], column + step[1]]);
    pointer.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  const map = h(
    "div",
    { class: labelled ? "heat-map labelled" : "heat-map", style: `--size:${size}` },
    h("div", { class: "corner" }),
    across,
    down,
    cells,
  );
  function find() {
    const term = folded(input.value);
    const places = names.map((name) => folded(name).indexOf(term));
    const place = places.includes(0) ? places.indexOf(0) : places.findIndex((at) => at > 0);
    if (!term || place < 0) return;
    point([place, place]);
    pointer.scrollIntoView({ block: "center", inline: "center" });
  }
  const label = "Find a language";
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: find,
  });
  const whole = button("Whole map", () =>
    whole.setAttribute("aria-pressed", String(map.classList.toggle("whole"))),
  );
  return [
    controls(size > MOST_IN_SIGHT && input, choice, size > MOST_IN_SIGHT && whole),
    readout,
    h("div", { class: "scroll frame", tabindex: 0, "aria-label": "Heat map", onkeydown }, map),
  ];
}

/** From 0 to 1 over the values off the diagonal. @param {(number | null)[][]} values @param {boolean} darkIsLow */
function scale(values, darkIsLow) {
  let [low, high] = [Infinity, -Infinity];
  values.forEach((row, first) => {
    row.forEach((value, second) => {
      if (value === null || first === second) return;
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    });
  });
  return (/** @type {number} */ value) => {
    const share = Math.max(0, Math.min(1, (value - low) / (high - low || 1)));
    return darkIsLow ? 1 - share : share;
  };
}

/** A pixel for each cell, as there may be a million. @param {(number | null)[][]} values @param {(value: number) => number} darkness */
function painted(values, darkness) {
  const size = values.length;
  const image = new ImageData(size, size);
  values.flat().forEach((value, cell) => {
    const share = value === null ? 0 : darkness(value);
    for (const part of [0, 1, 2])
      image.data[4 * cell + part] = LIGHT[part] + share * (DARK[part] - LIGHT[part]);
    image.data[4 * cell + 3] = value === null ? 120 : 255;
  });
  const canvas = h("canvas", { width: size, height: size });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
