/** The player's games. */

import { catalogue } from "../api.js";
import { html } from "../dom.js";
import { address, seatPath } from "../navigation.js";
import { myGames, playerCard } from "./player.js";

/** @import {GameSummary, RuleSet} from "../protocol.js" */

/**
 * @param {GameSummary} game
 * @returns {[string, string]} A class name and the words.
 */
function result({ winner, seat, mode, you, opponent, ending }) {
  if (!winner && !ending) return ["playing", opponent ? "Resume" : "Waiting"];
  if (!opponent) return ["", "Closed"];
  if (!winner) return ["", "Called off"];
  if (mode === "local" || mode === "watch") return ["", `${winner === seat ? you : opponent} won`];
  return winner === seat ? ["won", "Won"] : ["lost", "Lost"];
}

/**
 * @param {GameSummary} game
 * @param {RuleSet[]} ruleSets
 */
function row(game, ruleSets) {
  const title = ruleSets.find((it) => it.name === game.rules)?.title ?? game.rules;
  const [look, words] = result(game);
  const when = new Date(game.updated * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const link = html(
    "a",
    { class: "card", href: address(seatPath(game)) },
    html("strong", {}, `${game.you} against ${game.opponent ?? "nobody yet"}`),
    html("span", { class: "note" }, `${title} · ${when}`),
    html("span", { class: `result ${look}` }, words),
  );
  return html("li", {}, link);
}

/**
 * The latest game that is still in play, if there is one.
 * @param {RuleSet[]} ruleSets
 * @param {AbortSignal} signal
 */
export async function gameToResume(ruleSets, signal) {
  const game = (await myGames(signal)).find((it) => result(it)[0] === "playing");
  return game && html("ul", { class: "games" }, row(game, ruleSets));
}

/** @param {AbortSignal} signal */
export async function historyScreen(signal) {
  const { rules } = await catalogue(signal);
  const games = await myGames(signal);
  const list =
    games.length > 0
      ? html("ul", { class: "games" }, ...games.map((game) => row(game, rules)))
      : html("p", {}, "No games yet. ", html("a", { href: address("/") }, "Play one"), ", and it is listed here.");
  return html("div", { class: "lobby" }, html("header", {}, html("h1", {}, "My games")), list, playerCard(signal));
}
