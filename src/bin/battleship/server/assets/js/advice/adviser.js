/** Asks for advice on the latest entries, and drops any question about earlier ones. */

import { retry } from "../api.js";
import { describe, latestOnly } from "../widgets.js";
import { followsOn } from "./turns.js";

/** @import {AdviceAnswer, AdviceRequest} from "../protocol.js" */
/** @typedef {Extract<AdviceAnswer, {advice: unknown}>["advice"]} Advice */
/** @typedef {Extract<AdviceAnswer, {refusal: unknown}>["refusal"]} Refusal */

export class Adviser {
  /** @type {?Advice} At most one of these two is set, and neither while it thinks. */
  advice = null;
  /** @type {?Refusal} */
  refusal = null;
  /** @type {?(Advice & {entries: string[]})} The advice on the last entries that could all be true. */
  drawn = null;
  #asked = "";

  /**
   * @param {string} rules
   * @param {() => void} onAnswer
   * @param {AbortSignal} signal
   */
  constructor(rules, onAnswer, signal) {
    this.rules = rules;
    this.onAnswer = onAnswer;
    this.supersede = latestOnly(signal);
  }

  /**
   * The cells that are advised after `entries`. The rest of a volley stands while the next advice is on its way.
   * @param {string[]} entries
   */
  cells(entries) {
    const { drawn } = this;
    if (this.refusal || !drawn || !followsOn(entries, drawn.entries)) return [];
    const cells = drawn.best?.split(" ").slice(1) ?? [];
    const entered = entries.slice(drawn.entries.length).map((line) => line.split(" ")[1]);
    return entered.every((it) => cells.includes(it)) ? cells.filter((it) => !entered.includes(it)) : [];
  }

  /** @param {string[]} entries */
  async follow(entries) {
    if (this.#asked === JSON.stringify(entries)) return;
    this.#asked = JSON.stringify(entries);
    this.advice = this.refusal = null;
    const signal = this.supersede();
    /** @type {AdviceRequest} */
    const body = { rules: this.rules, entries };
    /** @type {AdviceAnswer} */
    const answer = await retry("/advice", { body, signal }).catch((error) => ({
      refusal: { reason: describe(error), conflict: [] },
    }));
    if (signal.aborted) return;
    if ("advice" in answer) {
      this.advice = answer.advice;
      this.drawn = { ...answer.advice, entries };
    } else this.refusal = answer.refusal;
    this.onAnswer();
  }
}
