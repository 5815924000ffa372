/** The private link that carries a player to another device: showing, opening and replacing it. */

import { publicLink, retry } from "../api.js";
import { HAS_SERVER } from "../backend.js";
import { html } from "../dom.js";
import { expectKey, newSecret, playerKey, useKey } from "../key.js";
import { go, here, rename, withoutPunctuation } from "../navigation.js";
import { keysFrom, remember } from "../storage.js";
import { ask, button, buttonRow, card, copyable, notice, toast } from "../widgets.js";
import { counted } from "../words.js";
import { handOver, reclaim } from "./seating.js";

/** @import {GameSummary} from "../protocol.js" */

/**
 * The latest first.
 * @param {AbortSignal} signal
 * @returns {Promise<GameSummary[]>}
 */
export async function myGames(signal) {
  await reclaim(signal);
  return (await retry("/player/games", { signal })).games;
}

/**
 * Hands all that is this player's to `key`.
 * @param {string} key
 * @param {AbortSignal} signal
 */
async function moveTo(key, signal) {
  const old = playerKey();
  expectKey(key);
  await handOver(old, key, signal);
  useKey(key);
  remember("last-key", old);
  remember("tickets", null);
}

/** @param {AbortSignal} signal */
async function replaceLink(signal) {
  await moveTo(newSecret(), signal);
  go("/history", { replace: true });
  toast("You have a new private link. The old one opens nothing now.");
}

/** @param {AbortSignal} signal */
async function forgetMe(signal) {
  await retry("/player/forget", { body: {}, signal });
  for (const name of keysFrom("")) if (name !== "theme") remember(name, null);
  useKey(newSecret());
  go("/history", { replace: true });
  toast(HAS_SERVER ? "The server has forgotten you." : "Your games are deleted.");
}

/** @param {AbortSignal} signal */
export function playerCard(signal) {
  const ifReplaced = "The old link stops working, also on your other devices. Your games go with the new one.";
  const ifForgotten = [
    "Your games, puzzle marks and advice entries, and what the computer has learned about you, are deleted for good.",
    HAS_SERVER && "People you have played keep those games, without your name, and you resign any that are in play.",
  ]
    .filter(Boolean)
    .join(" ");
  const replace = () => ask("Replace your link?", html("p", {}, ifReplaced), "Replace it", replaceLink, signal);
  const forget = () => ask("Forget you?", html("p", {}, ifForgotten), "Forget me", forgetMe, signal);
  if (!HAS_SERVER) {
    const note = "Your games stay in this browser. Taking them to another device needs a server.";
    return card("In this browser", html("p", { class: "note" }, note), buttonRow(button("Forget me…", forget)));
  }
  const link = copyable("Your private link", publicLink(`/player#${playerKey()}`));
  return card(
    "On another device",
    html(
      "p",
      { class: "note" },
      "Your private link carries your games, and what the computer has learned about you, to another browser " +
        "or to battleship join. Whoever has it can play as you.",
    ),
    html("details", {}, html("summary", {}, "Show my private link"), link),
    buttonRow(button("Replace the link…", replace), button("Forget me…", forget)),
  );
}

/**
 * What a private link opens. Its key follows the `#`, which a browser never sends.
 * @param {AbortSignal} signal
 */
export async function playerScreen(signal) {
  if (!HAS_SERVER) throw new Error("a private link needs a server, and this site has none");
  const key = withoutPunctuation(here().fragment);
  rename("/player");
  if (!/^[a-z\d]{32,128}$/i.test(key)) throw new Error("this private link is cut short; copy all of it");
  const showGames = () => go("/history", { replace: true });
  // This fails for a link that has been replaced.
  await retry("/player/games", { signal, key });
  const own = key === playerKey() ? [] : await myGames(signal);
  if (own.length === 0) {
    useKey(key);
    showGames();
    return html("div");
  }
  const merge = () => moveTo(key, signal).then(showGames);
  return notice(
    "Is this private link yours?",
    html(
      "p",
      {},
      `This browser has ${counted(own.length, "game")} of its own. If you go on, whoever has the link ` +
        "can open the games of both.",
    ),
    buttonRow(button("Cancel", showGames), button("Use this link here", merge, { class: "primary" })),
  );
}
