/**
 * Marking by pointer. A mouse marks as it is pressed and dragged. A finger marks with a tap, or by
 * resting and then dragging, so that a swipe still scrolls and a pinch still zooms.
 */

import { isSame } from "../board/cells.js";
import { BLANK, SHIP, WATER } from "./marks.js";

/** @import {Grid} from "../board/grid.js" */
/** @import {Cell} from "../types.js" */
/** @import {Marks} from "./marks.js" */

/**
 * @typedef {object} Stroke
 * @property {number} pointer
 * @property {number} x Where the pointer came down.
 * @property {number} y
 * @property {Cell} first
 * @property {Cell} last
 * @property {string} found What the first cell held.
 * @property {string} mark
 * @property {boolean} isPainting
 * @property {boolean} hasChanged
 */

const HOLD_MILLISECONDS = 250;
/** A finger that has moved further than this is scrolling. */
const TAP_PIXELS = 10;

export class Strokes {
  /** @type {?Stroke} */
  #stroke = null;

  /**
   * @param {Grid} grid
   * @param {Marks} marks
   * @param {() => string} brush What a plain click marks.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(grid, marks, brush, changed, signal) {
    this.grid = grid;
    this.marks = marks;
    this.brush = brush;
    this.changed = changed;
    const keepFromScrolling = (/** @type {Event} */ event) => this.#stroke?.isPainting && event.preventDefault();
    grid.water.addEventListener("touchmove", keepFromScrolling, { passive: false });
    grid.water.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointerdown", (event) => this.#press(event), { signal });
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#lift(event), { signal });
    addEventListener("pointercancel", () => (this.#stroke = null), { signal });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // A second finger makes it a pinch.
    if (!event.isPrimary && this.#stroke?.hasChanged) {
      this.marks.travel(-1);
      this.changed();
    }
    this.#stroke = null;
    const isOnBoard = event.target instanceof Node && this.grid.water.contains(event.target);
    const cell = this.grid.under(event);
    if (!event.isPrimary || !isOnBoard || !cell || event.button === 1) return;
    const other = this.brush() === SHIP ? WATER : SHIP;
    const wanted = event.button === 2 ? other : this.brush();
    const found = this.marks.at(cell);
    const stroke = {
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      first: cell,
      last: cell,
      found,
      mark: found === wanted && !this.marks.isGiven(cell) ? BLANK : wanted,
      isPainting: false,
      hasChanged: false,
    };
    this.#stroke = stroke;
    if (event.pointerType !== "touch") this.#begin(stroke);
    else setTimeout(() => this.#stroke === stroke && this.#begin(stroke), HOLD_MILLISECONDS);
  }

  /** @param {Stroke} stroke */
  #begin(stroke) {
    stroke.isPainting = true;
    this.#apply(stroke, [[stroke.first, stroke.mark]]);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    // It is the pointer that must move, and not the board under it.
    const hasMoved = Math.hypot(event.clientX - stroke.x, event.clientY - stroke.y) > TAP_PIXELS;
    const cell = this.grid.under(event);
    if (!stroke.isPainting && hasMoved) this.#stroke = null;
    else if (stroke.isPainting && hasMoved && cell && !isSame(cell, stroke.last)) this.#dragTo(stroke, cell);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (this.#stroke?.pointer === event.pointerId && !this.#stroke.isPainting) this.#begin(this.#stroke);
    this.#stroke = null;
  }

  /**
   * A drag fills only blanks, and erases only the kind of mark that it started on.
   * @param {Stroke} stroke
   * @param {Cell} cell
   */
  #dragTo(stroke, cell) {
    const replaced = stroke.mark === BLANK ? stroke.found : BLANK;
    const crossed = cellsAfter(stroke.last, cell).filter((it) => this.marks.at(it) === replaced);
    /** @type {[Cell, string][]} */
    const changes = crossed.map((it) => [it, stroke.mark]);
    if (stroke.found !== replaced) changes.push([stroke.first, stroke.found]);
    stroke.last = cell;
    this.#apply(stroke, changes);
  }

  /**
   * @param {Stroke} stroke
   * @param {[Cell, string][]} changes
   */
  #apply(stroke, changes) {
    if (!this.marks.set(changes, { extendsLast: stroke.hasChanged })) return;
    stroke.hasChanged = true;
    this.changed();
  }
}

/**
 * The cells on the way, which a quick drag skips.
 * @param {Cell} from
 * @param {Cell} to
 */
function cellsAfter(from, to) {
  const down = to.row - from.row;
  const right = to.column - from.column;
  const steps = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length: steps }, (_, step) => ({
    row: from.row + Math.round((down * (step + 1)) / steps),
    column: from.column + Math.round((right * (step + 1)) / steps),
  }));
}
