/** The signs on an ocean. Each has a shape of its own, so that none depends on its colour. */

import { svg } from "../dom.js";

/** @import {Cell} from "../types.js" */

/**
 * @param {number} points
 * @param {number} inner The radius between the points.
 */
function star(points, inner) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const radius = index % 2 ? inner : 0.44;
    const angle = (index * Math.PI) / points;
    return `${radius * Math.sin(angle)} ${radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}

const CROSS = "M-.13 -.13L.13 .13M.13 -.13L-.13 .13";
const RETICLE = "M.34 0A.34 .34 0 1 1 .34 -.001M-.52 0H-.2M.52 0H.2M0 -.52V-.2M0 .52V.2";
const SHAPES = {
  miss: "M.14 0A.14 .14 0 1 1 .14 -.001Z",
  hit: star(9, 0.33),
  "hit stale": star(9, 0.33),
  cross: CROSS,
  "cross wreck": "M-.24 -.24L.24 .24M.24 -.24L-.24 .24",
  barrel: "M-.2 -.3H.2Q.33 0 .2 .3H-.2Q-.33 0 -.2 -.3ZM-.25 -.11H.25M-.25 .11H.25",
  "barrel blown": star(6, 0.17),
  latest: "M-.5 -.2V-.5H-.2M.2 -.5H.5V-.2M.5 .2V.5H.2M-.2 .5H-.5V.2",
  reticle: RETICLE,
  "reticle marked": RETICLE,
  cursor: "M-.5 -.5H.5V.5H-.5Z",
  best: "M.46 0A.46 .46 0 1 1 .46 -.001Z",
};

/**
 * @param {keyof typeof SHAPES} name
 * @param {Cell} cell
 */
export function mark(name, { row, column }) {
  return svg("path", { class: name, d: SHAPES[name], transform: `translate(${column + 0.5} ${row + 0.5})` });
}

/**
 * @param {Cell} cell
 * @param {string} letter The type's, or `.` if that is unknown.
 */
export function hitMark(cell, letter) {
  const label = svg("text", { class: "hit-letter", x: cell.column + 0.5, y: cell.row + 0.5 }, letter.toUpperCase());
  return svg("g", {}, mark("hit", cell), letter === "." ? mark("cross", cell) : label);
}

/**
 * The outline of the cells that a scan covers.
 * @param {Cell[]} board
 * @param {Cell} centre
 * @param {number} reach
 * @param {boolean} isPreview
 */
export function diamond(board, centre, reach, isPreview) {
  const cells = board.filter((it) => Math.abs(it.row - centre.row) + Math.abs(it.column - centre.column) <= reach);
  return svg(
    "g",
    {},
    isPreview && svg("path", { class: "swept", d: cells.map((it) => `M${it.column} ${it.row}h1v1h-1z`).join("") }),
    border(cells, isPreview ? "diamond preview" : "diamond"),
  );
}

/**
 * The line around some cells.
 * @param {Cell[]} cells
 * @param {string} look
 */
export function border(cells, look) {
  const edges = cells.flatMap(({ row, column }) => [
    `M${column} ${row}h1`,
    `M${column} ${row + 1}h1`,
    `M${column} ${row}v1`,
    `M${column + 1} ${row}v1`,
  ]);
  const outer = edges.filter((edge) => edges.indexOf(edge) === edges.lastIndexOf(edge));
  return svg("path", { class: look, d: outer.join("") });
}
