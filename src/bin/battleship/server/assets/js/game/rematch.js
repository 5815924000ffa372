/** Offering, accepting, withdrawing and declining a rematch. */

import { fill, html, say } from "../dom.js";
import { go } from "../navigation.js";
import { button, buttonRow, linkButton } from "../widgets.js";

/** @import {Feed} from "./feed.js" */

/** @param {Feed} feed */
export function rematchPanel(feed) {
  const state = html("p", { role: "status" });
  const buttons = buttonRow();
  const offer = button("", () => feed.rematch(), { class: "primary" });
  const open = () => go(feed.rematchPath);
  const controls = {
    open: [button("Open rematch", open, { class: "primary" })],
    offered: [button("Withdraw the offer", () => feed.rematch("withdraw"))],
    asked: [offer, button("Decline", () => feed.rematch("decline"))],
    none: [offer],
  };
  let shown = "";

  /** @returns {[keyof typeof controls, string]} */
  function standing() {
    const { you, opponent, rematch, timing } = feed.snapshot;
    const hasLeft = timing.presence === "gone";
    if (rematch) return ["open", ""];
    if (you.wants_rematch)
      return [
        "offered",
        hasLeft ? `${opponent?.name} has left. Your offer stands if they come back.` : "Rematch offered.",
      ];
    if (opponent?.wants_rematch)
      return ["asked", `${opponent.name} offers a rematch${hasLeft ? ", but has left" : ""}.`];
    if (opponent?.declines_rematch) return ["none", `${opponent.name} doesn't want a rematch.`];
    return ["none", hasLeft ? `${opponent?.name} has left.` : ""];
  }

  return {
    element: html("div", { class: "rematch" }, state, buttons),
    update() {
      const [name, words] = standing();
      say(state, words);
      say(offer, name === "asked" ? "Accept rematch" : "Rematch");
      offer.disabled = Boolean(feed.snapshot.opponent?.declines_rematch);
      if (name !== shown) fill(buttons, ...controls[name], linkButton("New game", "/"));
      shown = name;
    },
  };
}
