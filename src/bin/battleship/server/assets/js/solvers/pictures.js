/** The board and the domains at one step. A cell is one unit of each picture. */

import { html, svg } from "../dom.js";
import { drawPiece } from "../puzzle/pieces.js";

/** @import {CellPair, PuzzleClues} from "../protocol.js" */
/** @import {Replay, Step} from "./replay.js" */
/** @typedef {{variable: number, values: number[], look: string}} Removal */

const MAX_BOARDS = 6;

/**
 * The values that `step` prunes or rejects.
 * @param {Replay} replay
 * @param {Step} step
 * @returns {?Removal}
 */
function removal({ recording }, { event }) {
  if (event?.event !== "prune" && event?.event !== "reject") return null;
  const { variable } = recording.arcs[event.arc];
  if (event.event === "reject") return { variable, values: [event.value], look: "pruned" };
  return { variable, values: event.values, look: event.propagated ? "propagated" : "pruned" };
}

/**
 * @param {CellPair[]} cells In a line.
 * @param {string} look
 * @param {number} inset
 */
function capsule(cells, look, inset) {
  const [top, left] = cells[0];
  const [bottom, right] = cells[cells.length - 1];
  const width = right - left + 1 - 2 * inset;
  const height = bottom - top + 1 - 2 * inset;
  return svg("rect", { class: look, x: left + inset, y: top + inset, width, height, rx: 0.5 - inset });
}

/** @type {(cell: CellPair, look: string) => SVGElement} */
const square = ([y, x], look) => svg("rect", { class: look, x, y, width: 1, height: 1 });

/** @type {(cell: CellPair, text: unknown, look: string) => SVGElement} */
const label = ([row, column], text, look) => svg("text", { class: look, x: column + 0.5, y: row + 0.5 }, String(text));

/** @param {PuzzleClues} puzzle */
function gridLines({ rows, columns }) {
  const across = [...rows, 0].map((_, y) => `M0 ${y}H${columns.length}`);
  const down = [...columns, 0].map((_, x) => `M${x} 0V${rows.length}`);
  return svg("path", { class: "lines", d: [...across, ...down].join("") });
}

/**
 * @param {PuzzleClues} puzzle
 * @param {Replay} replay
 * @param {Step} step
 * @param {boolean} isByCell Whether the variables are the cells, in reading order.
 */
export function drawBoard(puzzle, replay, step, isByCell) {
  const { values, arcs } = replay.recording;
  const height = puzzle.rows.length;
  const width = puzzle.columns.length;
  const { event } = step;
  const arc = event && "arc" in event ? arcs[event.arc] : null;
  const removed = removal(replay, step);
  /** @type {(variable: number) => CellPair} */
  const cellOf = (variable) => [Math.floor(variable / width), variable % width];

  const cause = isByCell && arc?.other != null ? [cellOf(arc.other)] : [];
  const placed = new Set(step.assignment.filter((value) => value !== null));
  const newest = event?.event === "assign" || event?.event === "move" ? event.value : null;
  const blamed = arc?.other == null ? null : step.assignment[arc.other];
  const lookOf = (/** @type {number} */ value) => (value === newest ? "newest" : value === blamed ? "blamed" : "");
  const ships = (/** @type {Iterable<number>} */ all) => [...all].filter((value) => values[value].cells.length > 0);
  const sizes = step.domains.map((domain, variable) => {
    const value = step.assignment[variable];
    const [row, column] = cellOf(variable);
    if (value !== null) return values[value].cells.length === 0 && drawPiece(".", { row, column });
    if (puzzle.hints[row][column] !== "0") return false;
    return label(cellOf(variable), domain.length, `size ${removed?.variable === variable ? removed.look : ""}`);
  });
  const covered = step.assignment.flatMap((value) => (value === null ? [] : values[value].cells));
  /** @type {(at: CellPair, count: ?number, axis: 0 | 1) => SVGElement} Local search shows which counts are off. */
  const total = (at, count, axis) => {
    const isOff = count !== null && covered.filter((cell) => cell[axis] === at[axis]).length !== count;
    return label(at, count ?? "?", isOff && event && "conflicts" in event ? "pruned" : "");
  };
  return svg(
    "svg",
    {
      class: "search-board",
      viewBox: `-0.7 -0.7 ${width + 1.6} ${height + 1.6}`,
      role: "img",
      "aria-label": "The board",
    },
    ...[...(arc?.cells ?? []), ...cause].map((cell) => square(cell, "clue")),
    gridLines(puzzle),
    ...puzzle.rows.flatMap((count, row) => [label([row, -0.85], row + 1, "index"), total([row, width], count, 0)]),
    ...puzzle.columns.flatMap((count, at) => [label([-0.85, at], at + 1, "index"), total([height, at], count, 1)]),
    ...ships(placed).map((value) => capsule(values[value].cells, `placed ${lookOf(value)}`, 0.08)),
    ...puzzle.hints.flatMap((line, row) => [...line].map((it, column) => drawPiece(it, { row, column }, "given"))),
    ...(isByCell ? sizes : []),
    ...ships(removed?.values ?? []).map((value) => capsule(values[value].cells, `outline ${removed?.look}`, 0.2)),
  );
}

/** @param {CellPair[]} cells A ship, drawn on its first cell as a dot or an arrow along it. */
function arrow(cells) {
  const [y, x] = cells[0];
  if (cells.length === 1) return `M${x + 0.2} ${y + 0.5}a.3 .3 0 1 0 .6 0a.3 .3 0 1 0 -.6 0`;
  return cells[1][0] === y ? `M${x + 0.4} ${y}l.6 .33l-.6 .33z` : `M${x} ${y + 0.4}l.33 .6l.33 -.6z`;
}

/**
 * The variable that a step is about, or else the first that is unassigned.
 * @param {Replay} replay
 * @param {Step} step
 */
function subject({ recording }, { event, assignment }) {
  if (event && "variable" in event) return event.variable;
  return event && "arc" in event ? recording.arcs[event.arc].variable : Math.max(0, assignment.indexOf(null));
}

/**
 * A small board for each ship, with the places that it has left. Of many ships, only the one in question gets a board.
 * @param {PuzzleClues} puzzle
 * @param {Replay} replay
 * @param {Step} step
 */
export function drawShipDomains(puzzle, replay, step) {
  const { values, variables } = replay.recording;
  const removed = removal(replay, step);
  /** @type {(all: number[], look: string) => SVGElement} */
  const arrows = (all, look) => svg("path", { class: look, d: all.map((it) => arrow(values[it].cells)).join("") });
  const change = (/** @type {number} */ variable) => (removed?.variable === variable ? removed : null);
  const lookOf = (/** @type {number} */ variable) =>
    step.domains[variable].length === 0 ? "wiped" : (change(variable)?.look ?? "");
  const caption = (/** @type {number} */ variable) => [
    `${variables[variable].name} `,
    html("b", {}, step.assignment[variable] === null ? String(step.domains[variable].length) : "set"),
  ];
  /** @param {number} variable */
  const figure = (variable) => {
    const value = step.assignment[variable];
    const latest = change(variable);
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${puzzle.columns.length} ${puzzle.rows.length}`, "aria-hidden": "true" },
      gridLines(puzzle),
      arrows(variables[variable].domain, "gone"),
      value === null ? arrows(step.domains[variable], "left") : capsule(values[value].cells, "placed", 0.08),
      latest && arrows(latest.values, latest.look),
    );
    return html("figure", { class: lookOf(variable) }, picture, html("figcaption", {}, ...caption(variable)));
  };
  const all = [...variables.keys()];
  if (all.length <= MAX_BOARDS) return html("div", { class: "boards" }, ...all.map(figure));
  const sizes = all.map((variable) => html("li", { class: lookOf(variable) }, ...caption(variable)));
  return html("div", { class: "focus" }, figure(subject(replay, step)), html("ul", {}, ...sizes));
}

/**
 * The values of the cell in question.
 * @param {Replay} replay
 * @param {Step} step
 */
export function drawCellDomain(replay, step) {
  const { values, variables } = replay.recording;
  const variable = subject(replay, step);
  const removed = removal(replay, step);
  const { name, domain } = variables[variable] ?? { name: "", domain: [] };
  const lookOf = (/** @type {number} */ value) =>
    removed?.values.includes(value) ? removed.look : step.domains[variable].includes(value) ? "" : "gone";
  const items = domain.map((value) => html("li", { class: lookOf(value) }, values[value].name));
  const note = html("p", { class: "note" }, `Each cell of the board shows how many values it has left. For ${name}:`);
  return html("div", { class: "values" }, note, html("ul", {}, ...items));
}
