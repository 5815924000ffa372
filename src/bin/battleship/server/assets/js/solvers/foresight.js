/**
 * Which assignments of one search the other search had already ruled out.
 *
 * Take the assignments that stand at a node. If the other search, at a node that has only some of them, pruned one
 * of the rest or emptied a domain, it knew sooner that they lead nowhere. That holds whatever order the two take their
 * variables in.
 */

/** @import {Replay, Step, TreeNode} from "./replay.js" */

/** @typedef {{step: Step, pruned?: string}} Ruling The other search's step, and which assignment it pruned, if any. */
/** @typedef {Map<TreeNode, Ruling>} Foresight */

/** @type {(replay: Replay, variable: number, value: number) => string} */
const nameOf = ({ recording }, variable, value) =>
  `${recording.variables[variable].name} = ${recording.values[value].name}`;

/**
 * @param {Replay} ours
 * @param {Replay} theirs
 * @returns {Foresight}
 */
export function foresight(ours, theirs) {
  const prunedAt = new Map(theirs.nodes.map((node) => [node, prunedBy(theirs, node)]));
  /** @type {(node: TreeNode, standing: Set<string>) => Ruling | undefined} */
  const ruledOut = (node, standing) => {
    for (const name of standing) {
      const step = prunedAt.get(node)?.get(name);
      if (step) return { step, pruned: name };
    }
    if (node.wipeOut && node.depth < standing.size) return { step: node.wipeOut };
    const shared = node.children.find((it) => standing.has(nameOf(theirs, it.variable, it.value)));
    return shared && ruledOut(shared, standing);
  };
  /** @type {Foresight} */
  const found = new Map();
  for (const node of ours.nodes.slice(1)) {
    const standing = new Set();
    for (let it = node; it.parent; it = it.parent) standing.add(nameOf(ours, it.variable, it.value));
    const ruling = ruledOut(theirs.nodes[0], standing);
    if (ruling) found.set(node, ruling);
  }
  return found;
}

/**
 * The step that pruned each value at `node`, by the value's name.
 * @param {Replay} replay
 * @param {TreeNode} node
 */
function prunedBy(replay, node) {
  /** @type {Map<string, Step>} */
  const steps = new Map();
  for (const step of node.prunings) {
    if (step.event?.event !== "prune") continue;
    const { variable } = replay.recording.arcs[step.event.arc];
    for (const value of step.event.values) steps.set(nameOf(replay, variable, value), step);
  }
  return steps;
}
