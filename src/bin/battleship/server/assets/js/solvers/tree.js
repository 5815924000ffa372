/** The search tree so far, or for min-conflicts its conflicts so far. */

import { svg } from "../dom.js";

/** @import {Foresight} from "./foresight.js" */
/** @import {Replay, TreeNode} from "./replay.js" */

const WIDTH = 420;
const HEIGHT = 170;
const MARGIN = 12;
const MAX_RADIUS = 6;
const MIN_RADIUS = 1.5;
/** A small tree isn't stretched further than this between leaves, so that it looks small. */
const MAX_SPACING = 26;
/** The plot of conflicts starts this wide, and then widens with the search. */
const MIN_STEPS = 40;

/** @type {(label: string, ...shapes: (SVGElement | false)[]) => SVGElement} */
const frame = (label, ...shapes) =>
  svg("svg", { class: "tree", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...shapes);

/**
 * Lays out the whole tree once, so that nothing moves as it grows. Returns what draws it at a step.
 * @param {Replay} replay
 * @param {Foresight} foresight
 */
export function treeDrawer(replay, foresight) {
  const leaves = replay.nodes.filter((node) => node.children.length === 0);
  const spacing = Math.min(MAX_SPACING, (WIDTH - 2 * MARGIN) / leaves.length);
  const rise = (HEIGHT - 2 * MARGIN) / Math.max(1, ...replay.nodes.map((node) => node.depth));
  const radius = Math.max(MIN_RADIUS, Math.min(MAX_RADIUS, spacing / 2.2, rise / 2.2));
  const xs = new Map(leaves.map((leaf, index) => [leaf, WIDTH / 2 + (index - (leaves.length - 1) / 2) * spacing]));
  const x = (/** @type {TreeNode} */ node) => xs.get(node) ?? 0;
  for (const node of replay.nodes.toReversed()) {
    const { children } = node;
    if (children.length > 0) xs.set(node, (x(children[0]) + x(children[children.length - 1])) / 2);
  }
  const point = (/** @type {TreeNode} */ node) => `${x(node)} ${MARGIN + node.depth * rise}`;
  /** @type {(nodes: TreeNode[], look: string) => SVGElement[]} */
  const branches = (nodes, look) => [
    svg("path", { class: `edge ${look}`, d: nodes.map((it) => `M${point(it.parent ?? it)}L${point(it)}`).join("") }),
    svg("path", {
      class: `node ${look}`,
      "stroke-width": 2 * radius,
      d: nodes.map((it) => `M${point(it)}h0`).join(""),
    }),
  ];
  return (/** @type {number} */ at) => {
    const made = replay.nodes.filter((node) => node.openedAt <= at);
    const ordinary = made.filter((node) => !foresight.has(node));
    const { node } = replay.steps[at];
    return frame(
      `The search tree: ${made.length - 1} nodes, ${made.length - ordinary.length} of which the other search avoids`,
      ...branches(
        made.filter((it) => foresight.has(it)),
        "foreseen",
      ),
      ...branches(
        ordinary.filter((it) => it.closedAt <= at),
        "closed",
      ),
      ...branches(
        ordinary.filter((it) => it.closedAt > at),
        "standing",
      ),
      svg("circle", { class: "here", cx: x(node), cy: MARGIN + node.depth * rise, r: radius + 3 }),
    );
  };
}

/** @param {Replay} replay */
export function conflictsDrawer(replay) {
  const conflicts = replay.steps.map(({ event }) => (event && "conflicts" in event ? event.conflicts : null));
  const most = Math.max(1, ...conflicts.map((it) => it ?? 0));
  const left = 2.5 * MARGIN;
  const y = (/** @type {number} */ count) => HEIGHT - MARGIN - (count / most) * (HEIGHT - 2 * MARGIN);
  return (/** @type {number} */ at) => {
    const span = Math.max(MIN_STEPS, at);
    const x = (/** @type {number} */ step) => left + (step / span) * (WIDTH - MARGIN - left);
    const points = conflicts.slice(0, at + 1).flatMap((it, index) => (it === null ? [] : [`${x(index)},${y(it)}`]));
    return frame(
      "Conflicts against steps",
      svg("path", { class: "edge closed", d: `M${left} ${y(most)}V${y(0)}H${WIDTH - MARGIN}` }),
      ...[0, most].map((count) => svg("text", { x: left / 2, y: y(count) }, String(count))),
      svg("text", { x: WIDTH - 5 * MARGIN, y: MARGIN }, `${span} steps`),
      svg("polyline", { class: "edge standing", points: points.join(" ") }),
    );
  };
}
