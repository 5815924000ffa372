/** The secret that makes this browser's user one player. The server keeps only its hash. */

import { recall, remember } from "./storage.js";
import { toast } from "./widgets.js";

export function newSecret() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function playerKey() {
  return recall("key", "") || useKey(newSecret());
}

/** @param {string} key */
export function useKey(key) {
  remember("key", key);
  remember("next-key", null);
  return key;
}

/**
 * Keeps a key that is about to be asked for, so that a lost reply can't lose the player.
 * @param {string} key
 */
export function expectKey(key) {
  remember("next-key", key);
}

/** @param {string} key One that the server says has been replaced. */
export function retire(key) {
  if (key !== playerKey()) return;
  const next = recall("next-key", "");
  useKey(next || newSecret());
  if (!next) toast("Your private link was replaced on another device. Open the new one here to see your games.");
}
