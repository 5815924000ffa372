/** One seat's live copy of a game. */

import { insist, pause } from "../api.js";

/** @import {Entry, Snapshot} from "../types.js" */

/** A browser allows few connections to one server, so hidden tabs don't hold one open. */
const HIDDEN_PAUSE = 2000;

export class Feed {
  /** @type {Entry[]} */
  log = [];
  onChange = () => {};
  #token;
  #signal;

  /**
   * @param {Snapshot} snapshot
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
    return new Feed(await insist(`/games/${game}`, { token, signal }), token, signal);
  }

  /**
   * @param {string} path What follows the game's own path.
   * @param {unknown} [body]
   */
  ask(path, body, signal = this.#signal) {
    return insist(`/games/${this.snapshot.game}${path}`, { token: this.#token, body, signal });
  }

  /** @param {string} action */
  async act(action) {
    this.#accept(await this.ask(`/actions?since=${this.log.length}`, { step: this.snapshot.step, action }));
  }

  async rematch() {
    this.#accept(await this.ask(`/rematch?since=${this.log.length}`, {}));
  }

  async refresh() {
    this.#accept(await this.ask(`?since=${this.log.length}`));
  }

  /** Keeps up with the game until the screen is left. */
  async follow() {
    while (!this.snapshot.rematch) {
      if (document.hidden) await pause(HIDDEN_PAUSE).then(() => this.refresh());
      else this.#accept(await this.ask(`?after=${this.snapshot.version}&since=${this.log.length}`));
    }
  }

  /** @param {Snapshot} snapshot Answers may overtake each other. */
  #accept(snapshot) {
    if (snapshot.version <= this.snapshot.version) return;
    this.snapshot = snapshot;
    for (const entry of snapshot.log) this.log[entry.number] = entry;
    this.onChange();
  }
}
