/** The buttons that turn what happened at a cell into a line of a position. */

import { html } from "../dom.js";
import { ask, button, field } from "../widgets.js";
import { capitalised } from "../words.js";

/** @import {RuleSet} from "../protocol.js" */

/**
 * @param {RuleSet} rules
 * @param {() => string} cell The one that is chosen, as the server names it.
 * @param {(line: string) => Promise<void>} enter
 * @param {AbortSignal} signal
 */
export function resultButtons(rules, cell, enter, signal) {
  /** @type {(label: string, verb: string, type?: string) => HTMLElement} */
  const result = (label, verb, type = "") => button(label, () => enter(`${verb} ${cell()} ${type}`.trim()));
  const hits = rules.names_hits
    ? rules.ships.map(({ name }) => result(capitalised(name), "hit", name))
    : [result("Hit", "hit")];
  const scan = () => {
    const inputs = rules.ships.map(() => html("input", { type: "number", min: 0, max: 99, value: 0, required: true }));
    const fields = rules.ships.map(({ plural }, kind) => field(capitalised(plural), inputs[kind]));
    const counts = () => rules.ships.map(({ letter }, kind) => `${letter}=${inputs[kind].value}`).join(" ");
    ask(
      "The cells that the scan found",
      html("div", { class: "row" }, ...fields),
      "Enter",
      () => enter(`sonar ${cell()} ${counts()}`),
      signal,
    );
  };
  const sunk = () => {
    const withType = (/** @type {string} */ name) => () => enter(`sunk ${cell()} ${name}`);
    return rules.ships.map(({ name }) => button(`Sunk: ${name}`, withType(name)));
  };
  return {
    common: [
      result("Miss", "miss"),
      ...hits,
      rules.announces_sinking && result("Sunk", "sunk"),
      rules.barrels[1] > 0 && result("Barrel", "barrel"),
      rules.scans > 0 && button("Scan…", scan),
    ],
    rare: [
      ...(rules.names_sinkings && !rules.apart ? sunk() : []),
      rules.moves + rules.scans > 0 && button("They moved or scanned", () => enter("special")),
    ],
  };
}
