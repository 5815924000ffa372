/** How requests reach the service: here, by HTTP. The static site has a file of its own in place of this one. */

/** @import {Outcome, Question} from "./exchange.js" */

/** Whether other devices can reach the same service. */
export const HAS_SERVER = /** @type {boolean} */ (true);

/** Longer than the server holds a request that waits for news. */
const TIMEOUT = 40_000;

/**
 * Rejects if no answer comes.
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function send({ path, body, key, outlivesPage }, signal) {
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", "player-key": key },
    body,
    keepalive: outlivesPage,
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT), signal]),
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const content = await (isJson ? response.json() : response.text());
  if (response.ok) return { content };
  if (!content.error) throw new Error("the answer is not the service's");
  return { error: content.error };
}
