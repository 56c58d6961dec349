// A table that sorts by any column, and draws more of its rows as one scrolls or prints.

import { button, fill, h } from "cog/dom.js";
import { compare } from "cog/text.js";

const ROWS_AT_ONCE = 100;

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {object} [options]
 * @param {string | null} [options.sort] A column's title, after "-" for falling order.
 * @param {(sort: string) => void} [options.onsort]
 * @param {(row: Row) => Record<string, unknown>} [options.attributes] Those of a row's element.
 * @param {number} [options.least] How many rows to draw at first.
 * @param {string} [options.empty] What to say if there is no row.
 */
export function table(columns, rows, options = {}) {
  if (!rows.length) return h("p", { class: "empty" }, options.empty ?? "There are none.");
  const [head, body] = [h("tr"), h("tbody")];
  const more = button("Show more", () => extend(ROWS_AT_ONCE), { class: "more" });
  let ordered = rows;

  /** @param {Row} row */
  function line(row) {
    const cells = columns.map((column) =>
      h(
        "td",
        { class: kindOf(column), "data-title": column.wide && column.title },
        column.cell ? column.cell(row) : column.value(row),
      ),
    );
    return h("tr", options.attributes?.(row), cells);
  }
  /** @param {number} count */
  function extend(count) {
    for (const row of ordered.slice(body.rows.length, body.rows.length + count))
      body.append(line(row));
    more.hidden = body.rows.length === rows.length;
  }
  /** @param {string | null | undefined} sort */
  function draw(sort) {
    const falling = sort?.startsWith("-");
    const by = columns.find((column) => column.title === sort?.slice(Number(falling)));
    ordered = by ? sorted(rows, by, falling ? -1 : 1) : rows;
    const headings = columns.map((column, place) => {
      const next = (column === by ? !falling : column.number) ? `-${column.title}` : column.title;
      const state = column === by && (falling ? "descending" : "ascending");
      const resort = () => {
        draw(next);
        head.querySelectorAll("button")[place].focus();
        options.onsort?.(next);
      };
      return h("th", { class: kindOf(column), "aria-sort": state }, button(column.title, resort));
    });
    fill(head, headings);
    fill(body);
    extend(Math.max(ROWS_AT_ONCE, options.least ?? 0));
  }

  draw(options.sort);
  const narrow = columns.filter((column) => !column.wide).length;
  more.addEventListener("expand", () => extend(rows.length));
  new IntersectionObserver(([seen]) => seen.isIntersecting && extend(ROWS_AT_ONCE)).observe(more);
  return h(
    "div",
    { class: "scroll" },
    h(
      "table",
      { class: narrow < columns.length ? "data stacked" : "data", style: `--narrow:${narrow}` },
      h("thead", null, head),
      body,
    ),
    more,
  );
}

/** @param {{number?: boolean, wide?: boolean}} column */
const kindOf = ({ number, wide }) => (number ? "number" : wide && "prose-cell");

/** Empty cells come last either way. @template Row @param {Row[]} rows @param {Column<Row>} column @param {number} sign */
function sorted(rows, column, sign) {
  const keyed = rows.map((row) => ({ row, key: column.value(row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : compare(a, String(b)));
  });
  return keyed.map(({ row }) => row);
}
