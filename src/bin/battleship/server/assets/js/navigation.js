/** Moves between screens without loading the page again. */

/** @import {Seat} from "./protocol.js" */

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * The address has the seat too, so that two tabs can sit on opposite sides of one game.
 * @param {{game: string, seat?: ?Seat}} place
 */
export function seatPath({ game, seat }) {
  return `/games/${game}${seat ? `?seat=${seat}` : ""}`;
}
