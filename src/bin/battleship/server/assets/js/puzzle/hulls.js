/** Ship cells drawn so that neighbours join into one hull. A side is round only once it is closed. */

import { svg } from "../dom.js";
import { BLANK, WATER } from "./marks.js";
import { drawPiece } from "./pieces.js";

/** @import {Cell} from "../types.js" */
/** @typedef {"joined" | "closed" | "open"} Side */

/** Clockwise from the top. */
const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
/** For a given end, the side that its ship goes on at. A submarine has none. */
const INWARD = new Map([
  ["v", 0],
  ["<", 1],
  ["^", 2],
  [">", 3],
  ["S", -1],
]);
const RADIUS = 0.38;
/** Just past the cell's edge, so that no seam shows. */
const REACH = 0.51;

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @returns {Side[]}
 */
function sidesOf(rows, { row, column }) {
  const own = rows[row][column];
  const beside = STEPS.map(([down, right]) => rows[row + down]?.[column + right] ?? WATER);
  const isShip = beside.map((it) => it !== WATER && it !== BLANK);
  return beside.map((mark, side) => {
    if (INWARD.has(own) && INWARD.get(own) !== side) return "closed";
    if (isShip[side]) return "joined";
    if (INWARD.has(own) || own === "M") return "open";
    return mark === WATER || isShip[(side + 1) % 4] || isShip[(side + 3) % 4] ? "closed" : "open";
  });
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @param {string} look Further class names.
 */
export function drawMark(rows, cell, look = "") {
  const own = rows[cell.row][cell.column];
  if (own === BLANK) return null;
  if (own === WATER) return drawPiece(WATER, cell, look);
  const sides = sidesOf(rows, cell);
  const [top, right, bottom, left] = sides.map((side) => (side === "joined" ? REACH : RADIUS));
  // Each corner comes after the side of its index.
  const [a, b, c, d] = sides.map((side, at) => (side === "closed" && sides[(at + 1) % 4] === "closed" ? RADIUS : 0));
  const arc = (/** @type {number} */ radius) => `A${radius} ${radius} 0 0 1`;
  const outline = [
    `M${d - left} ${-top}`,
    `H${right - a}${arc(a)} ${right} ${a - top}`,
    `V${bottom - b}${arc(b)} ${right - b} ${bottom}`,
    `H${c - left}${arc(c)} ${-left} ${bottom - c}`,
    `V${d - top}${arc(d)} ${d - left} ${-top}Z`,
  ];
  const transform = `translate(${cell.column + 0.5} ${cell.row + 0.5})`;
  return svg("path", { class: `piece ${look}`, d: outline.join(""), transform });
}
