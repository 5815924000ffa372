/** The hint panel: first a nudge, then the step, a frame at a time. */

import { fill, html, say } from "../dom.js";
import { Cancellable, button, buttonRow } from "../widgets.js";
import { framesOf, mistakeFrame, nudgeFrame } from "./frames.js";
import { SHIP, WATER } from "./marks.js";

/** @import {Decision, HintAnswer} from "../protocol.js" */
/** @import {Frame} from "./frames.js" */
/** @import {Marks} from "./marks.js" */

export class HintPanel {
  /** @type {Frame[]} The nudge or the mistake comes first. */
  #frames = [];
  #at = 0;
  /** @type {Decision[]} */
  #decides = [];
  /** The marks that the hint was given for. */
  #state = "";

  /**
   * @param {object} actions
   * @param {(signal: AbortSignal) => Promise<?HintAnswer>} actions.ask
   * @param {(decisions: Decision[]) => unknown} actions.apply
   * @param {() => void} actions.redraw
   * @param {Marks} marks
   * @param {AbortSignal} signal
   */
  constructor(actions, marks, signal) {
    this.actions = actions;
    this.marks = marks;
    this.asking = new Cancellable(signal, actions.redraw);
    this.forward = button("Hint", () => this.#advance(), { class: "primary", title: "H" });
    this.back = button("Back", () => this.#go(this.#at - 1));
    this.skip = button("Skip", () => this.#go(this.#frames.length - 1));
    this.close = button("Close", () => this.show(null));
    this.heading = html("h2");
    this.suppositions = html("ol", { class: "suppositions" });
    this.text = html("p");
    const words = html("div", { class: "words", role: "status" }, this.heading, this.suppositions, this.text);
    const buttons = buttonRow(this.forward, this.back, this.skip, this.close);
    this.element = html("section", { class: "card hint", "aria-label": "Hint" }, buttons, words);
  }

  /** @returns {?Frame} */
  get frame() {
    return this.#frames[this.#at] ?? null;
  }

  /** @param {?HintAnswer} answer */
  show(answer) {
    const { mistake, step } = answer ?? {};
    this.#frames = mistake ? [mistakeFrame(mistake)] : step ? [nudgeFrame(step), ...framesOf(step)] : [];
    this.#decides = step?.decides ?? [];
    this.#state = this.marks.state;
    this.#go(0);
  }

  /** The marks have changed. The hint stays while that is only the player copying part of it out. */
  follow() {
    this.asking.cancel();
    const { state, width } = this.marks;
    const wanted = [...this.#state];
    for (const { row, column, value } of this.#decides) wanted[row * width + column] = value === "ship" ? SHIP : WATER;
    const isCopying = [...state].every((mark, at) => mark === this.#state[at] || mark === wanted[at]);
    if (isCopying && state !== wanted.join("")) this.actions.redraw();
    else this.show(null);
  }

  draw() {
    const { frame } = this;
    const steps = this.#frames.length - 1;
    const isLast = this.#at === steps;
    const label = steps < 1 ? "Hint" : isLast ? "Apply hint" : this.#at === 0 ? "Show the step" : "Next";
    say(this.forward, this.asking.isSlow ? "Cancel" : label);
    this.forward.ariaBusy = String(this.asking.isSlow);
    this.back.disabled = this.#at === 0;
    this.back.hidden = steps < 2;
    this.skip.disabled = isLast;
    this.skip.hidden = steps < 2;
    this.close.hidden = !frame;
    say(this.heading, this.#title(steps));
    fill(
      this.suppositions,
      ...(frame?.suppositions ?? []).map((it, depth) => html("li", { "--depth": depth }, `Supposing that ${it}`)),
    );
    say(this.text, frame?.text ?? "");
    this.element.classList.toggle("contradiction", Boolean(frame?.isContradiction || frame?.isMistake));
  }

  /** @param {number} steps */
  #title(steps) {
    if (!this.frame) return "";
    if (this.frame.isMistake) return "A mistake";
    if (this.#at === 0) return "Where to look";
    if (steps === 1) return "The step";
    return `Step ${this.#at} of ${steps}${this.frame.isContradiction ? ": a contradiction" : ""}`;
  }

  #advance() {
    if (this.#frames.length < 2) return this.asking.press(async (signal) => this.show(await this.actions.ask(signal)));
    if (this.#at === this.#frames.length - 1) return this.actions.apply(this.#decides);
    return this.#go(this.#at + 1);
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.actions.redraw();
    // Beside the board the panel can scroll into view, and the board stays.
    if (this.frame && innerWidth > innerHeight) this.element.scrollIntoView({ block: "nearest" });
  }
}
