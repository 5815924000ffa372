/** One ocean on the screen. */

import { fill, html } from "../dom.js";
import { percent } from "../words.js";
import { cellName, cellsAt, classOf, readCell, rowLetter } from "./cells.js";
import { Grid } from "./grid.js";
import { drawHull } from "./hull.js";
import { diamond, hitMark, mark } from "./marks.js";

/** @import {Cell, Heat, Hull, Rules, Sea} from "../types.js" */
/** @typedef {{name: string, isDamaged: boolean, isSunk: boolean}} Part */

/** @type {Record<string, string>} */
const MARK_NAMES = { x: "miss", h: "hit", s: "sunk", b: "exploded barrel" };

export class Ocean {
  /**
   * @param {Rules} rules
   * @param {"own" | "other"} side
   * @param {string} title
   */
  constructor(rules, side, title) {
    /** @type {(length: number, text: (index: number) => string) => HTMLElement[]} */
    const labels = (length, text) =>
      Array.from({ length }, (_, index) => html("span", { "aria-hidden": "true" }, text(index)));
    this.rules = rules;
    this.grid = new Grid(title, labels(rules.height, rowLetter), labels(rules.width, String));
    this.element = html("section", { class: `sea ${side}` }, html("h2", {}, title), this.grid.element);
  }

  /**
   * @param {Sea} sea
   * @param {{heat?: ?Heat, lifted?: ?Hull}} extras
   */
  draw(sea, { heat, lifted } = {}) {
    /** @type {Map<string, Part>} */
    const parts = new Map();
    const hulls = (sea.ships ?? []).map((ship) => {
      const shipClass = classOf(this.rules, ship.letter);
      const [cells, isSunk] = [cellsAt(shipClass, ship.pose), ship.damaged.length > 0 && ship.damaged.every(Boolean)];
      cells.forEach((cell, index) =>
        parts.set(cellName(cell), { name: shipClass.name, isDamaged: ship.damaged[index], isSunk }),
      );
      return drawHull(cells, ship.letter, ship === lifted ? "lifted" : isSunk ? "sunk" : "");
    });
    fill(
      this.grid.drawing,
      ...sea.scans.map((scan) => diamond(this.grid.all(), readCell(scan.centre), this.rules.scan_reach, false)),
      ...(sea.ships ? hulls : this.#wrecks(sea).map((cells) => drawHull(cells, "", "sunk"))),
      ...(sea.barrels ?? []).map((name) => mark("barrel", readCell(name))),
      ...this.grid.all().map((cell) => sign(sea, cell, parts.get(cellName(cell)))),
      sea.latest && mark("latest", readCell(sea.latest)),
    );
    const hottest = Math.max(1e-9, ...(heat?.chances.flat() ?? []));
    for (const cell of this.grid.all()) {
      const [element, part] = [this.grid.at(cell), parts.get(cellName(cell))];
      const chance = heat?.chances[cell.row][cell.column] ?? 0;
      const isBare = !part && sea.marks[cell.row][cell.column] === ".";
      element.style.setProperty("--heat", String((chance / hottest) ** 1.5));
      element.textContent = chance >= 0.005 && isBare ? String(Math.round(chance * 100)) : "";
      element.ariaLabel = [...this.#describe(sea, cell, part), chance > 0 && percent(chance)]
        .filter(Boolean)
        .join(", ");
    }
  }

  /**
   * The sunk ships, as far as the attacker knows their cells.
   * @param {Sea} sea
   */
  #wrecks(sea) {
    if (sea.wrecks.length > 0) return sea.wrecks.map((names) => names.map(readCell));
    const left = this.grid.all().filter(({ row, column }) => sea.marks[row][column] === "s");
    /** @type {(a: Cell, b: Cell) => boolean} */
    const joins = (a, b) =>
      Math.abs(a.row - b.row) + Math.abs(a.column - b.column) === 1 &&
      sea.letters[a.row][a.column] === sea.letters[b.row][b.column];
    return left.reduce((wrecks, cell) => {
      const wreck = wrecks.find((cells) => cells.some((other) => joins(cell, other)));
      if (wreck) wreck.push(cell);
      return wreck ? wrecks : [...wrecks, [cell]];
    }, /** @type {Cell[][]} */ ([]));
  }

  /**
   * @param {Sea} sea
   * @param {Cell} cell
   * @param {Part | undefined} part
   */
  #describe(sea, cell, part) {
    const [name, letter] = [cellName(cell), sea.letters[cell.row][cell.column]];
    const shot = MARK_NAMES[sea.marks[cell.row][cell.column]];
    const contents = part
      ? [part.name, part.isSunk ? "sunk" : part.isDamaged && "damaged"]
      : [
          shot ?? (sea.barrels?.includes(name) ? "barrel" : sea.ships ? "water" : "not shot"),
          letter !== "." && classOf(this.rules, letter).name,
        ];
    return [name, ...contents, sea.latest === name && "latest shot"];
  }
}

/**
 * @param {Sea} sea
 * @param {Cell} cell
 * @param {Part | undefined} part
 */
function sign(sea, cell, part) {
  const shot = sea.marks[cell.row][cell.column];
  if (part?.isSunk || (!sea.ships && shot === "s")) return mark("cross wreck", cell);
  if (part?.isDamaged) return hitMark(cell, ".");
  // Where the ships show, a hit on open water is one that a ship has moved away from.
  if (shot === "h" || shot === "s")
    return sea.ships ? mark("hit stale", cell) : hitMark(cell, sea.letters[cell.row][cell.column]);
  return shot === "." ? null : mark(shot === "b" ? "barrel blown" : "miss", cell);
}
