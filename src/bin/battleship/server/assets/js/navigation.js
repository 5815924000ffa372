/**
 * Moves between screens without loading the page again. A screen has a path such as `/games/1f?seat=A`. A server
 * answers at that path. A static host has only one page, so there it is written as `?page=games/1f&seat=A`.
 */

import { HAS_SERVER } from "./backend.js";

/** @import {Seat} from "./protocol.js" */

/**
 * What a link to a screen has as its `href`.
 * @param {string} path
 */
export function address(path) {
  if (HAS_SERVER) return path;
  const { pathname, search, hash } = new URL(path, location.origin);
  const query = [pathname !== "/" && `page=${pathname.slice(1)}`, search.slice(1)].filter(Boolean).join("&");
  return location.pathname + (query && `?${query}`) + hash;
}

/** @param {string} link One that may have been copied with the end of its sentence. */
export function withoutPunctuation(link) {
  return link.replace(/[.,;:!?)]+$/, "");
}

/** The screen's path, taken apart. The fragment is as it came, as a puzzle in it may end in a full stop. */
export function here() {
  const query = new URLSearchParams(withoutPunctuation(location.search));
  const path = HAS_SERVER ? location.pathname.slice(1) : (query.get("page") ?? "");
  const [screen, id = ""] = withoutPunctuation(path).split("/");
  return { screen, id, query, fragment: location.hash.slice(1) };
}

/** @param {string} path */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  showAgain();
}

export function showAgain() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {string} path Another name for the screen on show. */
export function rename(path) {
  history.replaceState(null, "", address(path));
}

/**
 * The address has the seat too, so that two tabs can sit on opposite sides of one game.
 * @param {{game: string, seat?: ?Seat}} place
 */
export function seatPath({ game, seat }) {
  return `/games/${game}${seat ? `?seat=${seat}` : ""}`;
}
