/** The entries of a game, with undo and redo. Each change starts from what is stored, so no tab writes over another. */

import { recall, remember } from "../storage.js";

/** @typedef {{past: string[][], future: string[][]}} Versions The nearest of each comes last. */

const MAX_UNDOS = 50;

export class Ledger {
  #key;
  #versionsKey;

  /** @param {string} rules The browser keeps one game for each rule set. */
  constructor(rules) {
    this.#key = `advice:${rules}`;
    this.#versionsKey = `advice-versions:${rules}`;
  }

  /** Lines of a position, oldest first. */
  get entries() {
    return recall(this.#key, /** @type {string[]} */ ([]));
  }

  get #versions() {
    return recall(this.#versionsKey, /** @type {Versions} */ ({ past: [], future: [] }));
  }

  get canUndo() {
    return this.#versions.past.length > 0 || this.entries.length > 0;
  }

  get canRedo() {
    return this.#versions.future.length > 0;
  }

  /**
   * @param {string[]} entries
   * @param {boolean} extendsLast Whether this is undone together with the change before it.
   */
  set(entries, extendsLast = false) {
    const { past } = this.#versions;
    this.#store(entries, { past: extendsLast ? past : [...past, this.entries].slice(-MAX_UNDOS), future: [] });
  }

  /** @param {number} length How many entries to keep, once there is no earlier version to go back to. */
  undo(length) {
    const { past, future } = this.#versions;
    const earlier = past.at(-1) ?? this.entries.slice(0, length);
    if (this.canUndo) this.#store(earlier, { past: past.slice(0, -1), future: [...future, this.entries] });
  }

  redo() {
    const { past, future } = this.#versions;
    const later = future.at(-1);
    if (later) this.#store(later, { past: [...past, this.entries], future: future.slice(0, -1) });
  }

  /**
   * @param {string[]} entries
   * @param {Versions} versions
   */
  #store(entries, versions) {
    remember(this.#key, entries);
    remember(this.#versionsKey, versions);
  }
}
