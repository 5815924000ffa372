/** Draws any polyomino as a ship seen from above. A cell is one unit. */

import { svg } from "../dom.js";
import { cellsAt, extent } from "./cells.js";

/** @import {ShipDesign} from "../protocol.js" */
/** @import {Cell} from "../types.js" */

/** Both point along the x axis from the middle of their cell. */
const BOW = "M-.3 -.375Q.22 -.36 .47 0Q.22 .36 -.3 .375";
const TURRET = "M.1 -.06H.36M.1 .06H.36M.15 0A.15 .15 0 1 1 .15 -.001Z";
/** How far short of the bow's cell the rounded plating stops. */
const TAPER = 0.36;

/**
 * @param {Cell[]} cells
 * @param {string} letter
 * @param {string} look Further class names.
 */
export function drawHull(cells, letter = "", look = "") {
  /** @param {Cell} cell */
  const beside = (cell) => cells.filter((it) => Math.abs(it.row - cell.row) + Math.abs(it.column - cell.column) === 1);
  const bow = cells.findLast((cell) => beside(cell).length === 1);
  /** @param {Cell} cell */
  const point = (cell) => {
    const [toward, share] = cell === bow ? [beside(cell)[0], TAPER] : [cell, 0];
    return `${cell.column + 0.5 + (toward.column - cell.column) * share} ${cell.row + 0.5 + (toward.row - cell.row) * share}`;
  };
  /** @param {Cell} cell Turned to face away from the rest of the ship. */
  const outward = (cell) => {
    const [from = cell] = beside(cell);
    const angle = (Math.atan2(cell.row - from.row, cell.column - from.column) * 180) / Math.PI;
    return `translate(${cell.column + 0.5} ${cell.row + 0.5})rotate(${angle})`;
  };
  const links = cells.flatMap((cell) => [cell, ...beside(cell)].map((other) => `M${point(cell)}L${point(other)}`));
  const plating = links.join("") + wideDecks(cells);
  const bridge = cells.reduce((best, cell) => (beside(cell).length > beside(best).length ? cell : best));
  const guns = cells.filter((cell) => cell !== bridge && cell !== bow);
  return svg(
    "g",
    { class: `hull ${look}` },
    svg("path", { class: "edge", d: plating }),
    bow && svg("path", { class: "bow", d: BOW, transform: outward(bow) }),
    svg("path", { class: "plating", d: plating }),
    svg("path", { class: "deck", d: plating }),
    ...guns.map((cell) => svg("path", { class: "fitting", d: TURRET, transform: `${outward(cell)}scale(.85)` })),
    bow && svg("path", { class: "fitting", d: TURRET, transform: `${outward(bow)}translate(-.25)scale(.85)` }),
    svg("rect", { class: "bridge", x: bridge.column + 0.28, y: bridge.row + 0.28, width: 0.44, height: 0.44, rx: 0.1 }),
    svg("text", { x: bridge.column + 0.5, y: bridge.row + 0.5 }, letter.toUpperCase()),
  );
}

/**
 * Strokes across each two-by-two block, which would otherwise have a hole in the middle.
 * @param {Cell[]} cells
 */
function wideDecks(cells) {
  /** @type {(row: number, column: number) => boolean} */
  const has = (row, column) => cells.some((it) => it.row === row && it.column === column);
  const blocks = cells.filter(
    ({ row, column }) => has(row + 1, column) && has(row, column + 1) && has(row + 1, column + 1),
  );
  return blocks.map(({ row, column }) => `M${column + 0.5} ${row + 0.83}h1M${column + 0.5} ${row + 1.17}h1`).join("");
}

/**
 * A small picture of a type, lying as flat as it can.
 * @param {ShipDesign} shipClass
 */
export function specimen(shipClass) {
  const turns = shipClass.turns.map((turn) => cellsAt(shipClass, `A0${turn.orientation}`));
  const cells = turns.reduce((best, turn) => (extent(turn).high < extent(best).high ? turn : best));
  return picture(extent(cells), drawHull(cells));
}

/**
 * @param {{high: number, wide: number}} size
 * @param {...SVGElement} shapes
 */
export function picture({ high, wide }, ...shapes) {
  const attributes = {
    class: "specimen",
    viewBox: `0 0 ${wide} ${high}`,
    "--wide": wide,
    "--high": high,
    "aria-hidden": "true",
  };
  return svg("svg", attributes, ...shapes);
}
