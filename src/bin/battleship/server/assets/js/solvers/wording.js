/** What the screen says of a step, and of two whole searches. */

import { counted } from "../words.js";
import { differentOrders } from "./differences.js";

/** @import {Foresight, Ruling} from "./foresight.js" */
/** @import {Replay, Step} from "./replay.js" */
/** @typedef {{name: string, replay: Replay, foresight: Foresight}} Side */

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @param {Replay} replay */
const unitOf = ({ recording }) => (recording.events[0]?.event === "start" ? "moves" : "nodes");

/**
 * @param {Replay} replay
 * @param {Step} step
 * @returns {[string, string]} What happened, and why.
 */
export function describeStep({ recording }, { event, domains }) {
  const variable = (/** @type {number} */ index) => recording.variables[index].name;
  const value = (/** @type {number} */ index) => recording.values[index].name;
  const subject = (/** @type {number} */ arc) => variable(recording.arcs[arc].variable);
  const reason = (/** @type {number} */ arc) => `Constraint: ${recording.arcs[arc].reason}.`;
  switch (event?.event) {
    case "assign":
      return [`Assign ${variable(event.variable)} = ${value(event.value)}`, "A new node of the search tree."];
    case "reject":
      return [
        `Reject ${subject(event.arc)} = ${value(event.value)}`,
        `${reason(event.arc)} It could no longer be met.`,
      ];
    case "revise":
      return [`Revise ${subject(event.arc)}`, reason(event.arc)];
    case "prune": {
      const left = domains[recording.arcs[event.arc].variable].length;
      const only = event.propagated ? " Only propagation finds this: forward checking doesn't look here." : "";
      const what = `Prune ${counted(event.values.length, "value")} of ${subject(event.arc)}, leaving ${left}`;
      return [what, reason(event.arc) + only];
    }
    case "wipe-out":
      return [`Dead end: ${variable(event.variable)} has no value left`, "Its domain is wiped out."];
    case "backtrack":
      return [`Take back ${variable(event.variable)}`, "Whatever was pruned since it was assigned comes back."];
    case "solution":
      return ["Solved", "Every variable has a value, and every constraint holds."];
    case "start":
      return ["Place every ship at random", `${counted(event.conflicts, "conflict")}.`];
    case "move":
      return [`Move ${variable(event.variable)} to ${value(event.value)}`, `${counted(event.conflicts, "conflict")}.`];
    case "restart":
      return ["Restart", "It has made too many moves without a solution."];
    default:
      return ["Ready", "Each variable starts with the values that the clues allow it on its own."];
  }
}

/**
 * @param {Side} other
 * @param {Ruling} ruling How it ruled out the assignments on show.
 */
export function describeForesight({ name, replay }, { step: { event, node }, pruned }) {
  const { variables, arcs } = replay.recording;
  const when = node.parent ? `on assigning ${variables[node.variable].name}` : "before any assignment";
  if (event?.event !== "prune") return `${name} never comes here: it saw a dead end ${when}.`;
  return `${name} never comes here: it pruned ${pruned} ${when} (${arcs[event.arc].reason}).`;
}

/** @param {Replay} replay What to say at its last step, if that step doesn't say it all. */
export function describeEnding(replay) {
  const { recording, last } = replay;
  if (recording.ending === "unsolvable") return "No solution: every possibility is ruled out.";
  if (recording.ending === "solved") return "";
  const nodes = figure(last.counters.nodes);
  return `Stopped here, unfinished, after ${nodes} ${unitOf(replay)}: the rest of this search is too long to show.`;
}

/** @param {Side[]} sides */
export function describeBoth(sides) {
  const cut = sides.filter((side) => side.replay.recording.ending === "cut");
  if (cut.length > 0) {
    const which = cut.length > 1 ? "Both searches are" : `${cut[0].name} is`;
    return `${which} too long to show in full, so the totals can't be compared. Try a smaller puzzle for that.`;
  }
  const nodes = (/** @type {Side} */ side) => side.replay.last.counters.nodes;
  const unit = (/** @type {Side} */ side) => unitOf(side.replay);
  const work = (/** @type {Side} */ side) =>
    `${side.name}: ${figure(nodes(side))} ${unit(side)}, ${figure(side.replay.last.event?.checks ?? 0)} checks.`;
  const sentences = sides.map(work);
  const [more, fewer] = sides.toSorted((a, b) => nodes(b) - nodes(a));
  const foreseen = [...more.foresight.values()];
  if (foreseen.length > 0) {
    const isByPropagation = foreseen.some(({ step: { event } }) => event?.event !== "prune" || event.propagated);
    const follows =
      isByPropagation && fewer.replay.last.counters.propagated > 0 && more.replay.last.counters.propagated === 0;
    const how = follows ? "by following each pruning to its consequences" : "by pruning";
    sentences.push(`${fewer.name} rules out the ${counted(foreseen.length, "gold node")} beforehand, ${how}.`);
  }
  const orders = [...differentOrders(sides)].sort().reverse();
  const what = orders.join(" or ");
  if (what) sentences.push(`In places ${foreseen.length > 0 ? "they also" : "the two"} take a different ${what} next.`);
  return sentences.join(" ");
}
