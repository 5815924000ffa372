/** One ocean on the screen. */

import { fill, html, svg } from "../dom.js";
import { percent, wholePercent } from "../words.js";
import { cellName, cellsAt, classOf, readCell, rowLetter } from "./cells.js";
import { Grid } from "./grid.js";
import { drawHull } from "./hull.js";
import { diamond, hitMark, mark } from "./marks.js";
import { firstColumn, shown } from "./numbering.js";

/** @import {HeatMap, Hull, OceanSnapshot, RuleSet} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @typedef {{name: string, isDamaged: boolean, isSunk: boolean}} Part */

/** @type {Record<string, string>} */
const MARK_NAMES = { x: "miss", h: "hit", s: "sunk", b: "exploded barrel" };

export class Ocean {
  /**
   * @param {RuleSet} rules
   * @param {"own" | "other"} side
   * @param {string} title
   */
  constructor(rules, side, title) {
    /** @type {(length: number, text: (index: number) => string) => HTMLElement[]} */
    const labels = (length, text) =>
      Array.from({ length }, (_, index) => html("span", { "aria-hidden": "true" }, text(index)));
    this.rules = rules;
    this.grid = new Grid(
      title,
      labels(rules.height, rowLetter),
      labels(rules.width, (column) => String(column + firstColumn())),
    );
    this.element = html("section", { class: `ocean ${side}` }, html("h2", {}, title), this.grid.element);
  }

  /**
   * @param {OceanSnapshot} snapshot
   * @param {{heat?: ?HeatMap, lifted?: ?Hull}} extras
   */
  draw(snapshot, { heat, lifted } = {}) {
    /** @type {Map<string, Part>} */
    const parts = new Map();
    const hulls = (snapshot.ships ?? []).map((ship) => {
      const shipClass = classOf(this.rules, ship.letter);
      const cells = cellsAt(shipClass, ship.pose);
      const isSunk = ship.damaged.length > 0 && ship.damaged.every(Boolean);
      cells.forEach((cell, index) =>
        parts.set(cellName(cell), { name: shipClass.name, isDamaged: ship.damaged[index], isSunk }),
      );
      return drawHull(cells, ship.letter, ship === lifted ? "lifted" : isSunk ? "sunk" : "");
    });
    fill(
      this.grid.drawing,
      ...snapshot.scans.map((scan) => diamond(this.grid.all(), readCell(scan.centre), this.rules.scan_reach, false)),
      ...(snapshot.ships ? hulls : this.#wrecks(snapshot).map((cells) => drawHull(cells, "", "sunk"))),
      ...(snapshot.barrels ?? []).map((name) => mark("barrel", readCell(name))),
      ...this.grid.all().map((cell) => sign(snapshot, cell, parts.get(cellName(cell)))),
      ...snapshot.volley.map((name) => mark("latest", readCell(name))),
    );
    const hottest = Math.max(1e-9, ...(heat?.chances.flat() ?? []));
    for (const cell of this.grid.all()) {
      const element = this.grid.at(cell);
      const part = parts.get(cellName(cell));
      const chance = heat?.chances[cell.row][cell.column] ?? 0;
      const isBare = !part && snapshot.marks[cell.row][cell.column] === ".";
      element.style.setProperty("--heat", String((chance / hottest) ** 1.5));
      const number = chance >= 0.005 ? String(wholePercent(chance)) : "";
      element.textContent = isBare ? number : "";
      // A cell's own text would lie under the ship or the mark. In the corner, it leaves their letter in view.
      if (number && !isBare)
        this.grid.drawing.append(svg("text", { class: "chance", x: cell.column + 0.98, y: cell.row + 0.82 }, number));
      element.ariaLabel = [...this.#describe(snapshot, cell, part), chance > 0 && percent(chance)]
        .filter(Boolean)
        .join(", ");
    }
  }

  /**
   * The sunk ships, as far as the attacker knows their cells.
   * @param {OceanSnapshot} snapshot
   */
  #wrecks(snapshot) {
    if (snapshot.wrecks.length > 0) return snapshot.wrecks.map((names) => names.map(readCell));
    const left = this.grid.all().filter(({ row, column }) => snapshot.marks[row][column] === "s");
    /** @type {(a: Cell, b: Cell) => boolean} */
    const joins = (a, b) =>
      Math.abs(a.row - b.row) + Math.abs(a.column - b.column) === 1 &&
      snapshot.letters[a.row][a.column] === snapshot.letters[b.row][b.column];
    return left.reduce((wrecks, cell) => {
      const wreck = wrecks.find((cells) => cells.some((other) => joins(cell, other)));
      if (wreck) wreck.push(cell);
      return wreck ? wrecks : [...wrecks, [cell]];
    }, /** @type {Cell[][]} */ ([]));
  }

  /**
   * @param {OceanSnapshot} snapshot
   * @param {Cell} cell
   * @param {Part | undefined} part
   */
  #describe(snapshot, cell, part) {
    const name = cellName(cell);
    const letter = snapshot.letters[cell.row][cell.column];
    const shot = MARK_NAMES[snapshot.marks[cell.row][cell.column]];
    const contents = part
      ? [part.name, part.isSunk ? "sunk" : part.isDamaged && "damaged"]
      : [
          shot ?? (snapshot.barrels?.includes(name) ? "barrel" : snapshot.ships ? "water" : "not shot"),
          letter !== "." && classOf(this.rules, letter).name,
        ];
    return [shown(name), ...contents, snapshot.volley.includes(name) && "latest shot"];
  }
}

/**
 * @param {OceanSnapshot} snapshot
 * @param {Cell} cell
 * @param {Part | undefined} part
 */
function sign(snapshot, cell, part) {
  const shot = snapshot.marks[cell.row][cell.column];
  if (part?.isSunk || (!snapshot.ships && shot === "s")) return mark("cross wreck", cell);
  if (part?.isDamaged) return hitMark(cell, ".");
  // Where the ships show, a hit on open water is one that a ship has moved away from.
  if (shot === "h" || shot === "s")
    return snapshot.ships ? mark("hit stale", cell) : hitMark(cell, snapshot.letters[cell.row][cell.column]);
  return shot === "." ? null : mark(shot === "b" ? "barrel blown" : "miss", cell);
}
