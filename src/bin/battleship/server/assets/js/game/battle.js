/** A person's side of the battle: firing, scanning and moving. */

import { cellName, cellsAt, classOf, isSame, readCell } from "../board/cells.js";
import { Hand } from "../board/hand.js";
import { diamond, mark } from "../board/marks.js";
import { shown } from "../board/numbering.js";
import { fill, say } from "../dom.js";
import { viewSetting } from "../storage.js";
import { button, switcher, toast } from "../widgets.js";
import { CLICK, counted, sentence } from "../words.js";
import { heatPanel } from "./heat.js";
import { gist, logPanel } from "./panels.js";
import { rulesCard } from "./rules.js";
import { seatPanels } from "./seats.js";
import { battleLayout } from "./layout.js";

/** @import {Hull} from "../protocol.js" */
/** @import {Cell, Stage} from "../types.js" */
/** @import {Context} from "./screen.js" */

/** On a shared device, a second press within this time is taken for part of the first. */
const SETTLE_TIME = 500;

/**
 * @param {Context} context
 * @returns {Stage}
 */
export function battleStage(context) {
  const { feed, rules, signal } = context;
  const { element, status, tabs, own, other, tools, side, fleets } = battleLayout(context);
  const seats = seatPanels(feed, signal);
  const log = logPanel(feed);
  const heat = feed.snapshot.mode === "computer" ? heatPanel(context, tabs.choose, update) : null;
  /** @type {?Cell} Where a finger has aimed. A second tap there confirms it. */
  let aim = null;
  /** Under salvo rules, the cells that are marked for the volley at that step of the game. */
  const kept = viewSetting(`volley:${feed.snapshot.game}`, { step: -1, cells: /** @type {string[]} */ ([]) });
  let volley = kept.value.step === feed.snapshot.step ? kept.value.cells : [];
  const isVolley = () => rules.salvo && tool.value === "fire";
  let isSending = false;
  let isTouch = matchMedia("(pointer: coarse)").matches;
  /** When the screen last changed under the player's finger. */
  let changedAt = performance.now();
  const isSettling = () => feed.snapshot.mode === "local" && performance.now() - changedAt < SETTLE_TIME;
  const staysPut = () => hand.held?.ship.pose === hand.pose;
  const canAct = () => feed.snapshot.turn === feed.snapshot.seat && !isSending;
  /** @param {Hull} ship */
  const anyCell = (ship) => cellName(cellsAt(classOf(rules, ship.letter), ship.pose)[0]);

  /** @type {["fire" | "sonar" | "move", string][]} */
  const actions = [
    ["fire", "Fire"],
    ["sonar", ""],
    ["move", ""],
  ];
  let toolInUse = "fire";
  const tool = switcher("Action", actions, (chosen) => {
    // Beside "Fire at C3", "Fire" means the same.
    if (aim && chosen === toolInUse) return void confirm();
    toolInUse = chosen;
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
      drop: (_ship, _pose, byKey) => byKey && !staysPut() && void confirm(),
      changed: update,
    },
    signal,
  );

  /** The action that the confirming button would send, and its label. */
  function pending() {
    if (hand.held && hand.pose && !hand.whyIllegal)
      return [
        `move ${anyCell(hand.held.ship)} ${hand.pose}`,
        staysPut() ? "Stay, and spend a move" : `Move to ${shown(anyCell({ ...hand.held.ship, pose: hand.pose }))}`,
      ];
    if (isVolley())
      return volley.length === feed.snapshot.shots
        ? [`fire ${volley.join(" ")}`, `Fire ${counted(volley.length, "shot")}`]
        : null;
    return (
      aim && [`${tool.value} ${cellName(aim)}`, `${tool.value === "fire" ? "Fire at" : "Scan"} ${shown(cellName(aim))}`]
    );
  }

  async function confirm() {
    const action = pending()?.[0];
    if (!action || !canAct()) return;
    isSending = true;
    toast("");
    try {
      await feed.act(action);
      volley = [];
    } finally {
      isSending = false;
      changedAt = performance.now();
      aim = null;
      if (!signal.aborted) tool.choose("fire");
    }
  }

  /** @param {Cell} cell Whether a shot there could only repeat what is known. */
  function isSpent(cell) {
    const { other, seat } = feed.snapshot;
    if (other.marks[cell.row][cell.column] === ".") return false;
    const lastShot = feed.log.findLastIndex(
      (it) => it.seat === seat && it.action.startsWith("fire") && it.action.split(" ").includes(cellName(cell)),
    );
    return rules.moves === 0 || !feed.log.slice(lastShot + 1).some((it) => it.action === "special");
  }

  /** @param {?Cell} cell */
  function preview(cell) {
    const at = canAct() && tool.value !== "move" && cell;
    const area = at && tool.value === "sonar" && diamond(other.grid.all(), at, rules.scan_reach, true);
    const marked = isVolley() ? volley.map((name) => mark("reticle marked", readCell(name))) : [];
    fill(other.grid.overlay, area, ...marked, at && mark("reticle", at));
  }

  /** @param {string} name A cell to mark for the volley, or to take out of it. A single shot moves. */
  function toggle(name) {
    const { shots, step } = feed.snapshot;
    if (shots > 1 && volley.length === shots && !volley.includes(name))
      return toast(`All ${shots} shots are marked. To move one, ${CLICK} it first.`);
    volley = volley.includes(name) ? volley.filter((it) => it !== name) : [...volley, name].slice(-shots);
    kept.value = { step, cells: volley };
    preview(null);
    update();
  }

  /**
   * @param {Cell} cell
   * @param {boolean} needsSecondTap
   */
  function target(cell, needsSecondTap) {
    if (!canAct() || tool.value === "move" || isSettling()) return;
    const hasChoice = () => other.grid.all().filter((it) => !isSpent(it)).length >= feed.snapshot.shots;
    if (tool.value === "fire" && isSpent(cell) && hasChoice())
      return toast(`${shown(cellName(cell))} has been shot, and no ship can have come there since.`);
    if (isVolley()) return toggle(cellName(cell));
    const isConfirmed = !needsSecondTap || isSame(aim, cell);
    preview((aim = cell));
    if (isConfirmed) void confirm();
    update();
  }

  const { water } = other.grid;
  water.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  water.addEventListener("click", (event) => {
    const cell = other.grid.all().find((it) => other.grid.at(it) === event.target);
    const isSecondClick = event.detail > 1 && !isTouch;
    if (cell && !isSecondClick) target(cell, isTouch);
  });
  water.addEventListener("pointermove", (event) => event.pointerType !== "touch" && preview(other.grid.under(event)));
  water.addEventListener("pointerleave", () => preview(aim));
  other.grid.onCursor = preview;
  other.grid.onKey = (key, cell) => {
    if (key === "enter") target(cell, false);
    if (key === "f" && isVolley()) void confirm();
    return key === "enter" || key === "f";
  };

  function headline() {
    const { opponent, phase, turn, seat, mode, you } = feed.snapshot;
    if (!opponent) return "Waiting for an opponent";
    if (phase === "setup") return `${opponent.name} is placing ships`;
    if (turn !== seat) return mode === "computer" ? `${opponent.name} is thinking…` : `${opponent.name}'s turn`;
    return mode === "local" ? `${you.name}, your turn` : `Your turn against ${opponent.name}`;
  }

  function detail() {
    if (hand.whyIllegal) return shown(sentence(hand.whyIllegal));
    if (staysPut()) return "The ship is where it was. Drag it elsewhere, or this move will change nothing.";
    if (tool.value === "move") return `Drag one of your ships, or ${CLICK} it to turn it. Then confirm the move.`;
    if (tool.value === "sonar") return "Choose the centre. The scan counts each type's cells inside the diamond.";
    const latest = feed.log.filter((entry) => entry.text.length > 0).slice(-2);
    const advice = rules.salvo
      ? `Mark ${counted(feed.snapshot.shots, "cell")} in enemy waters, and then fire. A second ${CLICK} takes a mark back.`
      : "Choose a cell in enemy waters.";
    return gist(feed, latest) || (canAct() ? advice : "");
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
      : canAct() && (isTouch || hand.held || isVolley()) && pending()?.[1];
    // Under a finger it keeps its place, so that nothing moves when it is needed.
    const aiming = isVolley() ? `${volley.length} of ${counted(snapshot.shots, "shot")} marked` : "Tap to aim";
    say(proceed, label || (tool.value === "move" ? "Pick a ship" : aiming));
    proceed.disabled = !label;
    proceed.hidden = !label && !isTouch && !rules.salvo;
    tool.element.hidden = rules.moves + rules.scans === 0 || mustHandOver;
    tools.hidden = proceed.hidden && tool.element.hidden;
    if (mustHandOver) proceed.focus({ preventScroll: true });
    else if (canAct() && document.activeElement === document.body) other.grid.focus();
    fleets.update(snapshot);
    seats.update();
    log.update();
  }

  const proceed = button("", () => (canAct() ? confirm() : isSettling() || context.handOver()), { class: "primary" });
  tools.classList.add("actions");
  fill(tools, tool.element, proceed);
  status.element.prepend(seats.clock);
  fill(
    side,
    seats.invitation,
    seats.absence,
    fleets.element,
    heat?.element,
    log.element,
    rulesCard(rules, false),
    seats.resign,
  );
  return { element, update };
}
