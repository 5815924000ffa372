/** What an invited player sees. Opening the link takes no seat, as chat programs open links too. */

import { catalogue, retry } from "../api.js";
import { html } from "../dom.js";
import { summary } from "../game/rules.js";
import { seatPath } from "../navigation.js";
import { field, linkButton, notice } from "../widgets.js";
import { nameInput } from "./home.js";
import { joinGame, reclaim } from "./seating.js";

/** @import {Invitation} from "../protocol.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} game
 */
export async function invitationScreen(signal, game) {
  await reclaim(signal);
  /** @type {Invitation} */
  const { host, rules: rulesName, open, closed, clock, seats } = await retry(`/games/${game}/seats`, { signal });
  const rules = (await catalogue(signal)).rules.find((it) => it.name === rulesName);
  const [seat] = seats;
  const back = seat && linkButton("Go to your seat in this game", seatPath({ game, seat }));
  const start = linkButton("Start a new game", "/");
  if (closed) return notice(`${host} has closed this invitation`, start);
  if (!open) return notice("This game has no free seat", back || start);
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
