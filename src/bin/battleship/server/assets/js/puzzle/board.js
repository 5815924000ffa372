/** The puzzle's grid: drawing it, and marking it by click, drag and key. */

import { Grid } from "../board/grid.js";
import { fill, html, svg } from "../dom.js";
import { BLANK, SHIP, WATER } from "./marks.js";
import { PIECES, drawPiece } from "./pieces.js";

/** @import {CellPair, CheckAnswer, HintAnswer} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Marks} from "./marks.js" */

/** @type {Record<string, string>} */
const KEYS = { s: SHIP, w: WATER, backspace: BLANK, delete: BLANK };

/** @type {(pairs: (?CellPair | undefined)[], cell: Cell) => boolean} */
const isAmong = (pairs, { row, column }) => pairs.some((pair) => pair?.[0] === row && pair[1] === column);

export class PuzzleBoard {
  /** @type {?{mark: string, last: Cell, hasChanged: boolean}} */
  #stroke = null;

  /**
   * @param {Marks} marks
   * @param {() => string} brush What a plain click marks.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(marks, brush, changed, signal) {
    this.marks = marks;
    this.changed = changed;
    /** @type {(counts: (?number)[], axis: keyof Cell) => HTMLElement[]} */
    const buttons = (counts, axis) =>
      counts.map((count, index) =>
        html("button", { type: "button", onclick: () => this.#fillLine(axis, index, count) }, String(count ?? "?")),
      );
    this.counts = { rows: buttons(marks.puzzle.rows, "row"), columns: buttons(marks.puzzle.columns, "column") };
    this.grid = new Grid("Puzzle", this.counts.rows, this.counts.columns);
    this.grid.water.addEventListener("contextmenu", (event) => event.preventDefault());
    this.grid.water.addEventListener("pointerdown", (event) => {
      const cell = this.grid.under(event);
      const other = brush() === SHIP ? WATER : SHIP;
      if (!cell) return;
      this.#stroke = { mark: this.#toggled(cell, event.button === 2 ? other : brush()), last: cell, hasChanged: false };
      this.#paintTo(cell);
    });
    addEventListener("pointermove", (event) => this.#paintTo(this.grid.under(event)), { signal });
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (this.#stroke = null), { signal });
    this.grid.onKey = (key, cell) => {
      const mark = key === "enter" ? brush() : KEYS[key];
      if (mark && marks.set([[cell, this.#toggled(cell, mark)]])) changed();
      return Boolean(mark);
    };
  }

  /**
   * @param {?CheckAnswer} progress The server's latest word, which may be a mark or two behind.
   * @param {?HintAnswer} hint
   */
  draw(progress, hint) {
    const decided = (hint?.step?.decides ?? []).map(({ row, column }) => /** @type {CellPair} */ ([row, column]));
    const shapes = this.grid.all().flatMap((cell) => {
      const mark = this.marks.at(cell);
      const drawn = progress?.grid[cell.row][cell.column] ?? BLANK;
      const isShaped = mark === SHIP ? ![BLANK, WATER].includes(drawn) : mark === BLANK && progress?.solved;
      const character = isShaped ? drawn : mark;
      const states = {
        given: this.marks.isGiven(cell),
        reason: isAmong(hint?.step?.because ?? [], cell),
        decided: isAmong(decided, cell),
        clash: character !== BLANK && isAmong([...(progress?.clashes ?? []), hint?.mistake?.cell], cell),
      };
      const names = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
      const element = this.grid.at(cell);
      element.className = [
        ...names,
        character === WATER ? "wet" : "",
        states.clash && character === WATER ? "decided" : "",
      ].join(" ");
      element.ariaLabel = [`Row ${cell.row + 1}`, `column ${cell.column + 1}`, PIECES[character].name, ...names].join(
        ", ",
      );
      const alarm =
        states.clash &&
        character !== WATER &&
        svg("text", { class: "alarm", x: cell.column + 0.5, y: cell.row + 0.5 }, "!");
      return [drawPiece(character, cell, names.join(" ")), alarm];
    });
    fill(this.grid.drawing, ...shapes);
    for (const lines of /** @type {const} */ (["rows", "columns"])) {
      this.counts[lines].forEach((count, index) => {
        const state = progress?.[lines][index] ?? "open";
        count.className = `count ${state}`;
        count.ariaLabel = `Fill ${lines.slice(0, -1)} ${index + 1}: count ${count.textContent}, ${state}`;
      });
    }
  }

  /**
   * @param {Cell} cell
   * @param {string} mark
   */
  #toggled(cell, mark) {
    return this.marks.at(cell) === mark && !this.marks.isGiven(cell) ? BLANK : mark;
  }

  /** @param {?Cell} cell A quick drag skips cells, so those between are painted too. */
  #paintTo(cell) {
    if (!this.#stroke || !cell) return;
    const { mark, last, hasChanged } = this.#stroke;
    const down = cell.row - last.row;
    const right = cell.column - last.column;
    const steps = Math.max(1, Math.abs(down), Math.abs(right));
    const path = Array.from({ length: steps }, (_, step) => ({
      row: last.row + Math.round((down * (step + 1)) / steps),
      column: last.column + Math.round((right * (step + 1)) / steps),
    }));
    this.#stroke.last = cell;
    if (
      !this.marks.set(
        path.map((it) => [it, mark]),
        hasChanged,
      )
    )
      return;
    this.#stroke.hasChanged = true;
    this.changed();
  }

  /**
   * Fills the blanks with ships if the count needs every one of them, and otherwise with water.
   * @param {keyof Cell} axis
   * @param {number} index
   * @param {?number} count
   */
  #fillLine(axis, index, count) {
    const cells = this.grid.all().filter((cell) => cell[axis] === index);
    const mark = cells.filter((cell) => this.marks.at(cell) !== WATER).length === count ? SHIP : WATER;
    if (this.marks.set(cells.filter((cell) => this.marks.at(cell) === BLANK).map((cell) => [cell, mark])))
      this.changed();
  }
}
