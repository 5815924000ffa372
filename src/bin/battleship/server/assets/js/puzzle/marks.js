/** A player's marks on a puzzle, with undo and redo. They are saved at once, and shared between tabs. */

import { load, store } from "./saves.js";

/** @import {PuzzleClues} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Save} from "./saves.js" */

export const [BLANK, WATER, SHIP] = ["0", ".", "*"];
/** The cells of all the states that undo keeps: 300 states of a 10x10 board. */
const MAX_UNDO_CELLS = 30_000;

export class Marks {
  /** @type {Save} */
  #save;

  /** @param {PuzzleClues} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.width = puzzle.columns.length;
    this.#save = { puzzle: puzzle.puzzle, states: [], at: 0 };
    this.reload();
  }

  /** Takes up what another tab has done, or that the marks were dropped. */
  reload() {
    const { puzzle, hints } = this.puzzle;
    this.#save = { grade: this.#save.grade, ...(load(puzzle) ?? { puzzle, states: [hints.join("")], at: 0 }) };
  }

  get rows() {
    return this.puzzle.hints.map((_, row) => this.state.slice(row * this.width, (row + 1) * this.width));
  }

  get state() {
    return this.#save.states[this.#save.at];
  }

  /** Whether the marks come from Solve, with no Clear since. */
  get isAssisted() {
    return this.#save.assisted?.[this.#save.at] ?? false;
  }

  /** @param {Cell} cell */
  at({ row, column }) {
    return this.state[row * this.width + column];
  }

  /** @param {Cell} cell */
  isGiven({ row, column }) {
    return this.puzzle.hints[row][column] !== BLANK;
  }

  /**
   * Returns whether anything changed.
   * @param {[Cell, string][]} changes
   * @param {{extendsLast?: boolean, isAssisted?: boolean}} options The first undoes this with the change before it.
   */
  set(changes, { extendsLast = false, isAssisted } = {}) {
    this.reload();
    const cells = [...this.state];
    for (const [cell, mark] of changes) if (!this.isGiven(cell)) cells[cell.row * this.width + cell.column] = mark;
    if (cells.join("") === this.state) return false;
    const { states, at, assisted = states.map(() => false) } = this.#save;
    const end = at + (extendsLast ? 0 : 1);
    const start = Math.max(0, end - Math.ceil(MAX_UNDO_CELLS / cells.length));
    this.#change({
      states: [...states.slice(start, end), cells.join("")],
      assisted: [...assisted.slice(start, end), isAssisted ?? this.isAssisted],
      at: end - start,
    });
    return true;
  }

  /** @param {-1 | 1} step Back to undo, or forward to redo. */
  canTravel(step) {
    return this.#save.states[this.#save.at + step] !== undefined;
  }

  /** @param {-1 | 1} step */
  travel(step) {
    this.reload();
    if (this.canTravel(step)) this.#change({ at: this.#save.at + step });
  }

  /** @param {Pick<Save, "grade" | "isFinished">} notes For the list of puzzles in progress. */
  note(notes) {
    this.reload();
    const noted = { ...this.#save, ...notes };
    const isNew = JSON.stringify(noted) !== JSON.stringify(this.#save);
    this.#save = noted;
    if (isNew && noted.states.length > 1) store(noted);
  }

  /** @param {Partial<Save>} change */
  #change(change) {
    this.#save = { ...this.#save, ...change, time: Date.now(), size: `${this.puzzle.rows.length}×${this.width}` };
    store(this.#save);
  }
}
