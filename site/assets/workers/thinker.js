/** The worker in which computers decide, so that a player can resign or leave meanwhile. */

import start, { think } from "./service.js";

/** @param {{module: WebAssembly.Module, turn: string}} work */
async function decide({ module, turn }) {
  await start({ module_or_path: module });
  postMessage(think(turn));
}

addEventListener("message", ({ data }) => decide(data).catch(reportError));
