/** Starts the service in a worker. */

import start, { Host } from "./service.js";
import { EFFORT } from "./settings.js";

/** @param {WebAssembly.Module} module */
export async function newHost(module) {
  await start({ module_or_path: module });
  return new Host(EFFORT, crypto.getRandomValues(new Uint8Array(32)));
}
