/** One seat's live copy of a game. */

import { retry, pause } from "../api.js";

/** @import {ActionRequest, EntrySnapshot, GameReview, HeatMap, IllegalMoves} from "../protocol.js" */
/** @import {PlanAnswer, PlanRequest, ReviewFrame, Side} from "../protocol.js" */
/** @import {FullSnapshot} from "../types.js" */

/** A browser allows few connections to one server, so hidden tabs don't hold one open. */
const HIDDEN_PAUSE = 2000;

export class Feed {
  /** @type {EntrySnapshot[]} */
  log = [];
  onChange = () => {};
  #token;
  #signal;

  /**
   * @param {FullSnapshot} snapshot
   * @param {string} token
   * @param {AbortSignal} signal
   */
  constructor(snapshot, token, signal) {
    this.snapshot = snapshot;
    this.log = snapshot.log;
    this.#token = token;
    this.#signal = signal;
  }

  /**
   * @param {string} game
   * @param {string} token
   * @param {AbortSignal} signal
   */
  static async open(game, token, signal) {
    return new Feed(await retry(`/games/${game}`, { token, signal }), token, signal);
  }

  /**
   * @param {string} path What follows the game's own path.
   * @param {unknown} [body]
   */
  #ask(path, body, signal = this.#signal) {
    return retry(`/games/${this.snapshot.game}${path}`, { token: this.#token, body, signal });
  }

  /** @param {string} action */
  async act(action) {
    /** @type {ActionRequest} */
    const request = { step: this.snapshot.step, action };
    this.#accept(await this.#ask(`/actions?since=${this.log.length}`, request));
  }

  async rematch() {
    this.#accept(await this.#ask(`/rematch?since=${this.log.length}`, {}));
  }

  async refresh() {
    this.#accept(await this.#ask(`?since=${this.log.length}`));
  }

  /**
   * @param {PlanRequest} request
   * @param {AbortSignal} signal
   * @returns {Promise<PlanAnswer>}
   */
  plan(request, signal) {
    return this.#ask("/plan", request, signal);
  }

  /**
   * @param {string} cell Any cell of the ship.
   * @param {AbortSignal} signal
   * @returns {Promise<IllegalMoves>}
   */
  illegalMoves(cell, signal) {
    return this.#ask(`/berths?ship=${cell}`, undefined, signal);
  }

  /**
   * @param {Side} side
   * @param {AbortSignal} signal
   * @returns {Promise<HeatMap>}
   */
  heat(side, signal) {
    return this.#ask(`/heat?ocean=${side}`, undefined, signal);
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<GameReview>}
   */
  review(signal) {
    return this.#ask("/review", undefined, signal);
  }

  /**
   * @param {number} turn
   * @param {AbortSignal} signal
   * @returns {Promise<ReviewFrame>}
   */
  reviewFrame(turn, signal) {
    return this.#ask(`/review?turn=${turn}`, undefined, signal);
  }

  /** @returns {Promise<string>} */
  record() {
    return this.#ask("/record");
  }

  /** Keeps up with the game until the screen is left. */
  async follow() {
    while (!this.snapshot.rematch) {
      if (document.hidden) await pause(HIDDEN_PAUSE).then(() => this.refresh());
      else this.#accept(await this.#ask(`?after=${this.snapshot.version}&since=${this.log.length}`));
    }
  }

  /** @param {FullSnapshot} snapshot Answers may overtake each other. */
  #accept(snapshot) {
    if (snapshot.version <= this.snapshot.version) return;
    this.snapshot = snapshot;
    for (const entry of snapshot.log) this.log[entry.number] = entry;
    this.onChange();
  }
}
