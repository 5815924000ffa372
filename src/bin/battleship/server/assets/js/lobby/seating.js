/** Asking for a seat, in a way that a lost reply or a second try can't spoil. */

import { newToken, request, retry } from "../api.js";
import { enter } from "../navigation.js";
import { dropTickets, keepTicket, tickets } from "../storage.js";

/** @import {Guest, NewGame, Ticket} from "../protocol.js" */

/** @type {?Ticket} The quick match that this tab last asked for. */
let lastQuickMatch = null;

/**
 * @param {NewGame} wanted
 * @param {AbortSignal} signal
 */
export async function openGame(wanted, signal) {
  if (wanted.mode === "quick") await stopWaiting();
  /** @type {Ticket} */
  const ticket = await retry("/games", { body: { ...wanted, token: newToken() }, signal });
  if (wanted.mode === "quick") lastQuickMatch = ticket;
  enter(ticket);
}

/**
 * The ticket is kept before it is asked for, so that the seat is this browser's even if it never hears back.
 * @param {string} game
 * @param {string} name
 * @param {{signal: AbortSignal, replace: boolean}} options
 */
export async function joinGame(game, name, { signal, replace }) {
  const wasSeated = tickets().some((it) => it.game === game);
  /** @type {Guest & {token: string}} */
  const body = { name, token: newToken() };
  if (!wasSeated) keepTicket({ game, tokens: [body.token] });
  const ticket = await retry(`/games/${game}/seats`, { body, signal }).catch((error) => {
    if (!wasSeated && !signal.aborted) dropTickets(game);
    throw error;
  });
  await stopWaiting();
  enter(ticket, replace);
}

/** Closes this tab's earlier quick match, unless someone has joined it. */
async function stopWaiting() {
  if (!lastQuickMatch) return;
  const { game, tokens } = lastQuickMatch;
  lastQuickMatch = null;
  const closing = request(`/games/${game}/actions`, { body: { step: 0, action: "close" }, token: tokens[0] });
  await closing.then(
    () => dropTickets(game),
    () => {},
  );
}

/** @param {string} game */
export function isOwnQuickMatch(game) {
  return lastQuickMatch?.game === game;
}
