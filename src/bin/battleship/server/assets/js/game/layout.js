/** The layout that the battle and its review share: two oceans, which are tabs on a phone. */

import { Ocean } from "../board/ocean.js";
import { html } from "../dom.js";
import { statusBar, switcher } from "../widgets.js";
import { fleetsPanel } from "./panels.js";

/** @import {RuleSet} from "../protocol.js" */
/** @import {Context} from "./screen.js" */

/** @param {Context} context */
export function battleLayout({ feed, rules }) {
  const { mode, seat, you, opponent, phase } = feed.snapshot;
  const otherSeat = seat === "A" ? "B" : "A";
  const isNeutral = mode === "watch" || (mode === "local" && phase === "over");
  const titles = isNeutral
    ? [`${you.name} (${seat})`, `${opponent?.name} (${otherSeat})`]
    : ["Your ocean", "Enemy waters"];
  const own = new Ocean(rules, "own", titles[0]);
  const other = new Ocean(rules, "other", titles[1]);
  const oceans = html("div", { class: "oceans", "data-showing": "other" }, own.element, other.element);
  /** @type {["other" | "own", string][]} */
  const sides = [
    ["other", titles[1]],
    ["own", titles[0]],
  ];
  const tabs = switcher("Ocean to show", sides, (side) => (oceans.dataset.showing = side));
  tabs.element.classList.add("tabs");
  const status = statusBar();
  const tools = html("div", { class: "card tools" });
  const side = html("div", { class: "side" });
  const fleets = fleetsPanel(rules, isNeutral ? [seat, otherSeat] : ["Yours", "Enemy"]);
  const element = html("div", { class: tableLook(rules) }, status.element, tabs.element, oceans, tools, side);
  return { element, status, tabs, own, other, tools, side, fleets, isNeutral };
}

/**
 * On a phone, a tall board leaves room beside it for the controls.
 * @param {RuleSet} rules
 */
export function tableLook({ height, width }) {
  return height > 1.5 * width ? "table tall" : "table";
}
