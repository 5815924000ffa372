/** The games in which this browser holds a seat. */

import { retry } from "../api.js";
import { html } from "../dom.js";
import { tickets } from "../storage.js";
import { notice } from "../widgets.js";

/** @import {GameSummary, History, HistoryRequest} from "../protocol.js" */

/** As many tickets as fit well within a request. */
const BATCH = 300;

/**
 * @param {GameSummary} game
 * @returns {[string, string]} A class name and the words.
 */
function result({ winner, seat, mode, you, opponent }) {
  if (!winner) return ["playing", opponent ? "Resume" : "Waiting"];
  if (!opponent) return ["", "Closed"];
  if (mode === "local" || mode === "watch") return ["", `${winner === seat ? you : opponent} won`];
  return winner === seat ? ["won", "Won"] : ["lost", "Lost"];
}

/** @param {GameSummary} game */
function row(game) {
  const [look, words] = result(game);
  const when = new Date(game.updated * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const link = html(
    "a",
    { class: "card", href: `/games/${game.game}` },
    html("strong", {}, `${game.you} against ${game.opponent ?? "nobody yet"}`),
    html("span", { class: "note" }, `${game.rules} · ${when}`),
    html("span", { class: `result ${look}` }, words),
  );
  return html("li", {}, link);
}

/** @param {AbortSignal} signal */
export async function historyScreen(signal) {
  /** @type {GameSummary[]} */
  const games = [];
  for (const held = tickets(); held.length > 0;) {
    /** @type {HistoryRequest} */
    const body = { games: held.splice(0, BATCH) };
    /** @type {History} */
    const answer = await retry("/history", { body, signal });
    games.push(...answer.games);
  }
  if (games.length === 0) {
    return notice(
      "No games yet",
      html("p", {}, "The games that you play in this browser are listed here."),
      html("a", { class: "button primary", href: "/" }, "Play"),
    );
  }
  games.sort((a, b) => b.updated - a.updated);
  return html(
    "div",
    { class: "lobby" },
    html("header", {}, html("h1", {}, "My games")),
    html("ul", { class: "games" }, ...games.map(row)),
  );
}
