/** The games in which this browser holds a seat. */

import { catalogue, retry } from "../api.js";
import { html } from "../dom.js";
import { keepTicket, tickets } from "../storage.js";
import { notice } from "../widgets.js";

/** @import {GameSummary, History, HistoryRequest, RuleSet} from "../protocol.js" */

/** As many tickets as fit well within a request. */
const BATCH = 300;

/**
 * @param {GameSummary} game
 * @returns {[string, string]} A class name and the words.
 */
function result({ winner, seat, mode, you, opponent, ending }) {
  if (ending === "called-off") return ["", "Called off"];
  if (!winner) return ["playing", opponent ? "Resume" : "Waiting"];
  if (!opponent) return ["", "Closed"];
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
    { class: "card", href: `/games/${game.game}` },
    html("strong", {}, `${game.you} against ${game.opponent ?? "nobody yet"}`),
    html("span", { class: "note" }, `${title} · ${when}`),
    html("span", { class: `result ${look}` }, words),
  );
  return html("li", {}, link);
}

/**
 * The games of this browser's tickets, and those that they have led to since it last looked.
 * @param {AbortSignal} signal
 */
async function summaries(signal) {
  /** @type {Map<string, GameSummary>} */
  const found = new Map();
  for (const held = tickets(); held.length > 0;) {
    /** @type {HistoryRequest} */
    const body = { games: held.splice(0, BATCH) };
    /** @type {History} */
    const answer = await retry("/history", { body, signal });
    for (const summary of answer.games) {
      found.set(`${summary.game} ${summary.seat}`, summary);
      const { tokens } = body.games[summary.ticket];
      const isNew = (/** @type {string} */ game) =>
        !tickets().some((it) => it.game === game && it.tokens[0] === tokens[0]);
      if (isNew(summary.game)) keepTicket({ game: summary.game, tokens });
      if (!summary.rematch || !isNew(summary.rematch)) continue;
      keepTicket({ game: summary.rematch, tokens });
      held.push({ game: summary.rematch, tokens });
    }
  }
  return [...found.values()];
}

/** @param {AbortSignal} signal */
export async function historyScreen(signal) {
  const { rules } = await catalogue(signal);
  const games = await summaries(signal);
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
    html("ul", { class: "games" }, ...games.map((game) => row(game, rules))),
  );
}
