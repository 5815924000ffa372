/** Ship cells drawn so that neighbours join into one hull. A side is round only once it is closed. */

import { picture } from "../board/hull.js";
import { svg } from "../dom.js";
import { BLANK, WATER } from "./marks.js";
import { drawPiece } from "./pieces.js";

/** @import {Cell} from "../types.js" */
/** @typedef {"joined" | "closed" | "open"} Side */

/** Clockwise from the top. */
export const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
/** For a given end or bend, the sides that its ship goes on at. A submarine has none. */
const JOINTS = new Map([
  ["v", [0]],
  ["<", [1]],
  ["^", [2]],
  [">", [3]],
  ["S", []],
  ["L", [0, 1]],
  ["F", [1, 2]],
  ["7", [2, 3]],
  ["J", [3, 0]],
]);
const RADIUS = 0.38;
/** Just past the cell's edge, so that no seam shows. */
const REACH = 0.51;

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @param {boolean} mayBend
 * @returns {Side[]}
 */
function sidesOf(rows, { row, column }, mayBend) {
  const own = rows[row][column];
  const beside = STEPS.map(([down, right]) => rows[row + down]?.[column + right] ?? WATER);
  const isShip = beside.map((it) => it !== WATER && it !== BLANK);
  return beside.map((mark, side) => {
    if (JOINTS.get(own)?.includes(side) === false) return "closed";
    if (isShip[side]) return "joined";
    if (JOINTS.has(own) || own === "M") return "open";
    const liesAcross = !mayBend && (isShip[(side + 1) % 4] || isShip[(side + 3) % 4]);
    return mark === WATER || liesAcross ? "closed" : "open";
  });
}

/**
 * @param {string[]} rows
 * @param {Cell} cell
 * @param {string} look Further class names.
 * @param {boolean} mayBend Whether the fleet has bent ships.
 */
export function drawMark(rows, cell, look = "", mayBend = false) {
  const own = rows[cell.row][cell.column];
  if (own === BLANK) return null;
  if (own === WATER) return drawPiece(WATER, cell, look);
  const sides = sidesOf(rows, cell, mayBend);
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

/** @param {string} shape Its rows, as in `*./**`. */
export function drawBentShip(shape) {
  const rows = shape.split("/");
  const cells = rows.flatMap((marks, row) =>
    [...marks].flatMap((it, column) => (it === WATER ? [] : [{ row, column }])),
  );
  const pieces = cells.flatMap((cell) => drawMark(rows, cell, "", true) ?? []);
  return picture({ high: rows.length, wide: rows[0].length }, ...pieces);
}
