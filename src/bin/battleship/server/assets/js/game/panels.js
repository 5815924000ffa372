/** The panels beside the oceans. */

import { specimen } from "../board/hull.js";
import { fill, html } from "../dom.js";
import { ask, button, card, copyable } from "../widgets.js";
import { capitalised, counted, sentence } from "../words.js";

/** @import {EntrySnapshot, OceanSnapshot, RuleSet, ShipDesign} from "../protocol.js" */
/** @import {Feed} from "./feed.js" */

/**
 * How a type fares: from the ships themselves if they show, and else from what shots have reported.
 * @param {RuleSet} rules
 * @param {OceanSnapshot} ocean
 * @param {ShipDesign} shipClass
 */
function condition(rules, ocean, shipClass) {
  const { hits, sunk } = ocean.damage[rules.ships.indexOf(shipClass)];
  const ships = ocean.ships?.filter((ship) => ship.letter === shipClass.letter);
  if (!ships && rules.draft_budget) return html("td", {}, "secret");
  if (!ships && !rules.announces_sinking)
    return html("td", {}, `${hits}/${shipClass.count * shipClass.turns[0].cells.length} hit`);
  const total = ships?.length ?? shipClass.count;
  const afloat = ships?.filter((ship) => !ship.damaged.every(Boolean)).length ?? total - sunk;
  return html("td", { class: total > 0 && afloat === 0 && "gone" }, total > 0 ? `${afloat}/${total} afloat` : "none");
}

/**
 * @param {RuleSet} rules
 * @param {[string, string]} names The headings for the own fleet and the other.
 */
export function fleetsPanel(rules, names) {
  const body = html("tbody");
  const extras = html("p", { class: "note" });
  const head = html(
    "tr",
    {},
    html("th", { colspan: 2 }, html("h2", {}, "Fleets")),
    ...names.map((name) => html("th", { scope: "col" }, name)),
  );
  return {
    element: html(
      "section",
      { class: "card" },
      html("table", { class: "fleets" }, html("thead", {}, head), body),
      extras,
    ),
    /** @param {{own: OceanSnapshot, other: OceanSnapshot}} oceans */
    update({ own, other }) {
      /** @param {ShipDesign} it */
      const row = (it) =>
        html(
          "tr",
          {},
          html("td", {}, specimen(it)),
          html("th", { scope: "row" }, `${capitalised(it.name)} (${it.letter.toUpperCase()})`),
          condition(rules, own, it),
          condition(rules, other, it),
        );
      fill(body, ...rules.ships.map(row));
      const wrecks = other.wrecks.map((cells) => cells.length);
      const sunk = `Enemy ships sunk: ${wrecks.length ? `${wrecks.join(" + ")} cells` : "none"}, from a budget of ${rules.draft_budget}.`;
      const scans = other.scans.map(({ centre, counts }) => {
        const found = counts.map((count, kind) => `${rules.ships[kind].letter.toUpperCase()} ${count}`);
        return html("span", {}, `Sonar at ${centre}: ${found.join(", ")}`, html("br"));
      });
      fill(extras, Boolean(rules.draft_budget) && !other.ships && sunk, ...scans);
    },
  };
}

/**
 * An entry of the log as one line.
 * @param {Feed} feed
 * @param {EntrySnapshot} entry
 */
export function tell({ snapshot }, { seat, action, reports, text }) {
  const [verb, cell] = action.split(" ");
  const found = verb === "sonar" && reports[0].split(" ").slice(2).join(", ").replaceAll("=", " ");
  const said = found ? `Cells in the diamond: ${found}.` : text.map(sentence).join(" ");
  if (snapshot.mode === "watch") {
    const name = `${(seat === snapshot.seat ? snapshot.you : snapshot.opponent)?.name} (${seat})`;
    return verb === "move"
      ? `${name} moved the ship at ${cell}.`
      : `${name}, ${verb} ${cell}: ${said.replace(/^You /, "")}`;
  }
  return seat === snapshot.seat && ["fire", "sonar"].includes(verb) ? `${cell}: ${said}` : said;
}

/** @param {Feed} feed */
export function logPanel(feed) {
  const list = html("ol", { class: "log", tabindex: 0, "aria-label": "Turns, latest first" });
  const element = card("Log", list);
  let told = 0;
  return {
    element,
    update() {
      for (const entry of feed.log.slice(told).filter((entry) => entry.text.length > 0)) {
        list.prepend(html("li", { class: entry.seat !== feed.snapshot.seat && "theirs" }, tell(feed, entry)));
      }
      told = feed.log.length;
      element.hidden = !list.firstChild;
    },
  };
}

/**
 * The link to share while the other seat is empty, and the way out of the game.
 * @param {Feed} feed
 */
export function seatPanels(feed) {
  const { game, mode } = feed.snapshot;
  const invitation = card(
    mode === "quick" ? "Looking for an opponent" : "Invite your opponent",
    html(
      "p",
      { class: "note" },
      `${mode === "quick" ? "The next player to ask joins you. So does" : "The other seat goes to"} whoever opens this link first.`,
    ),
    copyable("Invitation link", `${location.origin}/join/${game}`),
  );
  invitation.classList.add("invitation");
  const warning = () =>
    html(
      "p",
      {},
      feed.snapshot.opponent
        ? `${feed.snapshot.opponent.name} wins, and both fleets are shown.`
        : "Its link stops working.",
    );
  const resign = button(
    "",
    () =>
      ask(`${resign.textContent}?`, warning(), feed.snapshot.opponent ? "Resign" : "Close it", () =>
        feed.act("resign"),
      ),
    { class: "quiet" },
  );
  return {
    invitation,
    resign,
    update() {
      invitation.hidden = Boolean(feed.snapshot.opponent);
      resign.textContent = feed.snapshot.opponent ? "Resign this game" : "Close this game";
    },
  };
}

/** @param {RuleSet} rules */
export function summary(rules) {
  const ships = rules.ships.reduce((sum, it) => sum + it.count, 0);
  return [
    `${rules.height}×${rules.width}`,
    rules.draft_budget ? `draft ${rules.draft_budget} cells in secret` : counted(ships, "ship"),
    rules.names_hits && "hits name the type",
    rules.apart && "ships never touch",
    rules.moves > 0 && counted(rules.moves, "move"),
    rules.scans > 0 && counted(rules.scans, "scan"),
    rules.barrels[1] > 0 && "exploding barrels",
  ]
    .filter(Boolean)
    .join(", ");
}
