/** The worker that has the games. It stores each change before it answers, and hands out the computers' turns. */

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
  postMessage(/** @type {FromGames} */ ({ replies, turns: host.turns(), isUnsaved: outcome === "failed" }));
}

const tick = () => step(() => host.tick());

/** @param {ToGames} message */
async function take(message) {
  if ("module" in message) {
    host = await newHost(message.module);
    setInterval(enqueue, TICK, tick);
    otherTabs.onmessage = () => enqueue(tick);
  } else if ("decision" in message) {
    await step(() => host.play(message.decision));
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
