/**
 * Requests to the service. Each needs the signal of the screen, the stage or the dialog that asks, and throws once
 * that has gone. So no answer can act on a screen that has moved on.
 */

import { send } from "./backend.js";
import { fixture } from "./dom.js";
import { playerKey, retire } from "./key.js";
import { address } from "./navigation.js";

/** @import {Catalogue, ErrorDetail} from "./protocol.js" */
/** @typedef {{body?: unknown, key?: string, signal: AbortSignal}} Options */

/** The server understood, and said no. */
export class ApiError extends Error {
  /** @param {ErrorDetail} detail */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * One try.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function request(path, options) {
  const { body, signal, key = playerKey() } = options;
  const answer = await send({ path: `/api${path}`, body: JSON.stringify(body), key }, signal).catch(() => null);
  signal.throwIfAborted();
  if (!answer) throw new Error("the server doesn't answer");
  if (!answer.error) return answer.content;
  // A request that names its key wants to know what has become of that one.
  if (answer.error.code !== "old-key" || options.key) throw new ApiError(answer.error);
  retire(key);
  return request(path, options);
}

/**
 * Repeats a request, which must be safe to repeat, until the server accepts it or refuses it for good.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function retry(path, options) {
  for (let wait = 250; ; wait = Math.min(2 * wait, 2000)) {
    try {
      return await request(path, options);
    } catch (error) {
      options.signal.throwIfAborted();
      const isAnswer = error instanceof ApiError;
      if (isAnswer && error.code !== "too-fast" && error.code !== "busy") throw error;
      if (!isAnswer) void watchForReturn();
      await pause(wait);
    }
  }
}

/** Shows the banner until the server is back. A waiting request can't tell, as it is answered late. */
async function watchForReturn() {
  const banner = fixture("#offline");
  if (!banner.hidden) return;
  banner.hidden = false;
  while (!(await request("/waiting", { signal: new AbortController().signal }).catch(() => null))) await pause(700);
  banner.hidden = true;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A last request, which outlives the page.
 * @param {string} path
 */
export function farewell(path) {
  const question = { path: `/api${path}`, body: "", key: playerKey(), outlivesPage: true };
  send(question, new AbortController().signal).catch(() => {});
}

/** @param {string} path A link for someone else, who may know the server by another name. */
export function publicLink(path) {
  return (known?.public_url ?? location.origin) + address(path);
}

/** @type {Catalogue | undefined} */
let known;

/** @param {AbortSignal} signal */
export async function catalogue(signal) {
  signal.throwIfAborted();
  return (known ??= /** @type {Catalogue} */ (await retry("/rules", { signal })));
}

/**
 * The same, with the rule set of `game` as it was when that began.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Catalogue>}
 */
export async function catalogueFor(game, signal) {
  await catalogue(signal);
  return retry(`/rules?game=${game}`, { signal });
}
