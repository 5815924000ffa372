/** A game: picks the stage to show, and on a shared device, whose turn it is to look. */

import { ApiError, catalogueFor } from "../api.js";
import { fill, html } from "../dom.js";
import { adopt, reclaim } from "../lobby/seating.js";
import { go, here, rename, seatPath, withoutPunctuation } from "../navigation.js";
import { button, focusStart, notice, toast } from "../widgets.js";
import { battleStage } from "./battle.js";
import { Feed } from "./feed.js";
import { reviewStage } from "./review.js";
import { movePlan, setupStage } from "./setup.js";
import { watchStage } from "./watch.js";

/** @import {RuleSet} from "../protocol.js" */
/** @import {FullSnapshot, Stage} from "../types.js" */
/** @typedef {{feed: Feed, rules: RuleSet, signal: AbortSignal, handOver: () => void}} Context */

/** For this long a cover can't be lifted, so that the press that brought it up can't go through it. */
const COVER_TIME = 700;

/**
 * The player's seat, or on a shared device both. There are none for a stranger.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Feed[]>}
 */
async function openSeats(game, signal) {
  // The link that `join` prints carries its seat's token.
  const token = withoutPunctuation(here().fragment);
  if (/^\w+$/.test(token)) await adopt([{ game, tokens: [token] }], signal);
  const seat = here().query.get("seat") === "B" ? "B" : "A";
  const open = () =>
    Feed.open(game, seat, signal).catch((error) => {
      if (error instanceof ApiError && error.code === "no-seat") return null;
      throw error;
    });
  const feed = (await open()) ?? (await reclaim(signal).then(open));
  if (!feed) return [];
  rename(seatPath(feed.snapshot));
  if (feed.snapshot.mode !== "local") return [feed];
  const other = await Feed.open(game, feed.snapshot.seat === "A" ? "B" : "A", signal);
  return feed.snapshot.seat === "A" ? [feed, other] : [other, feed];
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
  const feeds = await openSeats(game, signal);
  if (feeds.length === 0) {
    // A guest may have been sent this address in place of the invitation.
    go(`/join/${game}`, { replace: true });
    return html("div");
  }
  const rules = (await catalogueFor(game, signal)).rules.find((it) => it.name === feeds[0].snapshot.rules);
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

  /** @type {(context: Context) => Stage} */
  const coverStage = ({ signal: life }) => {
    const title = html("span");
    const next = () => feeds.find((feed) => isDue(feed.snapshot));
    const reveal = async () => {
      await Promise.all(feeds.map((feed) => feed.refresh()));
      // A later press may have lifted this cover already, and the one on show now is for someone else.
      life.throwIfAborted();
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
      movePlan(game, feed.snapshot);
      return go(seatPath(feed.snapshot), { replace: true });
    }
    if (rematch && !hadRematch) return go(feed.rematchPath);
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
    feed.onStale = () => {
      toast("The stored copy of this game has changed, so it was loaded again.");
      go(seatPath(feed.snapshot), { replace: true });
    };
    void feed.follow();
  }
  // A page that the browser keeps for Back must come back covered.
  const leave = () => (isShared ? handOver() : feeds[0].leave());
  addEventListener("pagehide", leave, { signal });
  signal.addEventListener("abort", () => isShared || feeds[0].leave());
  update();
  return element;
}
