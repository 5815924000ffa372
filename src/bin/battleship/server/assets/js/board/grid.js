/** A grid of cells for pointer, keyboard and screen reader alike, with a drawing laid over it. */

import { html, svg } from "../dom.js";

/** @import {Cell} from "../types.js" */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

export class Grid {
  /** The one cell that Tab reaches. */
  cursor = { row: 0, column: 0 };
  /** @type {(cell: Cell) => void} Called when the keyboard moves the cursor. */
  onCursor = () => {};
  /** @type {(key: string, cell: Cell) => boolean} Returns whether it used the key, which is in lower case. */
  onKey = () => false;

  /**
   * @param {string} label
   * @param {HTMLElement[]} down A label for each row.
   * @param {HTMLElement[]} across A label for each column.
   */
  constructor(label, down, across) {
    this.height = down.length;
    this.width = across.length;
    this.cells = down.map((_, row) =>
      across.map((_, column) =>
        html("div", { role: "gridcell", tabindex: -1, onfocus: () => this.#point({ row, column }) }),
      ),
    );
    this.at(this.cursor).tabIndex = 0;
    this.drawing = svg("g");
    this.overlay = svg("g");
    this.water = html(
      "div",
      { class: "water", role: "grid", "aria-label": label, onkeydown: (event) => this.#press(event) },
      ...this.cells.map((cells) => html("div", { role: "row" }, ...cells)),
      svg("svg", { viewBox: `0 0 ${this.width} ${this.height}`, "aria-hidden": "true" }, this.drawing, this.overlay),
    );
    const margins = [html("div", { class: "across" }, ...across), html("div", { class: "down" }, ...down)];
    this.element = html("div", { class: "board" }, this.water, ...margins);
  }

  /** @param {Cell} cell */
  at({ row, column }) {
    return this.cells[row][column];
  }

  /** @returns {Cell[]} */
  all() {
    return this.cells.flatMap((cells, row) => cells.map((_, column) => ({ row, column })));
  }

  /**
   * @param {MouseEvent} event
   * @returns {?Cell}
   */
  under({ clientX, clientY }) {
    const box = this.water.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * this.height);
    const column = Math.floor(((clientX - box.left) / box.width) * this.width);
    return this.cells[row]?.[column] ? { row, column } : null;
  }

  focus() {
    this.at(this.cursor).focus({ preventScroll: true });
  }

  /**
   * Moves the cursor, and the focus with it if that is on the grid.
   * @param {Cell} cell
   */
  moveTo(cell) {
    this.#point(cell);
    if (this.water.contains(document.activeElement)) this.focus();
  }

  /** @param {Cell} cell */
  #point(cell) {
    this.at(this.cursor).tabIndex = -1;
    this.at((this.cursor = cell)).tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) {
      const row = clamp(this.cursor.row + step[0], this.height - 1);
      this.at({ row, column: clamp(this.cursor.column + step[1], this.width - 1) }).focus();
      this.onCursor(this.cursor);
    }
    if (step || this.onKey(event.key === " " ? "enter" : event.key.toLowerCase(), this.cursor)) event.preventDefault();
  }
}

/**
 * @param {number} value
 * @param {number} most
 */
export function clamp(value, most) {
  return Math.max(0, Math.min(most, value));
}
