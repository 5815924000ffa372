/** A person's side of the battle: firing, scanning and moving. */

import { cellName, cellsAt, classOf, isSame } from "../board/cells.js";
import { Hand } from "../board/hand.js";
import { diamond, mark } from "../board/marks.js";
import { fill, say } from "../dom.js";
import { button, switcher } from "../widgets.js";
import { sentence } from "../words.js";
import { heatPanel } from "./heat.js";
import { logPanel, seatPanels, tell } from "./panels.js";
import { battleLayout } from "./layout.js";

/** @import {Hull} from "../protocol.js" */
/** @import {Cell, Stage} from "../types.js" */
/** @import {Context} from "./screen.js" */

/**
 * @param {Context} context
 * @returns {Stage}
 */
export function battleStage(context) {
  const { feed, rules, signal } = context;
  const { element, status, tabs, own, other, tools, side, fleets } = battleLayout(context);
  const seats = seatPanels(feed);
  const log = logPanel(feed);
  const heat = feed.snapshot.mode === "computer" ? heatPanel(context, tabs.choose, update) : null;
  /** @type {?Cell} Where a finger has aimed. A second tap there confirms it. */
  let aim = null;
  let isSending = false;
  let isTouch = false;
  const canAct = () => feed.snapshot.turn === feed.snapshot.seat && !isSending;
  /** @param {Hull} ship */
  const anyCell = (ship) => cellName(cellsAt(classOf(rules, ship.letter), ship.pose)[0]);

  /** @type {["fire" | "sonar" | "move", string][]} */
  const actions = [
    ["fire", "Fire"],
    ["sonar", ""],
    ["move", ""],
  ];
  const tool = switcher("Action", actions, (chosen) => {
    tabs.choose(chosen === "move" ? "own" : "other");
    aim = null;
    preview(null);
    hand.release();
  });

  const hand = new Hand(
    own,
    {
      ships: () =>
        (tool.value === "move" && canAct() ? (feed.snapshot.own.ships ?? []) : []).filter(
          (it) => !it.damaged.every(Boolean),
        ),
      illegalPoses: async (ship) => (await feed.illegalMoves(anyCell(ship), signal)).refusals,
      // A move costs a turn, so letting go of the mouse doesn't make it.
      drop: (_ship, _pose, byKey) => byKey && void confirm(),
      changed: update,
    },
    signal,
  );

  /** The action that the confirming button would send, and its label. */
  function pending() {
    if (hand.held && hand.pose && !hand.whyIllegal)
      return [`move ${anyCell(hand.held.ship)} ${hand.pose}`, `Move to ${hand.pose}`];
    return aim && [`${tool.value} ${cellName(aim)}`, `${tool.value === "fire" ? "Fire at" : "Scan"} ${cellName(aim)}`];
  }

  async function confirm() {
    const action = pending()?.[0];
    if (!action || !canAct()) return;
    isSending = true;
    try {
      await feed.act(action);
    } finally {
      isSending = false;
      tool.choose("fire");
    }
  }

  /** @param {?Cell} cell */
  function preview(cell) {
    const at = canAct() && tool.value !== "move" && cell;
    const area = at && tool.value === "sonar" && diamond(other.grid.all(), at, rules.scan_reach, true);
    fill(other.grid.overlay, area, at && mark("reticle", at));
  }

  /**
   * @param {Cell} cell
   * @param {boolean} needsSecondTap
   */
  function target(cell, needsSecondTap) {
    if (!canAct() || tool.value === "move") return;
    const isConfirmed = !needsSecondTap || isSame(aim, cell);
    preview((aim = cell));
    if (isConfirmed) void confirm();
    update();
  }

  const { water } = other.grid;
  water.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  water.addEventListener("click", (event) => {
    const cell = other.grid.all().find((it) => other.grid.at(it) === event.target);
    if (cell) target(cell, isTouch);
  });
  water.addEventListener("pointermove", (event) => event.pointerType !== "touch" && preview(other.grid.under(event)));
  water.addEventListener("pointerleave", () => preview(aim));
  other.grid.onCursor = preview;
  other.grid.onKey = (key, cell) => {
    if (key === "enter") target(cell, false);
    return key === "enter";
  };

  function headline() {
    const { opponent, phase, turn, seat, mode, you } = feed.snapshot;
    if (!opponent) return "Waiting for an opponent";
    if (phase === "setup") return `${opponent.name} is placing ships`;
    if (turn !== seat) return mode === "computer" ? `${opponent.name} is thinking…` : `${opponent.name}'s turn`;
    return mode === "local" ? `${you.name}, your turn` : `Your turn against ${opponent.name}`;
  }

  function detail() {
    if (hand.whyIllegal) return sentence(hand.whyIllegal);
    if (tool.value === "move") return "Drag one of your ships, or click it to turn it. Then confirm the move.";
    if (tool.value === "sonar") return "Choose the centre. The scan counts each type's cells inside the diamond.";
    const latest = feed.log.filter((entry) => entry.text.length > 0).slice(-2);
    return latest.map((entry) => tell(feed, entry)).join(" ") || (canAct() ? "Choose a cell in enemy waters." : "");
  }

  function update() {
    const { snapshot } = feed;
    say(status.title, headline());
    say(status.detail, detail());
    status.detail.classList.toggle("problem", Boolean(hand.whyIllegal));
    own.draw(snapshot.own, { heat: heat?.of("own"), lifted: hand.held?.ship });
    other.draw(snapshot.other, { heat: heat?.of("other") });
    other.element.classList.toggle("armed", canAct() && tool.value !== "move");
    const [fire, scan, move] = tool.buttons;
    say(scan, `Scan (${snapshot.scans_left})`);
    say(move, `Move (${snapshot.moves_left})`);
    [fire.disabled, scan.disabled, move.disabled] = [1, snapshot.scans_left, snapshot.moves_left].map(
      (left) => !left || !canAct(),
    );
    const mustHandOver = snapshot.mode === "local" && snapshot.turn !== snapshot.seat;
    const label = mustHandOver
      ? `Hand over to ${snapshot.opponent?.name}`
      : canAct() && (isTouch || hand.held) && pending()?.[1];
    say(proceed, label || "");
    proceed.hidden = !label;
    tool.element.hidden = rules.moves + rules.scans === 0 || mustHandOver;
    tools.hidden = proceed.hidden && tool.element.hidden;
    if (mustHandOver) proceed.focus({ preventScroll: true });
    fleets.update(snapshot);
    seats.update();
    log.update();
  }

  const proceed = button("", () => (canAct() ? confirm() : context.handOver()), { class: "primary" });
  tools.classList.add("actions");
  fill(tools, tool.element, proceed);
  fill(side, seats.invitation, fleets.element, heat?.element, log.element, seats.resign);
  return { element, update };
}
