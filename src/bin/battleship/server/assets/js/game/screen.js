/** A game: picks the stage to show, and on a shared device, whose turn it is to look. */

import { catalogue } from "../api.js";
import { fill, html } from "../dom.js";
import { enter, go } from "../navigation.js";
import { dropTickets, keepTicket, tickets } from "../storage.js";
import { button, focusStart, notice } from "../widgets.js";
import { battleStage } from "./battle.js";
import { Feed } from "./feed.js";
import { reviewStage } from "./review.js";
import { setupStage } from "./setup.js";
import { watchStage } from "./watch.js";

/** @import {RuleSet, Ticket} from "../protocol.js" */
/** @import {FullSnapshot, Stage} from "../types.js" */
/** @typedef {{feed: Feed, rules: RuleSet, signal: AbortSignal, handOver: () => void}} Context */

/** For this long a cover can't be lifted, so that the press that brought it up can't go through it. */
const COVER_TIME = 700;

/**
 * @param {string} game
 * @returns {Ticket | undefined}
 */
function findTicket(game) {
  // The link that `join` prints carries its token.
  const linked = /^#\w+$/.test(location.hash) && { game, tokens: [location.hash.slice(1)] };
  const ticket = linked || history.state || tickets().find((it) => it.game === game);
  if (ticket) history.replaceState(ticket, "", location.pathname);
  return ticket;
}

/** @param {FullSnapshot} snapshot */
function isDue({ phase, you, turn, seat }) {
  return phase === "battle" ? turn === seat : phase !== "over" && !you.ready;
}

/**
 * @param {AbortSignal} signal
 * @param {string} game
 */
export async function gameScreen(signal, game) {
  const ticket = findTicket(game);
  if (!ticket) {
    // A guest may have been sent this address in place of the invitation.
    go(`/join/${game}`, { replace: true });
    return html("div");
  }
  const { tokens } = ticket;
  const feeds = await Promise.all(tokens.map((token) => Feed.open(game, token, signal)));
  keepTicket(ticket);
  feeds.sort((a, b) => a.snapshot.seat.localeCompare(b.snapshot.seat));
  const rules = (await catalogue(signal)).rules.find((it) => it.name === feeds[0].snapshot.rules);
  if (!rules) throw new Error("this server no longer has the game's rules");
  const element = html("div", { "--rows": rules.height, "--columns": rules.width });
  const isShared = feeds.length > 1;
  const hadRematch = Boolean(feeds[0].snapshot.rematch);
  /** Whose secrets are on the screen. */
  let viewer = isShared ? null : feeds[0];
  /** @type {?{make: unknown, stage: Stage, life: AbortController}} */
  let shown = null;

  const handOver = () => {
    viewer = null;
    update();
  };

  /** @returns {Stage} */
  const coverStage = () => {
    const title = html("span");
    const next = () => feeds.find((feed) => isDue(feed.snapshot));
    const reveal = async () => {
      await Promise.all(feeds.map((feed) => feed.refresh()));
      viewer = next() ?? null;
      update();
    };
    const ready = button("Show my ocean", reveal, { class: "primary", disabled: true });
    setTimeout(() => (ready.disabled = false), COVER_TIME);
    const cover = notice(
      "Hand over",
      html("p", {}, "Pass the device to ", html("strong", {}, title), ". The other player looks away."),
      ready,
    );
    // The focus waits beside the button, so that it takes a Tab and not just another Enter.
    Object.assign(cover, { tabIndex: -1 }).dataset.start = "";
    return { element: cover, update: () => fill(title, next()?.snapshot.you.name ?? "the other player") };
  };

  const pick = () => {
    const { phase, mode, you } = (viewer ?? feeds[0]).snapshot;
    if (phase === "over") return reviewStage;
    if (mode === "watch") return watchStage;
    if (!viewer) return coverStage;
    return you.ready ? battleStage : setupStage;
  };

  function update() {
    if (!rules || signal.aborted) return;
    if (isShared && shown?.make === setupStage && viewer?.snapshot.you.ready) viewer = null;
    const feed = viewer ?? feeds[0];
    const make = pick();
    const { rematch, mode, merged_into } = feed.snapshot;
    if (merged_into) {
      dropTickets(game);
      return enter({ game: merged_into, tokens }, true);
    }
    if (rematch && !hadRematch) return enter({ game: rematch, tokens });
    document.title = isDue(feed.snapshot) && mode !== "watch" ? "Your turn · Battleship" : "Battleship";
    if (shown?.make === make) return shown.stage.update();
    shown?.life.abort();
    const life = new AbortController();
    shown = { make, life, stage: make({ feed, rules, signal: AbortSignal.any([signal, life.signal]), handOver }) };
    fill(element, shown.stage.element);
    shown.stage.update();
    scrollTo(0, 0);
    // The control that had the focus has gone with the old stage.
    focusStart(element);
  }

  for (const feed of feeds) {
    feed.onChange = update;
    void feed.follow();
  }
  // A page that the browser keeps for Back must come back covered.
  const leave = () => (isShared ? handOver() : feeds[0].leave());
  addEventListener("pagehide", leave, { signal });
  signal.addEventListener("abort", () => isShared || feeds[0].leave());
  update();
  return element;
}
