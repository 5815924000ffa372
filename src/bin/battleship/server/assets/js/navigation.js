/** Moves between screens without loading the page again. */

import { keepTicket } from "./storage.js";

/** @import {Ticket} from "./protocol.js" */

/**
 * @param {string} path
 * @param {{state?: ?Ticket, replace?: boolean}} options
 */
export function go(path, { state = null, replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * The tab's own history holds the ticket too, so that two tabs can sit on opposite sides of one game.
 * @param {Ticket} ticket
 */
export function enter(ticket, replace = false) {
  keepTicket(ticket);
  go(`/games/${ticket.game}`, { state: ticket, replace });
}
