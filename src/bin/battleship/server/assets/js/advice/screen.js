/** Advice for a game on paper or in another app: tap a cell, and say what came of the shot. */

import { catalogue, retry } from "../api.js";
import { cellName, readCell } from "../board/cells.js";
import { mark } from "../board/marks.js";
import { shown } from "../board/numbering.js";
import { Ocean } from "../board/ocean.js";
import { download, fill, html, say } from "../dom.js";
import { basis } from "../game/heat.js";
import { rulesCard } from "../game/rules.js";
import { go } from "../navigation.js";
import { recall, remember } from "../storage.js";
import { ask, button, buttonRow, card, field, select, statusBar } from "../widgets.js";
import { sentence } from "../words.js";
import { resultButtons } from "./entries.js";

/** @import {AdviceAnswer, AdviceRequest} from "../protocol.js" */
/** @import {Cell} from "../types.js" */

/**
 * The second click of a double click would be taken for the next cell, which nobody has fired at.
 * @param {MouseEvent} event
 */
function dropRepeat(event) {
  if (event.detail > 1) event.stopPropagation();
}

/** @param {AbortSignal} signal */
export async function adviceScreen(signal) {
  const all = (await catalogue(signal)).rules;
  const rules = all.find((it) => it.name === recall("advised-rules", "classic")) ?? all[0];
  const key = `advice:${rules.name}`;
  let entries = recall(key, /** @type {string[]} */ ([]));
  let position = "";
  /** @type {string[]} */
  let restOfBlast = [];
  /** @type {?Cell} */
  let best = null;
  /** @type {Cell} */
  let chosen = { row: 0, column: 0 };
  let isAsking = false;
  const status = statusBar();
  const ocean = new Ocean(rules, "other", "Their ocean");
  const prompt = html("h2");
  const log = html("ol", { class: "log", "aria-label": "Entries, latest first" });

  /** @param {Cell} cell */
  function choose(cell) {
    chosen = cell;
    say(prompt, `What happened at ${shown(cellName(cell))}?`);
    fill(ocean.grid.overlay, best && mark("best", best), mark("cursor", cell));
  }

  /** @param {string[]} wanted They become the entries, unless they can't all be true. */
  async function adopt(wanted) {
    if (isAsking) return;
    isAsking = true;
    say(status.title, "Thinking…");
    /** @type {AdviceRequest} */
    const body = { rules: rules.name, entries: wanted };
    /** @type {AdviceAnswer} */
    const answer = await retry("/advice", { body, signal }).finally(() => (isAsking = false));
    status.detail.classList.toggle("problem", "refusal" in answer);
    if ("refusal" in answer) {
      const { reason, conflict } = answer.refusal;
      const lines = conflict.map((index) => wanted[index]).join("; ");
      say(status.title, "Not taken");
      return say(status.detail, shown(sentence(lines ? `${reason}: ${lines}` : reason)));
    }
    const { advice } = answer;
    const [verb, cell] = advice.best?.split(" ") ?? [];
    remember(key, (entries = wanted));
    position = advice.position;
    best = cell ? readCell(cell) : null;
    say(status.title, cell ? `${verb === "sonar" ? "Scan" : "Fire at"} ${shown(cell)}` : "Every ship is sunk");
    restOfBlast = advice.rest_of_blast;
    restMissed.hidden = restOfBlast.length === 0;
    if (!restMissed.hidden) say(status.title, "Enter what the blast hit");
    const why = advice.reason ? `It isn't the likeliest, but ${advice.reason}. ` : "";
    say(status.detail, `${why}Each number is the chance of a new hit, in percent. ${basis(advice.heat)}`);
    ocean.draw(advice.ocean, { heat: advice.heat });
    fill(log, ...entries.toReversed().map((line) => html("li", {}, shown(line))));
    undo.disabled = restart.disabled = entries.length === 0;
    choose(best ?? chosen);
  }

  ocean.grid.water.addEventListener("click", (event) => choose(ocean.grid.under(event) ?? chosen));
  ocean.grid.onCursor = choose;
  const results = resultButtons(
    rules,
    () => cellName(chosen),
    (line) => adopt([...entries, line]),
    signal,
  );
  const restMissed = button("The rest missed", () => adopt([...entries, ...restOfBlast]), {
    class: "primary",
    hidden: true,
  });
  const undo = button("Undo", () => adopt(entries.slice(0, -1)));
  const restart = button("New game", () =>
    ask("Start a new game?", html("p", {}, "The entries are dropped."), "Start", () => adopt([]), signal),
  );
  const choice = select(
    all.map((it) => [it.name, it.title]),
    rules.name,
  );
  choice.addEventListener("change", () => {
    remember("advised-rules", choice.value);
    go("/advice", { replace: true });
  });
  document.title = "Advice · Battleship";
  void adopt(entries);
  const answers = buttonRow(restMissed, ...results.common, undo);
  const rareAnswers = buttonRow(...results.rare);
  for (const row of [answers, rareAnswers]) row.addEventListener("click", dropRepeat, { capture: true });
  return html(
    "div",
    { class: "table advising", "--rows": rules.height, "--columns": rules.width },
    status.element,
    html("div", { class: "oceans" }, ocean.element),
    html("div", { class: "card tools" }, prompt, answers),
    html(
      "div",
      { class: "side" },
      rareAnswers,
      card(
        "A game on paper, or in another app",
        field("Rules", choice),
        html("p", { class: "note" }, "The advice allows for how people place ships. The numbers don't."),
        log,
        buttonRow(
          restart,
          button("Download", () => download("position.txt", position)),
        ),
      ),
      rulesCard(rules, true),
    ),
  );
}
