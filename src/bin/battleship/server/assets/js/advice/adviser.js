/** Asks for advice on the latest entries, and drops any question about earlier ones. */

import { retry } from "../api.js";
import { describe, latestOnly } from "../widgets.js";

/** @import {AdviceAnswer, AdviceRequest} from "../protocol.js" */
/** @typedef {Extract<AdviceAnswer, {advice: unknown}>["advice"]} Advice */
/** @typedef {Extract<AdviceAnswer, {refusal: unknown}>["refusal"]} Refusal */

export class Adviser {
  /** @type {?Advice} At most one of these two is set, and neither while it thinks. */
  advice = null;
  /** @type {?Refusal} */
  refusal = null;
  /** @type {?{entries: string[], ocean: Advice["ocean"]}} The last entries that could all be true. */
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
      this.drawn = { entries, ocean: answer.advice.ocean };
    } else this.refusal = answer.refusal;
    this.onAnswer();
  }
}
