/** Where two searches part, and in what. */

/** @import {Foresight} from "./foresight.js" */
/** @import {Replay, Step, TreeNode} from "./replay.js" */
/** @typedef {{replay: Replay, foresight: Foresight}} Search */

/**
 * The steps at which a search chooses, each with a name that is the same in any search that chooses alike.
 * @param {Replay} replay
 */
function choices({ steps, recording: { variables, values } }) {
  /** @param {Step} step */
  const nameOf = ({ event, node }) => {
    if (event?.event === "start") return event.values.map((it) => values[it].name).join();
    if (event?.event !== "assign" && event?.event !== "move") return "";
    return `${node.depth} ${variables[event.variable].name} = ${values[event.value].name}`;
  };
  return steps.map((step, at) => ({ at, name: nameOf(step) })).filter((it) => it.name);
}

/**
 * For each search, the step of its first choice that the other doesn't make. There is none if they choose alike.
 * @param {Replay[]} replays
 */
export function firstDifference(replays) {
  const [ours, theirs] = replays.map(choices);
  const length = Math.max(ours.length, theirs.length);
  const index = [...Array(length).keys()].find((it) => ours[it]?.name !== theirs[it]?.name);
  if (index === undefined) return null;
  return [ours, theirs].map((own, side) => own[index]?.at ?? replays[side].steps.length - 1);
}

/**
 * What the two order differently, at the nodes that both come to.
 * @param {Search[]} searches
 * @returns {Set<"variable" | "value">}
 */
export function differentOrders(searches) {
  /** @type {Set<"variable" | "value">} */
  const found = new Set();
  /** @param {TreeNode[]} nodes The same node in each tree. */
  const compare = (nodes) => {
    const [ours, theirs] = searches.map(({ replay: { recording }, foresight }, side) =>
      nodes[side].children.map((node) => ({
        node,
        variable: recording.variables[node.variable].name,
        value: recording.values[node.value].name,
        isRuledOut: foresight.has(node),
      })),
    );
    if (ours.length === 0 || theirs.length === 0) return;
    if (ours[0].variable !== theirs[0].variable) return void found.add("variable");
    const [ourOpen, theirOpen] = [ours, theirs].map((children) => children.filter((it) => !it.isRuledOut));
    if (ourOpen.some((it, at) => theirOpen[at] && theirOpen[at].value !== it.value)) found.add("value");
    for (const { node, value } of ours) {
      const twin = theirs.find((it) => it.value === value);
      if (twin) compare([node, twin.node]);
    }
  };
  compare(searches.map((it) => it.replay.nodes[0]));
  return found;
}
