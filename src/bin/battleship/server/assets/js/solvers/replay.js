/** A recorded search as the state after each of its events, so that any step can be shown at once. */

/** @import {SearchEvent, SearchRecording} from "../protocol.js" */

/**
 * An assignment in the search tree, or its root.
 * @typedef {object} TreeNode
 * @property {?TreeNode} parent
 * @property {TreeNode[]} children
 * @property {number} depth
 * @property {number} variable
 * @property {number} value
 * @property {number} openedAt The step that made it.
 * @property {number} closedAt The step that took it back, or `Infinity`.
 * @property {Step[]} prunings Those that followed from it.
 * @property {?Step} wipeOut
 */

/**
 * Steps share whatever an event leaves unchanged.
 * @typedef {object} Step
 * @property {?SearchEvent} event `null` at the start.
 * @property {number[][]} domains
 * @property {(?number)[]} assignment
 * @property {TreeNode} node
 * @property {number} queueEnd How many arcs have ever joined the queue.
 * @property {{nodes: number, backtracks: number, pruned: number, propagated: number}} counters
 */

export class Replay {
  /** @type {number[]} Every arc that joined the queue, in order. */
  #joined = [];

  /** @param {SearchRecording} recording */
  constructor(recording) {
    this.recording = recording;
    /** @type {TreeNode[]} In the order that they were made. */
    this.nodes = [];
    /** @type {Step[]} */
    this.steps = [];
    this.steps.push({
      event: null,
      domains: recording.variables.map((it) => it.domain),
      assignment: recording.variables.map(() => null),
      node: this.#open(null, -1, -1),
      queueEnd: 0,
      counters: { nodes: 0, backtracks: 0, pruned: 0, propagated: 0 },
    });
    for (const event of recording.events) this.steps.push(this.#after(event));
  }

  get last() {
    return this.steps[this.steps.length - 1];
  }

  /** @param {Step} step The arcs that wait after it, next first. */
  queue(step) {
    return this.#joined.slice(step.queueEnd - (step.event?.waiting ?? 0), step.queueEnd);
  }

  /**
   * The nearest step in a direction that `isWanted`, or else the last that way.
   * @param {number} from
   * @param {-1 | 1} direction
   * @param {(event: SearchEvent) => boolean} isWanted
   */
  seek(from, direction, isWanted) {
    let at = from;
    while (this.steps[at + direction]) {
      at += direction;
      const { event } = this.steps[at];
      if (event && isWanted(event)) break;
    }
    return at;
  }

  /** @param {SearchEvent} event */
  #after(event) {
    this.#joined.push(...event.queued);
    const step = { ...this.last, event, queueEnd: this.#joined.length, counters: { ...this.last.counters } };
    switch (event.event) {
      case "assign":
        step.node = this.#open(step.node, event.variable, event.value);
        step.domains = step.domains.with(event.variable, [event.value]);
        step.assignment = step.assignment.with(event.variable, event.value);
        step.counters.nodes++;
        break;
      case "prune": {
        const { variable } = this.recording.arcs[event.arc];
        const left = step.domains[variable].filter((value) => !event.values.includes(value));
        step.domains = step.domains.with(variable, left);
        step.node.prunings.push(step);
        step.counters.pruned += event.values.length;
        if (event.propagated) step.counters.propagated += event.values.length;
        break;
      }
      case "wipe-out":
        step.node.wipeOut = step;
        break;
      case "backtrack": {
        const { domains, assignment, node } = this.steps[step.node.openedAt - 1];
        step.node.closedAt = this.steps.length;
        Object.assign(step, { domains, assignment, node });
        step.counters.backtracks++;
        break;
      }
      case "start":
        step.assignment = event.values;
        break;
      case "move":
        step.assignment = step.assignment.with(event.variable, event.value);
        step.counters.nodes++;
        break;
    }
    return step;
  }

  /**
   * @param {?TreeNode} parent
   * @param {number} variable
   * @param {number} value
   */
  #open(parent, variable, value) {
    /** @type {TreeNode} */
    const node = {
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      variable,
      value,
      openedAt: this.steps.length,
      closedAt: Infinity,
      prunings: [],
      wipeOut: null,
    };
    parent?.children.push(node);
    this.nodes.push(node);
    return node;
  }
}
