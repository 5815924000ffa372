/** The rules and the signs, for someone who has never played. */

import { picture } from "../board/hull.js";
import { hitMark, mark } from "../board/marks.js";
import { numberingSwitch } from "../board/numbering.js";
import { html } from "../dom.js";
import { counted } from "../words.js";

/** @import {RuleSet} from "../protocol.js" */

const AT = { row: 0, column: 0 };

/** @param {RuleSet} rules */
export function summary(rules) {
  const ships = rules.ships.reduce((sum, it) => sum + it.count, 0);
  return [
    `${rules.height}×${rules.width}`,
    rules.draft_budget ? `draft ${rules.draft_budget} cells in secret` : counted(ships, "ship"),
    rules.names_hits && "hits name the type",
    rules.apart && "ships never touch",
    rules.hit_earns_shot && "a hit shoots again",
    rules.salvo && "a shot for each ship afloat",
    rules.moves > 0 && counted(rules.moves, "move"),
    rules.scans > 0 && counted(rules.scans, "scan"),
    rules.barrels[1] > 0 && "exploding barrels",
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {RuleSet} rules */
function signs(rules) {
  const hasBarrels = rules.barrels[1] > 0;
  /** @type {[boolean, SVGElement, string][]} */
  const all = [
    [true, mark("miss", AT), "miss"],
    [
      true,
      hitMark(AT, rules.names_hits ? rules.ships[0].letter : "."),
      rules.names_hits ? "hit, with the type" : "hit",
    ],
    [rules.announces_sinking, mark("cross wreck", AT), "sunk"],
    [rules.moves > 0, mark("hit stale", AT), "a hit that your ship has left"],
    [hasBarrels, mark("barrel", AT), "your barrel"],
    [hasBarrels, mark("barrel blown", AT), "exploded barrel"],
    [true, mark("latest", AT), "latest shot"],
  ];
  const items = all.map(
    ([applies, sign, meaning]) => applies && html("li", {}, picture({ high: 1, wide: 1 }, sign), meaning),
  );
  return html("ul", { class: "signs" }, ...items);
}

/**
 * @param {RuleSet} rules
 * @param {boolean} open
 */
export function rulesCard(rules, open) {
  return html(
    "details",
    { class: "card rules-card", open },
    html("summary", {}, `How to play: ${rules.title}`),
    html("ul", { class: "explanation" }, ...rules.explanation.map((line) => html("li", {}, line))),
    signs(rules),
    numberingSwitch(),
  );
}
