/** A player's marks on a puzzle, with undo and redo, kept across reloads. */

import { recall, remember } from "../storage.js";

/** @import {PuzzleClues} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @typedef {{puzzle: string, states: string[], at: number}} Saved Each state has a character for each cell. */

export const [BLANK, WATER, SHIP] = ["0", ".", "*"];
const MAX_PUZZLES = 12;
const MAX_STATES = 300;

/** The puzzles in progress, latest first. */
export function recent() {
  return recall("puzzles", /** @type {Saved[]} */ ([]));
}

export class Marks {
  #saved;

  /** @param {PuzzleClues} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.width = puzzle.columns.length;
    this.#saved = recent().find((it) => it.puzzle === puzzle.puzzle) ?? {
      puzzle: puzzle.puzzle,
      states: [puzzle.hints.join("")],
      at: 0,
    };
    this.#save();
  }

  get rows() {
    return this.puzzle.hints.map((_, row) => this.#state.slice(row * this.width, (row + 1) * this.width));
  }

  get #state() {
    return this.#saved.states[this.#saved.at];
  }

  /** @param {Cell} cell */
  at({ row, column }) {
    return this.#state[row * this.width + column];
  }

  /** @param {Cell} cell */
  isGiven({ row, column }) {
    return this.puzzle.hints[row][column] !== BLANK;
  }

  /**
   * Returns whether anything changed.
   * @param {[Cell, string][]} changes
   * @param {boolean} extendsLast Whether this is undone together with the change before it.
   */
  set(changes, extendsLast = false) {
    const cells = [...this.#state];
    for (const [cell, mark] of changes) if (!this.isGiven(cell)) cells[cell.row * this.width + cell.column] = mark;
    if (cells.join("") === this.#state) return false;
    const earlier = this.#saved.states.slice(0, this.#saved.at + (extendsLast ? 0 : 1)).slice(1 - MAX_STATES);
    Object.assign(this.#saved, { states: [...earlier, cells.join("")], at: earlier.length });
    this.#save();
    return true;
  }

  /** @param {-1 | 1} step Back to undo, or forward to redo. */
  canTravel(step) {
    return this.#saved.states[this.#saved.at + step] !== undefined;
  }

  /** @param {-1 | 1} step */
  travel(step) {
    if (this.canTravel(step)) this.#saved.at += step;
    this.#save();
  }

  #save() {
    remember(
      "puzzles",
      [this.#saved, ...recent().filter((it) => it.puzzle !== this.puzzle.puzzle)].slice(0, MAX_PUZZLES),
    );
  }
}
