/** What an invited player sees. Opening the link takes no seat, as chat programs open links too. */

import { retry, request } from "../api.js";
import { html } from "../dom.js";
import { enter } from "../navigation.js";
import { tickets } from "../storage.js";
import { field, notice } from "../widgets.js";
import { nameInput } from "./home.js";

/** @import {Invitation} from "../protocol.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} game
 */
export async function invitationScreen(signal, game) {
  const path = `/games/${game}/seats`;
  /** @type {Invitation} */
  const { host, rules, open } = await retry(path, { signal });
  const isSeated = tickets().some((ticket) => ticket.game === game);
  const back = isSeated && html("a", { class: "button", href: `/games/${game}` }, "Go to your seat in this game");
  if (!open)
    return notice(
      "This invitation has been used",
      back || html("a", { class: "button", href: "/" }, "Start a new game"),
    );
  const name = nameInput();
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    enter(await request(path, { body: { name: name.value } }), true);
  };
  const details = [
    html("p", {}, `The rules are ${rules}.`),
    field("Your name", name),
    html("button", { class: "primary" }, "Join the game"),
  ];
  return html("form", { onsubmit }, notice(`${host} invites you to play`, ...details, back));
}
