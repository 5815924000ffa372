/** The switch for the heat map, which keeps the map up to date while it is on. */

import { pause } from "../api.js";
import { html, say } from "../dom.js";
import { viewSetting } from "../storage.js";
import { card, describe, switcher } from "../widgets.js";
import { percent } from "../words.js";

/** @import {HeatMap, Side} from "../protocol.js" */
/** @import {Context} from "./screen.js" */

const RETRY_PAUSE = 2000;

/** @param {HeatMap} heat */
export function basis({ exact, layouts, error, moved }) {
  const moves = moved >= 0.005 ? ` Chance that a ship has moved: ${percent(moved)}.` : "";
  if (error >= 1) return `A rough guide only.${moves}`;
  if (!exact) return `Estimated, to within ${Math.max(1, Math.ceil(error * 100))} in 100.${moves}`;
  const count = BigInt(layouts ?? 0).toLocaleString("en");
  if (moved > 0) return `Exact, for how the AI expects ships to move.${moves}`;
  return `Exact: counted over ${count} layout${layouts === "1" ? "" : "s"}.`;
}

/**
 * @param {Context} context
 * @param {(side: Side) => void} onChoice
 * @param {() => void} redraw
 */
export function heatPanel({ feed, rules, signal }, onChoice, redraw) {
  const isWatching = feed.snapshot.mode === "watch";
  const caption = html("p", { class: "note", role: "status" });
  const seats = feed.snapshot.seat === "A" ? ["A", "B"] : ["B", "A"];
  const labels = isWatching ? seats.map((seat) => `${seat}'s odds`) : ["My odds", "AI's view"];
  /** @type {["off" | "other" | "own", string][]} */
  const options = [
    ["off", "Off"],
    ["other", labels[0]],
    ["own", labels[1]],
  ];
  const kept = viewSetting(`heat:${feed.snapshot.game}`, options[0][0]);
  /** @param {"off" | Side} side */
  const choose = (side) => {
    kept.value = side;
    asking.abort();
    if (side !== "off") onChoice(side);
    redraw();
  };
  const choice = switcher("Heat map", options, choose, kept.value);
  let asking = new AbortController();
  /** @type {{side: string, turn: number, heat: ?HeatMap}} */
  let latest = { side: "off", turn: 0, heat: null };
  let isAsking = false;

  /** A map holds until its attacker learns something: from their own turn, or from a special action. */
  const turn = () => {
    const isAttacker = (/** @type {string} */ seat) => (seat === feed.snapshot.seat) === (choice.value === "other");
    return feed.log.findLastIndex((entry) => isAttacker(entry.seat) || !entry.action.startsWith("fire"));
  };

  /** @param {Side} side */
  async function renew(side) {
    const asked = { side: String(side), turn: turn(), heat: /** @type {?HeatMap} */ (null) };
    isAsking = true;
    asking = new AbortController();
    say(caption, "Working it out…");
    try {
      const heat = await feed.heat(side, AbortSignal.any([signal, asking.signal]));
      asked.heat = heat;
      const lacksScans = side === "own" && !isWatching && rules.scans > 0;
      say(
        caption,
        `Chance of a new hit, in percent. ${basis(heat)}${lacksScans ? " Its secret scans are left out." : ""}`,
      );
    } catch (error) {
      if (signal.aborted) return;
      asked.side = "off";
      if (!asking.signal.aborted) {
        say(caption, `${describe(error)} Trying again…`);
        await pause(RETRY_PAUSE);
      }
    }
    latest = asked;
    isAsking = false;
    if (!signal.aborted) redraw();
  }

  return {
    element: card("Heat map", choice.element, caption),
    isBusy: () => isAsking,
    /** @param {Side} side */
    of(side) {
      caption.hidden = choice.value === "off";
      if (choice.value !== side) return null;
      const isCurrent = latest.side === side && latest.turn === turn();
      if (!isCurrent && !isAsking) void renew(side);
      return latest.side === side && (isCurrent || isWatching) ? latest.heat : null;
    },
  };
}
