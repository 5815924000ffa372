/** The rules, with a picture of each. */

import { html, svg } from "../dom.js";
import { recall, remember } from "../storage.js";
import { drawMark } from "./hulls.js";
import { BLANK, WATER } from "./marks.js";

const CONTROLS = [
  "Click or drag to mark; the right button marks the other kind. On a touch screen, tap a cell, or rest a finger on it and then drag.",
  "Click a count to fill its line. Keys: arrows, S, W, Delete, H for a hint, Ctrl+Z, Ctrl+Y.",
];

/**
 * @param {string[]} rows
 * @param {{hasCounts?: boolean, look?: string, mayBend?: boolean}} options
 * @param {string} caption
 */
function example(rows, { hasCounts = false, look = "", mayBend = false }, caption) {
  const side = rows.length;
  const cells = rows.flatMap((_, row) => rows.map((_, column) => ({ row, column })));
  const ships = cells.filter(({ row, column }) => ![BLANK, WATER].includes(rows[row][column]));
  /** @type {(axis: "row" | "column", index: number) => string} */
  const count = (axis, index) => String(ships.filter((cell) => cell[axis] === index).length);
  const counts = rows.flatMap((_, index) => [
    svg("text", { x: side + 0.45, y: index + 0.5 }, count("row", index)),
    svg("text", { x: index + 0.5, y: side + 0.5 }, count("column", index)),
  ]);
  const picture = svg(
    "svg",
    { viewBox: `-0.1 -0.1 ${side + 1} ${side + 1}`, "aria-hidden": "true" },
    ...cells.map(({ row, column }) => svg("rect", { x: column, y: row, width: 1, height: 1 })),
    ...cells.map((cell) => drawMark(rows, cell, look, mayBend)),
    ...(hasCounts ? counts : []),
  );
  return html("figure", {}, picture, html("figcaption", {}, caption));
}

/** @param {boolean} mayBend Whether the fleet has bent ships. */
export function rulesCard(mayBend) {
  const shapes = mayBend ? "may be turned and mirrored" : "are straight, across or down";
  const given = mayBend
    ? "an end, a whole ship, a middle, a bend, and water"
    : "an end, a whole ship, a middle, and water";
  /** @type {HTMLDetailsElement} */
  const element = html(
    "details",
    {
      class: "card rules-card",
      open: recall("solitaire-rules", true),
      ontoggle: () => remember("solitaire-rules", element.open),
    },
    html("summary", {}, "How to play"),
    html(
      "div",
      { class: "examples" },
      example(
        ["***.", "....", "*..*", "*..."],
        { hasCounts: true },
        "Find the fleet. A count is the ship cells in its line.",
      ),
      example(
        ["**..", "..*.", mayBend ? "..**" : "..*.", "...."],
        { look: "clash", mayBend },
        `Ships ${shapes}. They never touch, even at a corner.`,
      ),
      example(
        ["<00S", "0000", mayBend ? "M0F0" : "0M00", mayBend ? ".000" : "000."],
        { look: "given" },
        `Given: ${given}.`,
      ),
    ),
    ...CONTROLS.map((text) => html("p", { class: "note" }, text)),
  );
  return element;
}
