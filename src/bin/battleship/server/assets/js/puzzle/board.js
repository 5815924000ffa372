/** The puzzle's grid, with its labels and counts. */

import { isSame } from "../board/cells.js";
import { Grid } from "../board/grid.js";
import { fill, html, svg } from "../dom.js";
import { STEPS, drawMark } from "./hulls.js";
import { BLANK, SHIP, WATER } from "./marks.js";
import { PIECES } from "./pieces.js";
import { Strokes } from "./strokes.js";

/** @import {CellPair, CheckAnswer} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Frame} from "./frames.js" */
/** @import {Marks} from "./marks.js" */

/** @type {Record<string, string>} */
const KEYS = { s: SHIP, w: WATER, backspace: BLANK, delete: BLANK };

/** @type {(pairs: CellPair[], cell: Cell) => boolean} */
const isAmong = (pairs, { row, column }) => pairs.some((pair) => pair[0] === row && pair[1] === column);

/**
 * A line just inside the edge of a place of any shape.
 * @param {CellPair[]} place
 */
function outline(place) {
  // Places that overlap are told apart by their insets.
  const inset = 0.06 + 0.05 * ((place[0][0] + place[0][1]) % 3);
  const edges = place.flatMap(([row, column]) =>
    STEPS.flatMap(([down, right]) => {
      /** @type {(along: number, out: number) => boolean} */
      const has = (along, out) =>
        isAmong(place, { row: row + out * down + along * right, column: column + out * right + along * down });
      if (has(0, 1)) return [];
      const ends = [-1, 1].map((along) => {
        const reach = along * (0.5 + (!has(along, 0) ? -inset : has(along, 1) ? inset : 0));
        const out = 0.5 - inset;
        return `${column + 0.5 + out * right + reach * down} ${row + 0.5 + out * down + reach * right}`;
      });
      return [`M${ends[0]}L${ends[1]}`];
    }),
  );
  return svg("path", { class: "place", d: edges.join("") });
}

export class PuzzleBoard {
  /**
   * @param {Marks} marks
   * @param {() => string} brush What a plain click marks.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(marks, brush, changed, signal) {
    this.marks = marks;
    this.changed = changed;
    const { rows, columns } = marks.puzzle;
    /** @type {(counts: (?number)[], axis: keyof Cell) => HTMLElement[]} */
    const buttons = (counts, axis) =>
      counts.map((count, index) =>
        html("button", { type: "button", onclick: () => this.#fillLine(axis, index, count) }, String(count ?? "?")),
      );
    /** @type {(counts: (?number)[], letter: string) => HTMLElement[]} */
    const labels = (counts, letter) =>
      counts.map((_, index) => html("span", {}, html("i", {}, letter), `${index + 1}`));
    this.counts = { row: buttons(rows, "row"), column: buttons(columns, "column") };
    this.grid = new Grid("Puzzle", labels(rows, "r"), labels(columns, "c"));
    this.grid.element.append(
      html("div", { class: "row-counts" }, ...this.counts.row),
      html("div", { class: "column-counts" }, ...this.counts.column),
    );
    this.strokes = new Strokes(this.grid, marks, brush, changed, signal);
    this.grid.onKey = (key, cell) => {
      const mark = key === "enter" ? brush() : KEYS[key];
      if (mark && marks.set([[cell, marks.at(cell) === mark ? BLANK : mark]])) changed();
      return Boolean(mark);
    };
  }

  /**
   * @param {?CheckAnswer} progress The server's word on these very marks, if it has come.
   * @param {?Frame} frame The part of a hint that is on show.
   */
  draw(progress, frame) {
    const inked = this.marks.rows.map((row) => (progress?.solved ? row.replaceAll(BLANK, WATER) : row));
    const pencilled = inked.map((row) => [...row]);
    for (const { row, column, value } of frame?.pencil ?? []) pencilled[row][column] = value === "ship" ? SHIP : WATER;
    const rows = pencilled.map((row) => row.join(""));
    const mayBend = this.marks.puzzle.bent_ships.length > 0;
    const shapes = this.grid.all().flatMap((cell) => {
      const mark = rows[cell.row][cell.column];
      const isReason = isAmong(frame?.cells ?? [], cell);
      const states = {
        given: this.marks.isGiven(cell),
        pencil: mark !== inked[cell.row][cell.column],
        reason: isReason,
        decided: Boolean(frame?.decides.some((it) => isSame(it, cell))),
        clash: isAmong(progress?.clashes ?? [], cell) || (isReason && Boolean(frame?.isMistake)),
      };
      const names = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
      const shaped = mark === SHIP && !states.pencil ? (progress?.grid[cell.row][cell.column] ?? mark) : mark;
      const element = this.grid.at(cell);
      element.className = [...names, mark === WATER && !states.pencil ? "wet" : ""].join(" ");
      element.ariaLabel = [`Row ${cell.row + 1}`, `column ${cell.column + 1}`, PIECES[shaped].name, ...names].join(
        ", ",
      );
      const centre = { x: cell.column + 0.5, y: cell.row + 0.5 };
      const alarm = states.clash && svg("text", { class: mark === WATER ? "alarm wet" : "alarm", ...centre }, "!");
      return [!(alarm && mark === WATER) && drawMark(rows, cell, names.join(" "), mayBend), alarm];
    });
    fill(this.grid.drawing, ...shapes);
    fill(this.grid.overlay, ...(frame?.places ?? []).map(outline));
    this.grid.element.classList.toggle("contradiction", Boolean(frame?.isContradiction || frame?.isMistake));
    this.#drawCounts("row", this.marks.puzzle.rows, frame);
    this.#drawCounts("column", this.marks.puzzle.columns, frame);
  }

  /**
   * @param {keyof Cell} axis
   * @param {(?number)[]} counts
   * @param {?Frame} frame
   */
  #drawCounts(axis, counts, frame) {
    this.counts[axis].forEach((element, index) => {
      const state = lineState(
        this.#line(axis, index).map((cell) => this.marks.at(cell)),
        counts[index],
      );
      const isReason = frame?.counts.some((it) => it.line === axis && it.index === index);
      element.className = `count ${state} ${isReason ? "reason" : ""}`;
      element.ariaLabel = `Fill ${axis} ${index + 1}: count ${element.textContent}, ${state}`;
    });
  }

  /**
   * @param {keyof Cell} axis
   * @param {number} index
   * @returns {Cell[]}
   */
  #line(axis, index) {
    const length = axis === "row" ? this.grid.width : this.grid.height;
    return Array.from({ length }, (_, at) =>
      axis === "row" ? { row: index, column: at } : { row: at, column: index },
    );
  }

  /**
   * Fills the blanks with ships if the count needs every one of them, and otherwise with water.
   * @param {keyof Cell} axis
   * @param {number} index
   * @param {?number} count
   */
  #fillLine(axis, index, count) {
    const cells = this.#line(axis, index);
    const mark = cells.filter((cell) => this.marks.at(cell) !== WATER).length === count ? SHIP : WATER;
    const blanks = cells.filter((cell) => this.marks.at(cell) === BLANK);
    if (this.marks.set(blanks.map((cell) => [cell, mark]))) this.changed();
  }
}

/**
 * Worked out here, so that it is right while the server is away.
 * @param {string[]} marks
 * @param {?number} count
 */
function lineState(marks, count) {
  const room = marks.filter((mark) => mark !== WATER);
  const ship = room.filter((mark) => mark !== BLANK);
  if (count === null) return "open";
  if (ship.length > count || room.length < count) return "broken";
  return ship.length === count ? "met" : "open";
}
