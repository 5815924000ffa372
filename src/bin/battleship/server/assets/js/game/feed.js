/** One seat's live copy of a game. */

import { ApiError, farewell, pause, request, retry } from "../api.js";
import { seatPath } from "../navigation.js";

/** @import {ActionRequest, EntrySnapshot, GameReview, HeatMap, IllegalMoves} from "../protocol.js" */
/** @import {PlanAnswer, PlanRequest, ReviewFrame, Seat, Side} from "../protocol.js" */
/** @import {FullSnapshot} from "../types.js" */

/** A browser allows few connections to one server, so hidden tabs don't hold one open. */
const HIDDEN_PAUSE = 2000;
const FAILURE_PAUSE = 1000;

export class Feed {
  /** @type {EntrySnapshot[]} */
  log = [];
  onChange = () => {};
  /** The server has gone back in time, or no longer has this seat, so the screen must start again. */
  onStale = () => {};
  #signal;
  #heardAt = performance.now();
  /** @type {?number} When the server stopped answering. Its clocks stand still from then. */
  #lostAt = null;

  /**
   * @param {FullSnapshot} snapshot
   * @param {AbortSignal} signal
   */
  constructor(snapshot, signal) {
    this.snapshot = snapshot;
    this.log = snapshot.log;
    this.#signal = signal;
  }

  /**
   * @param {string} game
   * @param {?Seat} seat For a player who holds both.
   * @param {AbortSignal} signal
   */
  static async open(game, seat, signal) {
    return new Feed(await retry(`/games/${game}${seat ? `?seat=${seat}` : ""}`, { signal }), signal);
  }

  /** @param {string} path What follows the game's own path. */
  #path(path) {
    const { game, seat } = this.snapshot;
    return `/games/${game}${path}${path.includes("?") ? "&" : "?"}seat=${seat}`;
  }

  /**
   * @param {string} path
   * @param {unknown} body
   * @param {AbortSignal} signal
   */
  #ask(path, body, signal) {
    return retry(this.#path(path), { body, signal });
  }

  /**
   * A request that is answered with a snapshot, which is taken in whatever is on show by then.
   * @param {string} path
   * @param {{query?: string, body?: unknown, send?: typeof request}} options
   */
  async #update(path, { query = "", body, send = retry } = {}) {
    const known = `since=${this.log.length}&bookmark=${this.snapshot.bookmark}`;
    this.#accept(await send(this.#path(`${path}?${query}${known}`), { body, signal: this.#signal }));
  }

  /** @param {string} action */
  act(action) {
    /** @type {ActionRequest} */
    const body = { step: this.snapshot.step, action };
    return this.#update("/actions", { body });
  }

  /** @param {"withdraw" | "decline"} [wish] Without one, it offers or accepts. */
  rematch(wish) {
    return this.#update("/rematch", { query: wish ? `wish=${wish}&` : "", body: {} });
  }

  /** Where the player sits in the game that followed this one. */
  get rematchPath() {
    return seatPath({ game: this.snapshot.rematch ?? "", seat: this.snapshot.seat === "A" ? "B" : "A" });
  }

  /** @param {?number} seconds As the latest snapshot gave them. */
  secondsLeft(seconds) {
    const elapsed = (this.#lostAt ?? performance.now()) - this.#heardAt;
    return seconds === null ? null : Math.max(0, seconds - Math.floor(elapsed / 1000));
  }

  leave() {
    farewell(this.#path("/leave"));
  }

  refresh() {
    return this.#update("");
  }

  /**
   * @param {PlanRequest} body
   * @param {AbortSignal} signal
   * @returns {Promise<PlanAnswer>}
   */
  plan(body, signal) {
    return this.#ask("/plan", body, signal);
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

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string>}
   */
  record(signal) {
    return this.#ask("/record", undefined, signal);
  }

  /** Keeps up with the game until the screen is left. */
  async follow() {
    while (!this.#signal.aborted) {
      try {
        // A request that waits for news wouldn't say where the clocks have got to.
        if (this.#lostAt !== null) await this.refresh();
        else if (document.hidden) await pause(HIDDEN_PAUSE).then(() => this.#update("", { send: request }));
        else await this.#update("", { query: `after=${this.snapshot.version}&`, send: request });
      } catch (error) {
        if (this.#signal.aborted) return;
        if (error instanceof ApiError && ["no-seat", "not-found"].includes(error.code)) return this.onStale();
        this.#lostAt ??= performance.now();
        await pause(FAILURE_PAUSE);
      }
    }
  }

  /** @param {FullSnapshot} snapshot Answers may overtake each other. One of the same version may have news of who is there. */
  #accept(snapshot) {
    const hasMoved = snapshot.game !== this.snapshot.game;
    if (snapshot.rewound && !hasMoved) return this.onStale();
    if (snapshot.version < this.snapshot.version && !hasMoved) return;
    this.snapshot = snapshot;
    this.#heardAt = performance.now();
    this.#lostAt = null;
    for (const entry of snapshot.log) this.log[entry.number] = entry;
    this.onChange();
  }
}
