/** Drafting and placing a fleet. It is sent whole, when the player is ready. */

import { classOf } from "../board/cells.js";
import { Hand } from "../board/hand.js";
import { specimen } from "../board/hull.js";
import { shown } from "../board/numbering.js";
import { Ocean } from "../board/ocean.js";
import { html, say } from "../dom.js";
import { recall, remember } from "../storage.js";
import { button, buttonRow, statusBar } from "../widgets.js";
import { CLICK, capitalised, sentence } from "../words.js";
import { tableLook } from "./layout.js";
import { rulesCard } from "./rules.js";
import { seatPanels } from "./seats.js";

/** @import {Hull, PlanRequest, Seat, ShipDesign, Ticket} from "../protocol.js" */
/** @import {Stage} from "../types.js" */
/** @import {Context} from "./screen.js" */

/** @type {(letter: string) => Hull} A ship with an empty pose is still in the dock. */
const docked = (letter) => ({ letter, pose: "", damaged: [] });

/** @param {{game: string, seat: Seat}} place Where the browser keeps the ships that are placed so far. */
const planKey = ({ game, seat }) => `plan:${game}:${seat}`;

/**
 * Takes along the ships of a host whose quick match was merged into another.
 * @param {string} from
 * @param {{game: string, seat: Seat}} to
 */
export function movePlan(from, to) {
  const key = planKey({ game: from, seat: "A" });
  remember(planKey(to), recall(key, null) ?? recall(planKey(to), null));
  remember(key, null);
}

/**
 * Ships that this browser kept under a seat's token, before it had a key.
 * @param {{game: string, seat: Seat, mode: string, rules: string}} snapshot
 * @returns {?Hull[]}
 */
function planOfTicket({ game, seat, mode, rules }) {
  const tokens = recall("tickets", /** @type {Ticket[]} */ ([])).find((it) => it.game === game)?.tokens;
  const token = tokens?.[mode === "local" && seat === "B" ? 1 : 0];
  return token ? recall(`plan:${token.slice(0, 12)}:${rules}`, null) : null;
}

/**
 * @param {Context} context
 * @returns {Stage}
 */
export function setupStage({ feed, rules, signal }) {
  const key = planKey(feed.snapshot);
  const issued = () => rules.ships.flatMap(({ letter, count }) => Array.from({ length: count }, () => docked(letter)));
  let ships = recall(key, planOfTicket(feed.snapshot) ?? issued());
  /** @type {?string[]} The letters that can still be drafted, once the server has said. */
  let affordable = rules.draft_budget ? null : [];
  const status = statusBar();
  const seats = seatPanels(feed, signal);
  const ocean = new Ocean(rules, "own", "Your ocean");

  /** @param {Omit<PlanRequest, "ships">} question */
  const plan = (question) =>
    feed.plan({ ships: ships.map(({ letter, pose }) => ({ letter, pose: pose || null })), ...question }, signal);

  const hand = new Hand(
    ocean,
    {
      ships: () => ships,
      illegalPoses: async (ship) => (await plan({ lift: ships.indexOf(ship) })).refusals ?? {},
      drop: (ship, pose) => void change(ships.map((it) => (it === ship ? { ...it, pose } : it))),
      changed: update,
    },
    signal,
  );

  /** @param {Hull[]} fleet */
  async function change(fleet) {
    const isSameDraft = affordable && fleet.map((it) => it.letter).join() === ships.map((it) => it.letter).join();
    remember(key, (ships = fleet));
    if (rules.draft_budget && !isSameDraft) affordable = null;
    hand.release();
    const answer = affordable ?? (await plan({})).affordable;
    if (ships === fleet) affordable = answer;
    update();
  }

  async function submit() {
    const words = ships.map(({ letter, pose }) => (rules.draft_budget ? `${letter}:${pose}` : pose));
    await feed.act(`fleet ${words.join(" ")}`);
    remember(key, null);
  }

  /** @param {ShipDesign} shipClass */
  function dockRow(shipClass) {
    const { letter, name } = shipClass;
    const waiting = () => ships.filter((it) => it.letter === letter && !it.pose);
    /** @param {boolean} byKey */
    const take = (byKey) => waiting()[0] && hand.take(waiting()[0], byKey);
    const label = html("span");
    // A click with no press before it comes from the keyboard.
    const events = {
      onpointerdown: () => take(false),
      onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && take(true),
    };
    const slot = html("button", { type: "button", class: "slot", ...events }, specimen(shipClass), label);
    const drop = () => waiting()[0] ?? ships.findLast((it) => it.letter === letter);
    const fewer = button("−", () => change(ships.filter((it) => it !== drop())), { "aria-label": `One ${name} fewer` });
    const more = button("+", () => change([...ships, docked(letter)]), { "aria-label": `One ${name} more` });
    return {
      element: html("li", {}, slot, ...(rules.draft_budget ? [fewer, more] : [])),
      update() {
        const cost = rules.draft_budget ? `, costs\u00a0${shipClass.turns[0].cells.length}` : "";
        say(label, `${capitalised(name)} ×${waiting().length}${cost}`);
        slot.ariaPressed = String(waiting().includes(/** @type {Hull} */ (hand.held?.ship)));
        [slot.disabled, fewer.disabled, more.disabled] = [
          waiting().length === 0,
          !drop(),
          !affordable?.includes(letter),
        ];
      },
    };
  }

  function advice() {
    if (hand.whyIllegal) return shown(sentence(hand.whyIllegal));
    if (hand.held)
      return `Put the ${hand.held.shipClass.name} down${hand.pose ? ` at ${shown(hand.pose)}` : " on the board"}.`;
    if (affordable?.length) return "Spend your budget with +, then drag the ships to the board.";
    return ships.some((it) => !it.pose)
      ? `Drag ships to the board, and ${CLICK} one to turn it.`
      : `Drag a ship to move it, or ${CLICK} to turn it.`;
  }

  function update() {
    const { own, you, mode, opponent } = feed.snapshot;
    const spent = ships.reduce((sum, it) => sum + classOf(rules, it.letter).turns[0].cells.length, 0);
    say(
      status.title,
      mode === "local"
        ? `${you.name}, place your fleet`
        : `Place your fleet${opponent ? ` against ${opponent.name}` : ""}`,
    );
    say(status.detail, advice());
    status.detail.classList.toggle("problem", Boolean(hand.whyIllegal));
    say(dockTitle, rules.draft_budget ? `Draft: ${spent} of ${rules.draft_budget} cells` : "Still to place");
    ocean.draw({ ...own, ships: ships.filter((it) => it.pose) }, { lifted: hand.held?.ship });
    rows.forEach((row) => row.update());
    seats.update();
    turn.disabled = !hand.held;
    ready.disabled = affordable?.length !== 0 || ships.some((it) => !it.pose) || Boolean(hand.held);
  }

  const rows = rules.ships.map(dockRow);
  const dockTitle = html("h2");
  const dock = html("section", { class: "card dock" }, dockTitle, html("ul", {}, ...rows.map((row) => row.element)));
  const random = button("Random", async () => {
    const before = ships;
    const answer = await plan({ random: true });
    // The player may have placed or cleared ships meanwhile.
    if (ships === before) await change(answer.random ?? ships);
  });
  const turn = button("Turn", () => hand.rotate());
  const ready = button("Ready", submit, { class: "primary" });
  const tools = html(
    "div",
    { class: "card tools" },
    buttonRow(
      random,
      button("Clear", () => change(issued())),
      turn,
      ready,
    ),
  );
  const keys = "Keyboard: arrows move, Enter picks up and puts down, R turns, Esc puts back.";
  const help = [rulesCard(rules, true), html("p", { class: "note" }, keys)];
  const side = html("div", { class: "side" }, seats.invitation, seats.absence, ...help, seats.resign);
  void change(ships);
  return {
    element: html(
      "div",
      { class: `${tableLook(rules)} placing` },
      status.element,
      dock,
      html("div", { class: "oceans" }, ocean.element),
      tools,
      side,
    ),
    update,
  };
}
