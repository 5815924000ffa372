/** Ship cells drawn so that neighbours join into one hull. A side is round only once it is closed. */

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
 * The outline from one side to the next.
 * @param {Side[]} sides
 * @param {boolean} hasDiagonal Whether the cell beyond the corner is ship.
 * @param {(out: number, on: number) => string} point So far towards each of the two sides.
 */
function corner(sides, hasDiagonal, point) {
  if (sides.every((it) => it === "closed")) return `${point(RADIUS, 0)}A${RADIUS} ${RADIUS} 0 0 1 ${point(0, RADIUS)}`;
  if (sides.every((it) => it === "joined") && !hasDiagonal)
    return [point(REACH, RADIUS), point(RADIUS, RADIUS), point(RADIUS, REACH)].join("L");
  const [out, on] = sides.map((side) => (side === "joined" ? REACH : RADIUS));
  return point(out, on);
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
  const outline = STEPS.map(([down, right], side) => {
    const [nextDown, nextRight] = STEPS[(side + 1) % 4];
    const diagonal = rows[cell.row + down + nextDown]?.[cell.column + right + nextRight] ?? WATER;
    /** @type {(out: number, on: number) => string} */
    const point = (out, on) => `${out * right + on * nextRight} ${out * down + on * nextDown}`;
    return corner([sides[side], sides[(side + 1) % 4]], diagonal !== WATER && diagonal !== BLANK, point);
  });
  const transform = `translate(${cell.column + 0.5} ${cell.row + 0.5})`;
  return svg("path", { class: `piece ${look}`, d: `M${outline.join("L")}Z`, transform });
}
