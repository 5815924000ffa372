/** What this browser remembers. With storage off or full, it lasts until the page is closed. */

/** @import {Ticket} from "./protocol.js" */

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
  }
}

/** The seats that this browser holds, newest first. */
export function tickets() {
  return recall("tickets", /** @type {Ticket[]} */ ([]));
}

/** @param {Ticket} ticket */
export function keepTicket(ticket) {
  remember("tickets", [
    ticket,
    ...tickets().filter((it) => it.game !== ticket.game || it.tokens[0] !== ticket.tokens[0]),
  ]);
}

/** @param {string} game */
export function dropTickets(game) {
  remember(
    "tickets",
    tickets().filter((it) => it.game !== game),
  );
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
