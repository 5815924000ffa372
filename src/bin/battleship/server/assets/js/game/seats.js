/** What concerns the other seat: the invitation, who has gone, the clock, and the ways out of a game. */

import { publicLink } from "../api.js";
import { html, say } from "../dom.js";
import { ask, button, buttonRow, card, copyable } from "../widgets.js";
import { clockTime } from "../words.js";

/** @import {Feed} from "./feed.js" */

/** A clock with less than this many seconds left stands out. */
const HURRY = 10;

/** @param {Feed} feed */
function invitationCard({ snapshot: { game, mode } }) {
  const who = mode === "quick" ? "The next player to ask joins you. So does" : "The other seat goes to";
  const element = card(
    mode === "quick" ? "Looking for an opponent" : "Invite your opponent",
    html("p", { class: "note" }, `${who} whoever opens this link first.`),
    copyable("Invitation link", publicLink(`/join/${game}`)),
  );
  element.classList.add("invitation");
  return element;
}

/**
 * The dialog asks for what it says, even if a guest comes while it is open.
 * @param {Feed} feed
 */
function askToLeave(feed) {
  const { opponent } = feed.snapshot;
  if (!opponent)
    return ask("Close this game?", html("p", {}, "Its link stops working."), "Close it", () => feed.act("close"));
  const warning = html("p", {}, `${opponent.name} wins, and both fleets are shown.`);
  ask("Resign this game?", warning, "Resign", () => feed.act("resign"));
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function seatPanels(feed, signal) {
  const invitation = invitationCard(feed);
  const resign = button("", () => askToLeave(feed), { class: "quiet" });
  const whereabouts = html("p", { role: "status" });
  const countdown = html("p", { class: "note" });
  const remedies = buttonRow(
    button("Claim the win", () => feed.act("claim"), { class: "primary" }),
    button("Call it off", () => feed.act("call-off")),
  );
  const absence = html("section", { class: "card invitation" }, whereabouts, countdown, remedies);
  const clock = html("p", { class: "clock", role: "timer" });

  function update() {
    const { opponent, timing } = feed.snapshot;
    const claimIn = feed.secondsLeft(timing.claim_in);
    const timeLeft = feed.secondsLeft(timing.time_left);
    invitation.hidden = Boolean(opponent);
    say(resign, opponent ? "Resign this game" : "Close this game");
    absence.hidden = claimIn === null;
    say(whereabouts, `${opponent?.name} ${timing.presence === "gone" ? "has left the game" : "is idle"}.`);
    say(countdown, claimIn ? `In ${clockTime(claimIn)} you may claim the win or call the game off.` : "");
    remedies.hidden = timing.claim_in !== 0;
    clock.hidden = timeLeft === null;
    say(clock, clockTime(timeLeft ?? 0));
    clock.classList.toggle("problem", (timeLeft ?? HURRY) < HURRY);
  }

  const ticking = setInterval(update, 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { invitation, absence, clock, resign, update };
}
