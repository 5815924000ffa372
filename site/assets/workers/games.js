/** The worker that has the games. It stores each change before it answers, and hands the computers' turns to another. */

import { newHost } from "./host.js";
import { Store } from "./store.js";

/** @import {FromGames, Reply, ToGames} from "./messages.js" */
/** @import {Host} from "./service.js" */

/** The service counts at most this long between two calls. */
const TICK = 2000;

const otherTabs = new BroadcastChannel("battleship-games");
const store = new Store();
/** @type {Map<number, string>} The path of each request that is still to be answered. */
const paths = new Map();
/** @type {Host} */
let host;
let queue = Promise.resolve();
/** @type {WebAssembly.Module} */
let module;
/** @type {?Worker} */
let thinker = null;

/** @param {() => Promise<void>} task It runs once the earlier ones have ended. */
function enqueue(task) {
  queue = queue.then(task).catch(reportError);
}

/** @param {() => void} call Of the service. */
async function step(call) {
  const outcome = await store.transact(host, call);
  if (outcome === "written") otherTabs.postMessage("changed");
  /** @type {[number, Reply][]} */
  const replies = JSON.parse(host.answers(false));
  for (const [id, reply] of replies) {
    const game = paths.get(id)?.match(/^\/api\/games\/(\w+)/)?.[1];
    if ("slow" in reply && game) reply.game = { id: game, text: host.save(game) };
    paths.delete(id);
  }
  postMessage(/** @type {FromGames} */ ({ replies, isUnsaved: outcome === "failed" }));
  for (const turn of host.turns()) (thinker ??= startThinker()).postMessage({ module, turn });
}

function startThinker() {
  const worker = new Worker(new URL("thinker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => enqueue(() => step(() => host.play(data)));
  return worker;
}

const tick = () => step(() => host.tick());

/** @param {ToGames} message */
async function take(message) {
  if ("module" in message) {
    module = message.module;
    host = await newHost(module);
    setInterval(enqueue, TICK, tick);
    otherTabs.onmessage = () => enqueue(tick);
  } else if (message.question) {
    const { path, body } = message.question;
    paths.set(message.id, path);
    await step(() => host.request(message.id, path, body));
  } else {
    paths.delete(message.id);
    await step(() => host.hangUp(message.id));
  }
}

addEventListener("message", ({ data }) => enqueue(() => take(data)));
