/** One of the two searches: its settings, and everything about its present step. */

import { retry } from "../api.js";
import { fill, html, say } from "../dom.js";
import { select } from "../widgets.js";
import { drawBoard, drawCellDomain, drawShipDomains } from "./pictures.js";
import { Replay } from "./replay.js";
import { conflictsDrawer, treeDrawer } from "./tree.js";
import { describeEnding, describeForesight, describeStep, figure } from "./wording.js";

/** @import {PuzzleClues, WatchRequest} from "../protocol.js" */
/** @import {Step} from "./replay.js" */
/** @import {Side} from "./wording.js" */

/** @type {[string, string][]} */
const METHODS = [
  ["backtracking", "Backtracking"],
  ["forward-checking", "Forward checking"],
  ["ac3", "AC-3"],
  ["min-conflicts", "Min-conflicts"],
];
/** @type {[string, string][]} */
const MODELS = [
  ["ships", "by ship"],
  ["cells", "by cell"],
];
const HEURISTICS = {
  mrv: "The variable with the fewest values left goes first",
  degree: "The variable with the most constraints goes first",
  longest: "The longest ship goes first",
  lcv: "The value that rules out the fewest others goes first",
  symmetry: "Equal ships stay in order",
};
const NOISES = ["0", "0.02", "0.1", "0.3", "0.6"];
const SEEDS = ["0", "1", "2", "3", "4"];
const ARCS_SHOWN = 5;

export class Panel {
  at = 0;
  onShow = () => {};
  /** @type {?{puzzle: PuzzleClues, own: Side, other: Side, drawTree: (at: number) => SVGElement}} */
  #shown = null;
  #what = html("h3");
  #why = html("p");
  #views = html("div", { class: "views" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.#slid() });

  /**
   * @param {string} settings As the property has them.
   * @param {() => unknown} onchange
   */
  constructor(settings, onchange) {
    const [method, ...words] = settings.split("_");
    /** @type {(name: string, otherwise: string) => string} */
    const given = (name, otherwise) => words.find((it) => it.startsWith(name))?.slice(name.length) ?? otherwise;
    this.method = Object.assign(select(METHODS, method), { ariaLabel: "Method" });
    this.model = Object.assign(select(MODELS, given("by-", "ships")), { ariaLabel: "Variables" });
    this.heuristics = Object.keys(HEURISTICS).map((value) =>
      html("input", { type: "checkbox", value, checked: words.length > 0 ? words.includes(value) : value !== "lcv" }),
    );
    const boxes = Object.entries(HEURISTICS).map(([name, title], index) =>
      html("label", { title }, this.heuristics[index], name),
    );
    /** @type {(name: string, values: string[], chosen: string) => HTMLSelectElement} */
    const setting = (name, values, chosen) =>
      Object.assign(
        select(
          values.map((it) => [it, `${name} ${it}`]),
          chosen,
        ),
        { ariaLabel: name },
      );
    this.noise = setting("noise", NOISES, given("noise-", "0.1"));
    this.seed = setting("seed", SEEDS, given("seed-", "0"));
    this.systematic = [this.model, ...boxes];
    this.element = html(
      "section",
      { class: "card search" },
      html("div", { class: "row settings", onchange }, this.method, ...this.systematic, this.noise, this.seed),
      html("div", { class: "caption" }, this.#what, this.#why),
      this.#views,
      this.#slider,
    );
  }

  get name() {
    return this.method.selectedOptions[0].text;
  }

  /** For an address, such as `ac3_by-ships_mrv` or `min-conflicts_noise-0.1_seed-2`. */
  get settings() {
    const words = this.#isLocal
      ? [`noise-${this.noise.value}`, `seed-${this.seed.value}`]
      : [`by-${this.model.value}`, ...this.#heuristicsInUse];
    return [this.method.value, ...words].join("_");
  }

  get #heuristicsInUse() {
    return this.heuristics.flatMap((box) => (box.checked ? [box.value] : []));
  }

  get replay() {
    return this.#shown?.own.replay;
  }

  get #isLocal() {
    return this.method.value === "min-conflicts";
  }

  /**
   * @param {PuzzleClues} puzzle
   * @param {AbortSignal} signal
   */
  async record({ puzzle }, signal) {
    for (const control of this.systematic) control.hidden = this.#isLocal;
    for (const control of [this.noise, this.seed]) control.hidden = !this.#isLocal;
    /** @type {WatchRequest} */
    const body = {
      puzzle,
      method: this.method.value,
      model: this.model.value,
      heuristics: this.#heuristicsInUse.join() || "none",
      noise: Number(this.noise.value),
      seed: Number(this.seed.value),
    };
    return new Replay(await retry("/solvers/watch", { body, signal }));
  }

  /**
   * @param {PuzzleClues} puzzle
   * @param {Side} own
   * @param {Side} other
   */
  start(puzzle, own, other) {
    const drawTree = this.#isLocal ? conflictsDrawer(own.replay) : treeDrawer(own.replay, own.foresight);
    this.#shown = { puzzle, own, other, drawTree };
    this.#slider.max = String(own.replay.steps.length - 1);
    this.show(0);
  }

  /** @param {number} at */
  show(at) {
    if (!this.#shown) return;
    const { puzzle, own, other, drawTree } = this.#shown;
    const step = own.replay.steps[at];
    const [what, why] = describeStep(own.replay, step);
    const foreseen = step.event?.event === "assign" && own.foresight.get(step.node);
    const ending = step === own.replay.last && describeEnding(own.replay);
    const isByCell = this.model.value === "cells" && !this.#isLocal;
    const isPropagated = step.event?.event === "prune" && step.event.propagated;
    this.at = at;
    this.#slider.value = String(at);
    say(this.#what, what);
    say(this.#why, ending || (foreseen ? describeForesight(other, foreseen) : why));
    this.#why.className = ending ? "problem" : foreseen || isPropagated ? "gold" : "";
    const domains = isByCell ? drawCellDomain(own.replay, step) : drawShipDomains(puzzle, own.replay, step);
    fill(
      this.#views,
      drawBoard(puzzle, own.replay, step, isByCell),
      view("domains", isByCell ? "Domains" : "Places left for each ship", domains),
      view("growth", this.#isLocal ? "Conflicts" : "Search tree", drawTree(at)),
      this.#queue(own.replay, step),
      this.#counters(step),
    );
    this.onShow();
  }

  #slid() {
    this.show(Number(this.#slider.value));
  }

  /**
   * @param {Replay} replay
   * @param {Step} step
   */
  #queue(replay, step) {
    if (this.method.value !== "ac3") return view("queue", "Queue", html("p", { class: "note" }, "Only AC-3 has one."));
    const { arcs, variables } = replay.recording;
    const waiting = replay.queue(step).map((index) => arcs[index]);
    const rows = waiting
      .slice(0, ARCS_SHOWN)
      .map(({ variable, reason }) => html("li", {}, html("b", {}, variables[variable].name), ` ${reason}`));
    return view("queue", `Arcs in the queue: ${waiting.length}`, html("ol", {}, ...rows));
  }

  /** @param {Step} step */
  #counters({ counters, event }) {
    /** @type {(name: string, count: number, look?: string) => HTMLElement} */
    const counter = (name, count, look) =>
      html("div", { class: look }, html("dt", {}, name), html("dd", {}, figure(count)));
    return html(
      "dl",
      { class: "counters" },
      counter(this.#isLocal ? "moves" : "nodes", counters.nodes),
      counter("backtracks", counters.backtracks),
      counter("checks", event?.checks ?? 0),
      counter("pruned", counters.pruned),
      counter("by propagation", counters.propagated, "gold"),
    );
  }
}

/**
 * @param {string} name
 * @param {string} title
 * @param {Element} content
 */
function view(name, title, content) {
  return html("div", { class: name }, html("h2", {}, title), content);
}
