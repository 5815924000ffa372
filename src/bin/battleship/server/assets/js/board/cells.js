/** Cells, their names, and where a ship's cells fall. */

/** @import {RuleSet, ShipDesign} from "../protocol.js" */
/** @import {Cell} from "../types.js" */

/** @param {number} row */
export function rowLetter(row) {
  return String.fromCharCode(65 + row);
}

/** @param {Cell} cell */
export function cellName({ row, column }) {
  return rowLetter(row) + column;
}

/**
 * @param {string} name A cell such as `B3`, or a pose such as `B3H`.
 * @returns {Cell}
 */
export function readCell(name) {
  return { row: name.charCodeAt(0) - 65, column: parseInt(name.slice(1)) };
}

/**
 * @param {?Cell} a
 * @param {?Cell} b
 */
export function isSame(a, b) {
  return a?.row === b?.row && a?.column === b?.column;
}

/**
 * @param {RuleSet} rules
 * @param {string} letter
 */
export function classOf(rules, letter) {
  return /** @type {ShipDesign} */ (rules.ships.find((it) => it.letter === letter));
}

/**
 * @param {ShipDesign} shipClass
 * @param {string} pose
 */
export function turnOf(shipClass, pose) {
  return Math.max(
    0,
    shipClass.turns.findIndex((turn) => pose.endsWith(turn.orientation)),
  );
}

/**
 * In the hull's own order, which is the same in every turn.
 * @param {ShipDesign} shipClass
 * @param {string} pose
 * @returns {Cell[]}
 */
export function cellsAt(shipClass, pose) {
  const { row, column } = readCell(pose);
  return shipClass.turns[turnOf(shipClass, pose)].cells.map(([down, right]) => ({
    row: row + down,
    column: column + right,
  }));
}

/** @param {Cell[]} cells */
export function extent(cells) {
  return { high: Math.max(...cells.map((it) => it.row)) + 1, wide: Math.max(...cells.map((it) => it.column)) + 1 };
}
