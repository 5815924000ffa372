/** A worker for slow work, which changes nothing and so may be ended at any moment. */

import { newHost } from "./host.js";

/** @import {ToSolver} from "./messages.js" */

/** @param {ToSolver} work */
async function answer({ module, question, game }) {
  const host = await newHost(module);
  if (game) host.load(game.id, game.text);
  host.request(0, question.path, question.body);
  const [[, reply]] = JSON.parse(host.answers(true));
  host.free();
  postMessage(reply);
}

addEventListener("message", ({ data }) => answer(data).catch(reportError));
