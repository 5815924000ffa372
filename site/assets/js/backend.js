/**
 * How requests reach the service on the static site: by messages to Web Workers. One worker has the games, and
 * answers what is quick, while another plays the computers. Each piece of slow work has a worker to itself, so
 * ending that worker cancels it.
 */

import { keepForOffline } from "./offline.js";
import { warnUnsaved } from "./storage.js";

/** @import {Outcome, Question} from "./exchange.js" */
/** @import {FromGames, Reply, ToGames, ToSolver} from "../workers/messages.js" */

export const HAS_SERVER = /** @type {boolean} */ (false);

/** The solvers screen runs two searches at once. */
const MAX_IDLE_SOLVERS = 2;

/** Compiled once, for every worker. Not every host sends the media type that compiling a stream needs. */
const compiled = fetch(new URL("../workers/service_bg.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
let requests = 0;
/** @type {?Worker} */
let games = null;
/** @type {Worker[]} */
const idleSolvers = [];

/** @param {string} name */
const startWorker = (name) => new Worker(new URL(`../workers/${name}.js`, import.meta.url), { type: "module" });

/** @type {(cause?: string) => Reply} */
const failure = (cause = "its files didn't load") => ({
  error: { code: "failed", message: `the engine stopped (${cause}); reload the page` },
});

/** @param {WebAssembly.Module} module */
function startGames(module) {
  const worker = startWorker("games");
  // Firefox now and then hangs a worker that starts another, so the page starts both.
  const thinker = startWorker("thinker");
  thinker.onmessage = ({ data }) => worker.postMessage(/** @type {ToGames} */ ({ decision: data }));
  worker.onmessage = (/** @type {MessageEvent<FromGames>} */ { data }) => {
    for (const turn of data.turns) thinker.postMessage({ module, turn });
    if (data.isUnsaved) warnUnsaved();
    for (const [id, reply] of data.replies) waiting.get(id)?.(reply);
  };
  worker.onerror = thinker.onerror = (event) => {
    worker.terminate();
    thinker.terminate();
    games = null;
    for (const settle of waiting.values()) settle(failure(event.message));
  };
  worker.postMessage(/** @type {ToGames} */ ({ module }));
  return worker;
}

/**
 * @param {WebAssembly.Module} module
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
function askGames(module, question, signal) {
  const id = ++requests;
  const worker = (games ??= startGames(module));
  worker.postMessage(/** @type {ToGames} */ ({ id, question }));
  const hangUp = () => worker.postMessage(/** @type {ToGames} */ ({ id }));
  return untilAborted(new Promise((settle) => waiting.set(id, settle)), signal, hangUp).finally(() =>
    waiting.delete(id),
  );
}

/**
 * @param {ToSolver} work
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
function askSolver(work, signal) {
  const worker = idleSolvers.pop() ?? startWorker("solver");
  /** @type {Promise<Reply>} */
  const reply = new Promise((settle) => {
    worker.onmessage = ({ data }) => {
      if (idleSolvers.length < MAX_IDLE_SOLVERS && !signal.aborted) idleSolvers.push(worker);
      else worker.terminate();
      settle(data);
    };
    worker.onerror = (event) => {
      worker.terminate();
      settle(failure(event.message));
    };
  });
  worker.postMessage(work);
  return untilAborted(reply, signal, () => worker.terminate());
}

/**
 * @param {Promise<Reply>} reply
 * @param {AbortSignal} signal
 * @param {() => void} giveUp
 * @returns {Promise<Reply>}
 */
function untilAborted(reply, signal, giveUp) {
  return new Promise((resolve, reject) => {
    const abort = () => {
      giveUp();
      reject(signal.reason);
    };
    if (signal.aborted) return abort();
    signal.addEventListener("abort", abort);
    void reply.then(resolve).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
export async function send(question, signal) {
  const module = await compiled.catch(() => null);
  if (!module) return failure();
  let reply = await askGames(module, question, signal);
  if ("slow" in reply) reply = await askSolver({ module, question, game: reply.game }, signal);
  return { error: reply.error, content: reply.json === undefined ? reply.text : JSON.parse(reply.json) };
}

void keepForOffline();
