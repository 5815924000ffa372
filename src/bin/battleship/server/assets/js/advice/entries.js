/** The buttons that turn what happened at a cell into a line of a position. */

import { shown } from "../board/numbering.js";
import { html } from "../dom.js";
import { ask, button, field } from "../widgets.js";
import { capitalised } from "../words.js";
import { scanCounts } from "./turns.js";

/** @import {RuleSet} from "../protocol.js" */
/**
 * @typedef {object} Desk
 * @property {() => string} cell The one that is chosen, as the server names it.
 * @property {() => string} corrected The entry that is being corrected, if any.
 * @property {(line: string) => void} enter
 */

/**
 * @param {RuleSet} rules
 * @param {Desk} desk
 * @param {AbortSignal} signal
 */
function askForScan(rules, desk, signal) {
  // Advice may come, and choose another cell, while the dialog is open.
  const centre = desk.cell();
  const known = scanCounts(desk.corrected());
  const inputs = rules.ships.map((_, kind) =>
    html("input", { type: "number", min: 0, max: 99, value: known[kind] ?? 0, required: true }),
  );
  const fields = rules.ships.map(({ plural }, kind) => field(capitalised(plural), inputs[kind]));
  const counts = () => rules.ships.map(({ letter }, kind) => `${letter}=${inputs[kind].valueAsNumber}`).join(" ");
  const enter = () => desk.enter(`sonar ${centre} ${counts()}`);
  ask(
    `The cells that the scan at ${shown(centre)} found`,
    html("div", { class: "row" }, ...fields),
    "Enter",
    enter,
    signal,
  );
}

/**
 * Those that need a cell.
 * @param {RuleSet} rules
 * @param {Desk} desk
 * @param {AbortSignal} signal
 */
export function resultButtons(rules, desk, signal) {
  /** @type {(label: string, verb: string, type?: string) => HTMLButtonElement} */
  const result = (label, verb, type = "") => button(label, () => desk.enter(`${verb} ${desk.cell()} ${type}`.trim()));
  const hits = rules.names_hits
    ? rules.ships.map(({ name }) => result(capitalised(name), "hit", name))
    : [result("Hit", "hit")];
  return [
    result("Miss", "miss"),
    ...hits,
    ...(rules.announces_sinking ? [result("Sunk", "sunk")] : []),
    ...(rules.barrels[1] > 0 ? [result("Barrel", "barrel")] : []),
    ...(rules.scans > 0 ? [button("Scan…", () => askForScan(rules, desk, signal))] : []),
  ];
}
