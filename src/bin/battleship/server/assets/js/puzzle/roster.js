/** The fleet, with each ship struck off once it is found. */

import { html } from "../dom.js";
import { drawBentShip, drawShip } from "./pieces.js";

/** @import {CheckAnswer, PuzzleClues, ShipsLeft} from "../protocol.js" */

/** @param {{name: string, drawing: SVGElement, wanted: number, found: number, isReason: boolean}} ships */
function row({ name, drawing, wanted, found, isReason }) {
  const [look, sign] = found > wanted ? ["broken", " too many"] : found === wanted ? ["met", " ✓"] : ["", ""];
  const words = html("span", {}, `${found} of ${wanted}${sign}`);
  const attributes = { class: `${look} ${isReason ? "reason" : ""}`, "aria-label": `${name}: ${words.textContent}` };
  return wanted + found > 0 && html("li", attributes, drawing, words);
}

/**
 * @param {PuzzleClues} puzzle
 * @param {CheckAnswer | undefined} progress
 * @param {ShipsLeft[]} reasons Those that a hint speaks of.
 */
export function rosterRows(puzzle, progress, reasons) {
  const bent = puzzle.bent_ships.map(({ shape, count }, index) => ({
    name: `Shape ${shape}`,
    drawing: drawBentShip(shape),
    wanted: count,
    found: progress?.bent_ships[index] ?? 0,
    isReason: reasons.some((it) => it.shape === shape),
  }));
  const straight = puzzle.fleet.map((wanted, index) => ({
    name: `Length ${index + 1}`,
    drawing: drawShip(index + 1),
    wanted,
    found: progress?.ships[index] ?? 0,
    isReason: reasons.some((it) => !it.shape && it.length === index + 1),
  }));
  return [...bent, ...straight.reverse()].map(row);
}
