/** The panels beside the oceans. */

import { specimen } from "../board/hull.js";
import { shown } from "../board/numbering.js";
import { fill, html } from "../dom.js";
import { card } from "../widgets.js";
import { capitalised, sentence, spoken } from "../words.js";
import { abridged } from "./abridge.js";

/** @import {EntrySnapshot, OceanSnapshot, RuleSet, ShipDesign} from "../protocol.js" */
/** @import {Feed} from "./feed.js" */

/**
 * How a type fares: from the ships themselves if they show, and else from what shots have reported.
 * @param {RuleSet} rules
 * @param {OceanSnapshot} ocean
 * @param {ShipDesign} shipClass
 */
function condition(rules, ocean, shipClass) {
  const { hits, at_least, sunk } = ocean.damage[rules.ships.indexOf(shipClass)];
  const ships = ocean.ships?.filter((ship) => ship.letter === shipClass.letter);
  if (!ships && rules.draft_budget) return html("td", {}, "secret");
  if (!ships && !rules.announces_sinking)
    return html(
      "td",
      { title: at_least && "At least: a ship that moved may have been hit twice on one part" },
      `${hits}${at_least ? "+" : ""}/${shipClass.count * shipClass.turns[0].cells.length} hit`,
    );
  const total = ships?.length ?? shipClass.count;
  const afloat = ships?.filter((ship) => !ship.damaged.every(Boolean)).length ?? total - sunk;
  return html("td", { class: total > 0 && afloat === 0 && "gone" }, total > 0 ? `${afloat}/${total} afloat` : "none");
}

/**
 * @param {RuleSet} rules
 * @param {string[]} names The headings for the own fleet, if there is one, and the other.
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
      { class: "card fleets-card" },
      html("table", { class: "fleets" }, html("thead", {}, head), body),
      extras,
    ),
    /** @param {{own?: OceanSnapshot, other: OceanSnapshot}} oceans */
    update({ own, other }) {
      /** @param {ShipDesign} it */
      const row = (it) =>
        html(
          "tr",
          {},
          html("td", {}, specimen(it)),
          html("th", { scope: "row" }, `${capitalised(it.name)} (${it.letter.toUpperCase()})`),
          ...(own ? [own, other] : [other]).map((ocean, column) => {
            const cell = condition(rules, ocean, it);
            cell.dataset.whose = names[column];
            return cell;
          }),
        );
      fill(body, ...rules.ships.map(row));
      const wrecks = other.wrecks.map((cells) => cells.length);
      const sunk = `Enemy ships sunk: ${wrecks.length ? `${wrecks.join(" + ")} cells` : "none"}, from a budget of ${rules.draft_budget}.`;
      const scans = other.scans.map(({ centre, counts }) => {
        const found = counts.map((count, kind) => `${rules.ships[kind].letter.toUpperCase()}\u00a0${count}`);
        return html("span", {}, `Scan at ${shown(centre)}: ${found.join(", ")}`, html("br"));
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
export function tell(feed, entry) {
  const { you, opponent } = feed.snapshot;
  return shown(wording(feed, entry), [you.name, opponent?.name ?? ""]);
}

/**
 * Some entries as one line of the status.
 * @param {Feed} feed
 * @param {EntrySnapshot[]} entries
 */
export function gist(feed, entries) {
  const accounts = entries.map((entry) => tell(feed, entry));
  return abridged(accounts, { whole: "", cut: "The log has more." });
}

/**
 * @param {Feed} feed
 * @param {EntrySnapshot} entry
 */
function wording({ snapshot, log }, { seat, action, reports, text, number }) {
  const [verb, cell, ...others] = spoken(action).split(" ");
  const isVolley = verb === "fire" && (others.length > 0 || text.some((it) => it.includes(cell)));
  const found = verb === "scan" && reports[0].split(" ").slice(2).join(", ").replaceAll("=", " ");
  const said = found ? `Cells in the diamond: ${found}.` : text.map(sentence).join(" ");
  if (snapshot.mode === "watch") {
    const name = `${(seat === snapshot.seat ? snapshot.you : snapshot.opponent)?.name} (${seat})`;
    return verb === "move"
      ? `${name} moved the ship at ${cell}.`
      : `${name}${isVolley ? "" : `, ${verb} ${cell}`}: ${said.replace(/^You /, "").replaceAll("! You ", ", ")}`;
  }
  const hasMarks = () => log.slice(0, number).some((it) => it.seat === snapshot.seat && it.action.startsWith("fire"));
  if (verb === "special" && hasMarks()) return `${said} A ship may have moved, so your old marks may be stale.`;
  return seat === snapshot.seat && ["fire", "scan"].includes(verb) && !isVolley ? `${cell}: ${said}` : said;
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
