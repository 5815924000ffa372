/** What an invited player sees. Opening the link takes no seat, as chat programs open links too. */

import { catalogue, retry } from "../api.js";
import { html } from "../dom.js";
import { summary } from "../game/rules.js";
import { tickets } from "../storage.js";
import { field, notice } from "../widgets.js";
import { nameInput } from "./home.js";
import { joinGame } from "./seating.js";

/** @import {Invitation} from "../protocol.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} game
 */
export async function invitationScreen(signal, game) {
  /** @type {Invitation} */
  const { host, rules: rulesName, open, clock } = await retry(`/games/${game}/seats`, { signal });
  const rules = (await catalogue(signal)).rules.find((it) => it.name === rulesName);
  const isSeated = tickets().some((ticket) => ticket.game === game);
  const back = isSeated && html("a", { class: "button", href: `/games/${game}` }, "Go to your seat in this game");
  if (!open)
    return notice("This game has no free seat", back || html("a", { class: "button", href: "/" }, "Start a new game"));
  const name = nameInput();
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    await joinGame(game, name.value, { signal, replace: true });
  };
  const details = [
    html(
      "p",
      {},
      rules ? `${rules.title}: ${summary(rules)}.` : rulesName,
      clock ? ` Each turn may take ${clock} seconds.` : "",
    ),
    field("Your name", name),
    html("button", { class: "primary" }, "Join the game"),
  ];
  return html("form", { onsubmit }, notice(`${host} invites you to play`, ...details, back));
}
