/** Keeps the status line within its room. */

/** What fits under the heading on a phone. */
const MAX_STATUS = 130;

/**
 * Some accounts of turns as one line, or if a blast or a volley makes that too long, the first sentence of each.
 * @param {string[]} accounts
 * @param {{whole: string, cut: string}} ending What follows them in either case.
 */
export function abridged(accounts, ending) {
  const whole = [...accounts, ending.whole].join(" ").trim();
  if (whole.length <= MAX_STATUS) return whole;
  return [...accounts.map((it) => it.split(/(?<=!) /)[0]), ending.cut].join(" ");
}
