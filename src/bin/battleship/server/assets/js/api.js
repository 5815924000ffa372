/** Requests to the server. */

import { fixture } from "./dom.js";

/** @import {Catalogue, ErrorDetail} from "./protocol.js" */
/** @typedef {{body?: unknown, token?: string, signal?: AbortSignal}} Options */

/** The server understood, and said no. */
export class ApiError extends Error {
  /** @param {ErrorDetail} detail */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** Longer than the server holds a request that waits for news. */
const TIMEOUT = 40_000;

/**
 * One try.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function request(path, { body, token, signal } = {}) {
  const response = await fetch(`/api${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT), ...(signal ? [signal] : [])]),
  }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("the server doesn't answer");
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  if (response.ok) return isJson ? response.json() : response.text();
  throw isJson ? new ApiError((await response.json()).error) : new Error("the server doesn't answer");
}

/**
 * Repeats a request, which must be safe to repeat, until the server accepts it or refuses it for good.
 * @param {string} path
 * @param {Options & {signal: AbortSignal}} options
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
  while (!(await request("/waiting").catch(() => null))) await pause(700);
  banner.hidden = true;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A last request, which outlives the page.
 * @param {string} path
 * @param {string} token
 */
export function farewell(path, token) {
  const headers = { authorization: `Bearer ${token}` };
  fetch(`/api${path}`, { method: "POST", headers, keepalive: true }).catch(() => {});
}

/** A seat's token of the page's own making, so that a request for a seat is safe to repeat. */
export function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} path A link for someone else, who may know the server by another name. */
export function publicLink(path) {
  return (known?.public_url ?? location.origin) + path;
}

/** @type {Catalogue | undefined} */
let known;

/** @param {AbortSignal} signal */
export async function catalogue(signal) {
  return (known ??= /** @type {Catalogue} */ (await retry("/rules", { signal })));
}
