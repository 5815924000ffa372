/** How each character of a puzzle's grid looks and is spoken. */

import { picture } from "../board/hull.js";
import { svg } from "../dom.js";

/** @import {Cell} from "../types.js" */

const END = "M.4 -.4H0A.4 .4 0 0 0 0 .4H.4Z";

/** @type {Record<string, {name: string, path: string, angle?: number}>} */
export const PIECES = {
  0: { name: "blank", path: "" },
  ".": { name: "water", path: "M-.24 0q.08 -.12 .16 0t.16 0t.16 0" },
  "*": { name: "ship", path: "M-.18 -.3h.36l.12 .12v.36l-.12 .12h-.36l-.12 -.12v-.36z" },
  S: { name: "submarine", path: "M.4 0A.4 .4 0 1 1 .4 -.001Z" },
  M: { name: "middle of a ship", path: "M-.4 -.4h.8v.8h-.8z" },
  "<": { name: "left end", path: END },
  "^": { name: "top end", path: END, angle: 90 },
  ">": { name: "right end", path: END, angle: 180 },
  v: { name: "bottom end", path: END, angle: 270 },
  F: { name: "bend to the right and down", path: "" },
  7: { name: "bend to the left and down", path: "" },
  L: { name: "bend to the right and up", path: "" },
  J: { name: "bend to the left and up", path: "" },
};

/**
 * @param {string} character
 * @param {Cell} cell
 * @param {string} look Further class names.
 */
export function drawPiece(character, { row, column }, look = "") {
  const { path, angle = 0 } = PIECES[character];
  const transform = `translate(${column + 0.5} ${row + 0.5})rotate(${angle})`;
  return svg("path", { class: `${character === "." ? "ripple" : "piece"} ${look}`, d: path, transform });
}

/** @param {number} length */
export function drawShip(length) {
  const characters = length === 1 ? "S" : `<${"M".repeat(length - 2)}>`;
  return picture({ high: 1, wide: length }, ...[...characters].map((it, column) => drawPiece(it, { row: 0, column })));
}

/** @param {string} shape Its rows, as in `*./**`. Its cells stand apart, to be counted. */
export function drawBentShip(shape) {
  const rows = shape.split("/");
  const pieces = rows.flatMap((marks, row) =>
    [...marks].flatMap((it, column) => (it === "." ? [] : drawPiece("M", { row, column }))),
  );
  return picture({ high: rows.length, wide: rows[0].length }, ...pieces);
}
