/** What this browser remembers. With storage off or full, it lasts until the page is closed. */

import { fixture } from "./dom.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`battleship-1:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`battleship-1:${key}`);
    else localStorage.setItem(`battleship-1:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
    warnUnsaved();
  }
}

export function warnUnsaved() {
  fixture("#unsaved").hidden = false;
}

/**
 * How this tab was looking at something, which a reload keeps.
 * @template T
 * @param {string} key
 * @param {T} otherwise
 */
export function viewSetting(key, otherwise) {
  const name = `battleship-1:${key}`;
  let value = otherwise;
  try {
    value = JSON.parse(sessionStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    // Storage is off.
  }
  return {
    get value() {
      return value;
    },
    set value(next) {
      value = next;
      try {
        sessionStorage.setItem(name, JSON.stringify(next));
      } catch {
        // Only the view is lost.
      }
    },
  };
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key.replace("battleship-1:", ""));
  } catch {
    // Storage is off.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}
