/** Picks ships up, turns them and puts them down, by mouse, touch or keyboard. The server says where they may lie. */

import { fill } from "../dom.js";
import { cellName, cellsAt, classOf, extent, isSame, turnOf } from "./cells.js";
import { clamp } from "./grid.js";
import { drawHull } from "./hull.js";
import { mark } from "./marks.js";

/** @import {Hull, IllegalPoses, ShipDesign} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Ocean} from "./ocean.js" */
/**
 * @typedef {object} Owner
 * @property {() => Hull[]} ships Those that may be picked up.
 * @property {(ship: Hull) => Promise<IllegalPoses>} illegalPoses
 * @property {(ship: Hull, pose: string, byKey: boolean) => void} drop Called only with a legal pose.
 * @property {() => void} changed
 *
 * @typedef {object} Held
 * @property {Hull} ship
 * @property {ShipDesign} shipClass
 * @property {number} turn
 * @property {number} grip The index of the hull's cell that is held.
 * @property {?Cell} cell Where that is.
 * @property {Promise<IllegalPoses>} asked
 * @property {IllegalPoses} [illegalPoses]
 */

export class Hand {
  /** @type {?Held} */
  held = null;
  /** A press that ends on the cell where it began turns the ship. */
  #press = /** @type {?{hasMoved: boolean}} */ (null);
  /** Whether the ship follows the mouse with no button down. */
  #isCarried = false;

  /**
   * @param {Ocean} ocean
   * @param {Owner} owner
   * @param {AbortSignal} signal
   */
  constructor(ocean, owner, signal) {
    this.grid = ocean.grid;
    this.rules = ocean.rules;
    this.owner = owner;
    this.grid.water.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#up(event), { signal });
    addEventListener("pointercancel", () => (this.#press = null), { signal });
    addEventListener("keydown", (event) => this.#keyAnywhere(event), { signal });
    this.grid.onCursor = (cell) => this.#carryTo(cell);
    this.grid.onKey = (key, cell) => this.#key(key, cell);
  }

  /** Where the held ship would land. It is kept on the board. */
  get pose() {
    if (!this.held?.cell) return null;
    const { shipClass, turn, grip, cell } = this.held;
    const { orientation, cells } = shipClass.turns[turn];
    const { high, wide } = extent(cellsAt(shipClass, `A0${orientation}`));
    const row = clamp(cell.row - cells[grip][0], this.rules.height - high);
    return cellName({ row, column: clamp(cell.column - cells[grip][1], this.rules.width - wide) }) + orientation;
  }

  /** Why it can't land there. */
  get whyIllegal() {
    return this.held?.illegalPoses?.[this.pose ?? ""];
  }

  /**
   * Takes a ship that isn't on the board.
   * @param {Hull} ship
   * @param {boolean} byKey
   */
  take(ship, byKey) {
    this.#lift(ship, byKey ? this.grid.cursor : null);
    this.#isCarried = true;
    this.#press = byKey ? null : { hasMoved: true };
    if (byKey) this.grid.focus();
  }

  rotate() {
    if (!this.held) return;
    if (this.#press) this.#press.hasMoved = true;
    this.held.turn = (this.held.turn + 1) % this.held.shipClass.turns.length;
    this.show();
  }

  release() {
    this.held = null;
    this.#press = null;
    this.show();
  }

  show() {
    const ghost = this.#ghost();
    const grips = new Set([...ghost, ...this.owner.ships().flatMap((ship) => this.#cellsOf(ship))].map(cellName));
    for (const cell of this.grid.all()) this.grid.at(cell).classList.toggle("grabbable", grips.has(cellName(cell)));
    const hull =
      ghost.length > 0 && drawHull(ghost, this.held?.ship.letter, this.whyIllegal ? "ghost illegal" : "ghost");
    fill(this.grid.overlay, hull, ...(this.whyIllegal ? ghost.map((cell) => mark("cross", cell)) : []));
    this.owner.changed();
  }

  #ghost() {
    return this.held && this.pose ? cellsAt(this.held.shipClass, this.pose) : [];
  }

  /** @param {Hull} ship */
  #cellsOf(ship) {
    return ship.pose ? cellsAt(classOf(this.rules, ship.letter), ship.pose) : [];
  }

  /**
   * @param {Hull} ship
   * @param {?Cell} cell
   */
  #lift(ship, cell) {
    const shipClass = classOf(this.rules, ship.letter);
    const grip = Math.max(
      0,
      this.#cellsOf(ship).findIndex((it) => isSame(it, cell)),
    );
    /** @type {Held} */
    const held = {
      ship,
      shipClass,
      turn: turnOf(shipClass, ship.pose),
      grip,
      cell,
      asked: this.owner.illegalPoses(ship),
    };
    this.held = held;
    void held.asked.then((illegalPoses) => {
      held.illegalPoses = illegalPoses;
      this.show();
    });
    this.show();
  }

  /**
   * Grips whatever ship is at `cell`, and returns whether there is one.
   * @param {Cell} cell
   */
  #grab(cell) {
    const grip = this.#ghost().findIndex((it) => isSame(it, cell));
    const ship = this.owner
      .ships()
      .find((ship) => ship !== this.held?.ship && this.#cellsOf(ship).some((it) => isSame(it, cell)));
    if (this.held && grip >= 0) Object.assign(this.held, { grip, cell });
    else if (ship) this.#lift(ship, cell);
    return grip >= 0 || Boolean(ship);
  }

  /** @param {Cell} cell */
  #carryTo(cell) {
    if (!this.held || isSame(this.held.cell, cell)) return;
    this.held.cell = cell;
    if (this.#press) this.#press.hasMoved = true;
    this.show();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const cell = this.grid.under(event);
    if (!cell || event.button !== 0) return;
    this.#press = { hasMoved: Boolean(this.held && this.#isCarried) || !this.#grab(cell) };
    this.#carryTo(cell);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const cell = this.grid.under(event);
    if (cell && (this.#press || this.#isCarried)) this.#carryTo(cell);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#press = null;
    if (!press || (this.#isCarried && !this.grid.under(event))) return;
    if (!press.hasMoved) this.rotate();
    this.#isCarried = false;
    void this.#settle(false);
  }

  /**
   * @param {string} key
   * @param {Cell} cell
   */
  #key(key, cell) {
    const wasHeld = Boolean(this.held);
    if (key === "escape" && wasHeld) this.release();
    else if (!["enter", "r"].includes(key) || !(wasHeld || this.#grab(cell))) return false;
    if (key === "r") this.rotate();
    if (key === (wasHeld ? "enter" : "r")) void this.#settle(key === "enter");
    return true;
  }

  /** @param {KeyboardEvent} event A ship that was taken with the mouse leaves the focus off the board. */
  #keyAnywhere(event) {
    const isOthers =
      event.defaultPrevented || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement;
    if (!this.held || isOthers) return;
    if (event.key === "Escape") this.release();
    if (event.key.toLowerCase() === "r") this.rotate();
  }

  /**
   * A ship that can't lie where it is let go stays in the hand, showing why.
   * @param {boolean} byKey
   */
  async #settle(byKey) {
    const held = this.held;
    const pose = this.pose;
    if (!held || !pose) return;
    const illegalPoses = held.illegalPoses ?? (await held.asked);
    if (this.held === held && !illegalPoses[pose]) this.owner.drop(held.ship, pose, byKey);
  }
}
