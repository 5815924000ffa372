/** Asking for a seat, in a way that a lost reply or a second try can't spoil. */

import { ApiError, request, retry } from "../api.js";
import { newSecret, playerKey } from "../key.js";
import { go, seatPath } from "../navigation.js";
import { recall } from "../storage.js";

/** @import {Guest, HistoryRequest, NewGame, NewKey, Ticket} from "../protocol.js" */

/** As many tickets as fit well within a request. */
const BATCH = 300;

/** @type {?Ticket} The quick match that this tab last asked for. */
let lastQuickMatch = null;

/**
 * @param {NewGame} wanted
 * @param {AbortSignal} signal
 */
export async function openGame(wanted, signal) {
  if (wanted.mode === "quick") await stopWaiting(signal);
  /** @type {Ticket} */
  const ticket = await retry("/games", { body: { ...wanted, token: newSecret() }, signal });
  if (wanted.mode === "quick") lastQuickMatch = ticket;
  go(seatPath(ticket));
}

/**
 * @param {string} game
 * @param {string} name
 * @param {{signal: AbortSignal, replace: boolean}} options
 */
export async function joinGame(game, name, { signal, replace }) {
  /** @type {Guest} */
  const body = { name, token: newSecret() };
  const ticket = await retry(`/games/${game}/seats`, { body, signal });
  await stopWaiting(signal);
  go(seatPath(ticket), { replace });
}

/**
 * Makes the seats of some tickets the player's.
 * @param {Ticket[]} tickets
 * @param {AbortSignal} signal
 */
export async function adopt(tickets, signal) {
  for (let first = 0; first < tickets.length; first += BATCH) {
    /** @type {HistoryRequest} */
    const body = { games: tickets.slice(first, first + BATCH) };
    await retry("/player/games", { body, signal });
  }
}

/**
 * Gives one key's games to another, unless that has been done.
 * @param {string} from
 * @param {string} key
 * @param {AbortSignal} signal
 */
export async function handOver(from, key, signal) {
  /** @type {NewKey} */
  const body = { key };
  await retry("/player/key", { body, signal, key: from }).catch((error) => {
    if (!(error instanceof ApiError && error.code === "old-key")) throw error;
  });
}

/**
 * Makes the player's what this browser held earlier: tickets from before it had a key, and the games of its last
 * key, which has them again if the server has restored a backup.
 * @param {AbortSignal} signal
 */
export async function reclaim(signal) {
  await adopt(recall("tickets", []), signal);
  const last = recall("last-key", "");
  if (last && last !== playerKey()) await handOver(last, playerKey(), signal);
}

/**
 * Closes this tab's earlier quick match, unless someone has joined it.
 * @param {AbortSignal} signal
 */
async function stopWaiting(signal) {
  if (!lastQuickMatch) return;
  const path = `/games/${lastQuickMatch.game}/actions`;
  lastQuickMatch = null;
  await request(path, { body: { step: 0, action: "close" }, signal }).catch(() => signal.throwIfAborted());
}

/** @param {string} game */
export function isOwnQuickMatch(game) {
  return lastQuickMatch?.game === game;
}
