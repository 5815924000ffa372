/** The end of a game: both fleets, each shot beside the best there was, and a rematch. */

import { readCell } from "../board/cells.js";
import { mark } from "../board/marks.js";
import { shown } from "../board/numbering.js";
import { download, fill, html, say } from "../dom.js";
import { viewSetting } from "../storage.js";
import { button, buttonRow, card, finale, latestOnly, linkButton, notice, switcher } from "../widgets.js";
import { capitalised, counted, percent, spoken } from "../words.js";
import { abridged } from "./abridge.js";
import { basis } from "./heat.js";
import { battleLayout } from "./layout.js";
import { tell } from "./panels.js";
import { rematchPanel } from "./rematch.js";

/** @import {HeatMap, ReviewedTurn, Seat, SeatLuck} from "../protocol.js" */
/** @import {Stage} from "../types.js" */
/** @import {Context} from "./screen.js" */

/** @param {SeatLuck} luck */
function describeLuck({ shots, hits, expected, deviations, remembered }) {
  if (shots === 0) return "no shots.";
  const words = ["very unlucky", "unlucky", "about as expected", "lucky", "very lucky"];
  const verdict = words[2 + Math.sign(deviations) * Math.min(2, Math.floor(Math.abs(deviations)))];
  return `${hits} of ${shots} shots hit, where the odds gave ${expected.toFixed(1)}: ${remembered && deviations >= 1 ? "luck, or memory" : verdict}.`;
}

/**
 * @param {ReviewedTurn} turn
 * @param {number} index
 * @param {() => void} onclick
 */
function turnRow({ action, shot }, index, onclick) {
  const [verb, cell, ...others] = shown(spoken(action)).split(" ");
  const result = shot?.outcome.match(others.length > 0 ? /\((.*)\)/ : /^([^(]*)/)?.[1].trim();
  const odds = { class: "odds", "--chance": percent(shot?.chance ?? 0), "--best": percent(shot?.best ?? 0) };
  return html(
    "button",
    { type: "button", class: shot?.flagged && "flagged", onclick },
    html("span", {}, String(index + 1)),
    html(
      "span",
      {},
      shot
        ? `${others.length > 0 ? "" : `${cell} `}${result}${shot.flagged ? " ⚑" : ""}`
        : `${capitalised(verb)} ${cell}`,
    ),
    html("span", odds),
    html("span", {}, shot ? `${percent(shot.chance)} / ${percent(shot.best)}` : ""),
  );
}

/**
 * @param {Context} context
 * @returns {Stage}
 */
export function reviewStage(context) {
  const { feed, signal } = context;
  const { you, opponent, seat: viewer, winner } = feed.snapshot;
  if (!opponent || !winner) {
    const title = opponent ? "This game was called off" : "This game was closed";
    return { element: notice(title, linkButton("New game", "/", "primary")), update() {} };
  }
  const { element, status, tabs, own, other, tools, side, fleets, isNeutral } = battleLayout(context);
  /** @param {?Seat} seat */
  const nameOf = (seat) => {
    const name = seat === viewer ? (isNeutral ? you.name : "You") : opponent.name;
    return isNeutral && you.name === opponent.name ? `${name} (${seat})` : name;
  };
  /** @type {ReviewedTurn[]} */
  let turns = [];
  /** The turn on show. One past the last is the final position. */
  let position = 0;
  const place = viewSetting(`review:${feed.snapshot.game}`, /** @type {?number} */ (null));
  const list = html("div", { class: "turns" });
  const noticed = html("p", { class: "note" });
  const luck = html("div", {}, html("p", { class: "note" }, "Going over the shots…"));
  /** @type {[Seat, string][]} */
  const players = [
    [viewer, nameOf(viewer)],
    [viewer === "A" ? "B" : "A", nameOf(viewer === "A" ? "B" : "A")],
  ];
  const whose = switcher("Whose shots", players, listTurns);
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 0,
    "aria-label": "Turn",
    oninput: () => show(Number(slider.value)),
  });

  function listTurns() {
    const rows = turns.map((turn, index) => {
      const row = turn.seat === whose.value && turnRow(turn, index, () => visit(index));
      if (row) Object.assign(row, { ariaCurrent: String(index === position), value: String(index) });
      return row;
    });
    fill(list, ...rows);
    flagged.disabled = !turns.some((turn) => turn.seat === whose.value && turn.shot?.flagged);
  }

  /** @param {?HeatMap} heat */
  function account(heat) {
    if (!turns[position]) {
      const last = feed.log[feed.log.length - 1];
      const how = last.text.length > 0 ? tell(feed, last) : `${nameOf(last.seat)} resigned.`;
      const advice = "Both fleets are shown. Step back to review the game.";
      return abridged([how], { whole: advice, cut: advice });
    }
    const { seat, action, shot } = turns[position];
    const start = `Turn ${position + 1}, ${nameOf(seat)}: ${shown(spoken(action))}`;
    if (!shot) return `${start}.`;
    const flag = shot.flagged ? "One of the worst choices. " : "";
    if (action.split(" ").length > 2)
      return `${start}, a ${shot.outcome}. Its shots had ${percent(shot.chance)} on average, and the likeliest cells ${percent(shot.best)}. ${flag}`;
    const best =
      shot.chance < shot.best ? `${shown(shot.best_cell)} (circled) had ${percent(shot.best)}` : "none was better";
    return `${start}, a ${shot.outcome}. It had ${percent(shot.chance)}; ${best}. ${flag}${heat ? basis(heat) : ""}`;
  }

  const supersede = latestOnly(signal);

  /** @param {number} wanted */
  async function show(wanted) {
    const asking = supersede();
    position = Math.max(0, Math.min(turns.length, wanted));
    slider.value = String(position);
    if (turns.length > 0) place.value = position;
    const turn = turns.at(position);
    const frame = turn ? await feed.reviewFrame(position, asking) : { ...feed.snapshot, heat: null };
    const target = turn?.seat === viewer ? other : own;
    for (const [ocean, snapshot] of /** @type {const} */ ([
      [own, frame.own],
      [other, frame.other],
    ])) {
      ocean.draw(snapshot, { heat: ocean === target ? frame.heat : null });
      fill(
        ocean.grid.overlay,
        ocean === target &&
          turn?.shot &&
          turn.shot.chance < turn.shot.best &&
          mark("best", readCell(turn.shot.best_cell)),
      );
    }
    if (turn) tabs.choose(target === own ? "own" : "other");
    fleets.update(frame);
    say(status.detail, account(frame.heat));
    for (const row of list.querySelectorAll("button")) {
      row.ariaCurrent = String(row.value === String(position));
      if (row.ariaCurrent === "true") list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }

  /** @param {number} turn On a phone the list of turns is far below the board. */
  function visit(turn) {
    status.element.scrollIntoView({ block: "nearest" });
    return show(turn);
  }

  function nextFlagged() {
    const all = turns.flatMap((turn, index) => (turn.seat === whose.value && turn.shot?.flagged ? [index] : []));
    return visit(all.find((index) => index > position) ?? all[0]);
  }

  async function load() {
    const review = await feed.review(signal);
    turns = review.turns;
    position = turns.length;
    slider.max = String(position);
    slider.value = slider.max;
    fill(
      luck,
      ...players.map(([seat, name]) =>
        html("p", { class: "note" }, html("strong", {}, `${name}: `), describeLuck(review.luck[seat])),
      ),
    );
    say(noticed, review.noticed ?? "");
    listTurns();
    if (place.value === null) return;
    whose.choose(turns[place.value]?.seat ?? viewer);
    await show(place.value);
  }

  function update() {
    rematch.update();
  }

  const rematch = rematchPanel(feed);
  const isOwnWin = !isNeutral && winner === viewer;
  const shots = feed.log
    .filter((it) => it.seat === winner && it.action.startsWith("fire"))
    .flatMap((it) => it.action.split(" ").slice(1)).length;
  const isSunk = feed.log.at(-1)?.action.startsWith("fire");
  const ending = finale(
    isOwnWin || feed.snapshot.mode === "local",
    isOwnWin ? "You won!" : `${nameOf(winner)} won`,
    isSunk ? `The last ship sank after ${counted(shots, "shot")}.` : "The game ended early.",
    rematch.element,
  );
  say(status.title, "Review");
  const flagged = button("⚑ Worst", nextFlagged, { disabled: true, "aria-label": "Next of the worst choices" });
  const steps = buttonRow(
    button("‹ Back", () => visit(position - 1)),
    button("Next ›", () => visit(position < turns.length ? position + 1 : 0)),
    flagged,
  );
  fill(tools, steps, slider);
  fill(
    side,
    card("Luck", luck, noticed),
    card(
      context.rules.salvo ? "Each volley's mean chance / the best" : "Each shot's chance / the best",
      whose.element,
      list,
    ),
    fleets.element,
    button("Download record", async () =>
      download(`battleship-${feed.snapshot.game.slice(0, 6)}.txt`, await feed.record(signal)),
    ),
  );
  element.classList.add("reviewing");
  element.prepend(ending);
  void show(0);
  void load();
  return { element, update };
}
