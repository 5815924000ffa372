/** What concerns the other seat: the invitation, who has gone, the clock, and the ways out of a game. */

import { publicLink } from "../api.js";
import { html, say } from "../dom.js";
import { ask, button, buttonRow, copyable } from "../widgets.js";
import { clockTime } from "../words.js";

/** @import {Feed} from "./feed.js" */

/** A clock with less than this many seconds left stands out. */
const HURRY = 10;

/** @param {Feed} feed */
function invitationCard(feed) {
  const { game, mode } = feed.snapshot;
  const who = mode === "quick" ? "The next player to ask joins you. So does" : "The other seat goes to";
  const whileOpen = mode === "quick" ? "Looking for an opponent" : "Invite your opponent";
  const title = html("h2");
  const element = html(
    "section",
    { class: "card invitation", hidden: true },
    title,
    html("p", { class: "note" }, `${who} whoever opens this link first.`),
    copyable("Invitation link", publicLink(`/join/${game}`)),
  );
  return {
    element,
    update() {
      const { opponent } = feed.snapshot;
      say(title, opponent ? `${opponent.name} has joined` : whileOpen);
      element.inert = Boolean(opponent);
      // Only one who has seen the seat free is shown that it was taken.
      if (!opponent) element.hidden = false;
    },
  };
}

/**
 * The dialog asks for what it says, even if a guest comes while it is open.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
function askToLeave(feed, signal) {
  const { opponent, at_stake } = feed.snapshot;
  /** @type {(title: string, warning: string, verb: string, action: string) => void} */
  const offer = (title, warning, verb, action) =>
    ask(title, html("p", {}, warning), verb, () => feed.act(action), signal);
  if (!opponent) offer("Close this game?", "Its link stops working.", "Close it", "close");
  else if (!at_stake) offer("Call this game off?", "Nobody wins.", "Call it off", "call-off");
  else offer("Resign this game?", `${opponent.name} wins, and both fleets are shown.`, "Resign", "resign");
}

/**
 * What to say of a player who keeps the other waiting: who, and what follows.
 * @param {Feed} feed
 * @returns {?[string, string]}
 */
function delay(feed) {
  const { opponent, timing } = feed.snapshot;
  const claimIn = feed.secondsLeft(timing.claim_in);
  const atRiskIn = feed.secondsLeft(timing.at_risk_in);
  const whereabouts = `${opponent?.name} ${timing.presence === "gone" ? "has left the game" : "is idle"}.`;
  if (atRiskIn !== null) {
    const when = atRiskIn ? `In ${clockTime(atRiskIn)} they` : "They now";
    return [`${opponent?.name} is waiting for your turn.`, `${when} may claim the win.`];
  }
  if (claimIn !== null)
    return [whereabouts, claimIn ? `In ${clockTime(claimIn)} you may claim the win or call the game off.` : ""];
  if (timing.presence !== "gone") return null;
  return [whereabouts, timing.under_way ? "" : "Nobody can lose until you are both here with your ships placed."];
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function seatPanels(feed, signal) {
  const invitation = invitationCard(feed);
  const resign = button("", () => askToLeave(feed, signal), { class: "quiet" });
  const whereabouts = html("p", { role: "status" });
  const countdown = html("p", { class: "note" });
  const claim = button("Claim the win", () => feed.act("claim"), { class: "primary" });
  const remedies = buttonRow(
    claim,
    button("Call it off", () => feed.act("call-off")),
  );
  const absence = html("section", { class: "card absence" }, whereabouts, countdown, remedies);
  const clock = html("p", { class: "clock", role: "timer" });

  function update() {
    const { opponent, timing, at_stake } = feed.snapshot;
    const timeLeft = feed.secondsLeft(timing.time_left);
    const words = delay(feed);
    invitation.update();
    say(resign, !opponent ? "Close this game" : at_stake ? "Resign this game" : "Call this game off");
    absence.hidden = !words;
    say(whereabouts, words?.[0] ?? "");
    say(countdown, words?.[1] ?? "");
    countdown.classList.toggle("problem", timing.at_risk_in !== null);
    claim.hidden = timing.claim_in !== 0;
    remedies.hidden = claim.hidden && timing.under_way;
    clock.hidden = timeLeft === null;
    say(clock, clockTime(timeLeft ?? 0));
    clock.classList.toggle("problem", (timeLeft ?? HURRY) < HURRY);
  }

  const ticking = setInterval(update, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { invitation: invitation.element, absence, clock, resign, update };
}
