/** Small pieces of wording. */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} clause As the service words it, with backticks for quotes. */
export function sentence(clause) {
  return capitalised(clause).replace(/`([^`]+)`/g, "“$1”") + (/[.!?]$/.test(clause) ? "" : ".");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Only what is certain is 100.
 * @param {number} chance
 */
export function wholePercent(chance) {
  return Math.min(Math.round(chance * 100), chance < 1 ? 99 : 100);
}

/** @param {number} chance */
export function percent(chance) {
  return `${wholePercent(chance)}%`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const CLICK = matchMedia("(pointer: coarse)").matches ? "tap" : "click";

/** @param {string} action As the protocol has it, where a scan is called `sonar`. */
export const spoken = (action) => action.replace(/^sonar/, "scan");
