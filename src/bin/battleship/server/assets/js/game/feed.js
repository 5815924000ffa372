/** One seat's live copy of a game. */

import { ApiError, farewell, retry, pause } from "../api.js";

/** @import {ActionRequest, EntrySnapshot, GameReview, HeatMap, IllegalMoves} from "../protocol.js" */
/** @import {PlanAnswer, PlanRequest, ReviewFrame, Side} from "../protocol.js" */
/** @import {FullSnapshot} from "../types.js" */

/** A browser allows few connections to one server, so hidden tabs don't hold one open. */
const HIDDEN_PAUSE = 2000;
const FAILURE_PAUSE = 1000;

export class Feed {
  /** @type {EntrySnapshot[]} */
  log = [];
  onChange = () => {};
  #token;
  #signal;
  #heardAt = performance.now();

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

  /** @param {"withdraw" | "decline"} [wish] Without one, it offers or accepts. */
  async rematch(wish) {
    this.#accept(await this.#ask(`/rematch?since=${this.log.length}${wish ? `&wish=${wish}` : ""}`, {}));
  }

  /** Names what this seat keeps in the browser, whichever game it is merged into. */
  get key() {
    return this.#token.slice(0, 12);
  }

  /** @param {?number} seconds As the latest snapshot gave them. */
  secondsLeft(seconds) {
    return seconds === null ? null : Math.max(0, seconds - Math.floor((performance.now() - this.#heardAt) / 1000));
  }

  leave() {
    farewell(`/games/${this.snapshot.game}/leave`, this.#token);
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
    while (!this.snapshot.rematch && this.snapshot.ending !== "called-off") {
      try {
        if (document.hidden) await pause(HIDDEN_PAUSE).then(() => this.refresh());
        else this.#accept(await this.#ask(`?after=${this.snapshot.version}&since=${this.log.length}`));
      } catch (error) {
        if (this.#signal.aborted) return;
        if (error instanceof ApiError && ["no-seat", "not-found"].includes(error.code)) throw error;
        await pause(FAILURE_PAUSE);
      }
    }
  }

  /** @param {FullSnapshot} snapshot Answers may overtake each other. One of the same version may have news of who is there. */
  #accept(snapshot) {
    if (snapshot.version < this.snapshot.version) return;
    this.snapshot = snapshot;
    this.#heardAt = performance.now();
    for (const entry of snapshot.log) this.log[entry.number] = entry;
    this.onChange();
  }
}
