/**
 * Advice for a game on paper or in another app: tap a cell, and say what came of the shot. An entry is taken at once,
 * and the advice follows behind.
 */

import { catalogue } from "../api.js";
import { cellName, readCell } from "../board/cells.js";
import { border, mark } from "../board/marks.js";
import { shown } from "../board/numbering.js";
import { Ocean } from "../board/ocean.js";
import { download, fill, html, say } from "../dom.js";
import { basis } from "../game/heat.js";
import { tableLook } from "../game/layout.js";
import { fleetsPanel } from "../game/panels.js";
import { rulesCard } from "../game/rules.js";
import { showAgain } from "../navigation.js";
import { recall, remember, viewSetting } from "../storage.js";
import { button, buttonRow, card, select, statusBar, toast } from "../widgets.js";
import { sentence } from "../words.js";
import { Adviser } from "./adviser.js";
import { resultButtons } from "./entries.js";
import { Ledger } from "./ledger.js";
import { doubtPanel, entryRows } from "./list.js";
import { addToBlast, earlierReport, openBlast, readEntry, shipsAfloat, sketch, turnsOf } from "./turns.js";

/** @import {RuleSet} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @import {Editor} from "./list.js" */

const NUMBERS =
  "Each number is the chance of a new hit, in percent. Only the advice allows for how people place ships.";

/**
 * Drops a press while no cell is chosen, and the second click of a double click, which would be taken for the next cell.
 * A volley's results come all at once, so there it is meant.
 * @param {MouseEvent} event
 * @param {RuleSet} rules
 */
function dropStrayClick(event, rules) {
  const isDisabled = event.target instanceof Element && event.target.ariaDisabled === "true";
  if (isDisabled || (event.detail > 1 && !rules.salvo)) event.stopPropagation();
}

/** A new tab starts with the rules that were last chosen in any. */
const rulesOfTab = () => viewSetting("advised-rules", recall("advised-rules", "classic"));

/**
 * @param {RuleSet[]} all
 * @param {RuleSet} chosen
 */
function rulesChoice(all, chosen) {
  const choice = select(
    all.map((it) => [it.name, it.title.toLowerCase() === it.name ? it.title : `${it.name}: ${it.title}`]),
    chosen.name,
  );
  choice.ariaLabel = "Rules";
  choice.addEventListener("change", () => {
    remember("advised-rules", choice.value);
    rulesOfTab().value = choice.value;
    showAgain();
  });
  return choice;
}

/**
 * @param {Adviser} adviser
 * @param {string[]} entries
 * @returns {[string, string]} The heading, and the line below it.
 */
function verdict(adviser, entries) {
  const { advice, refusal } = adviser;
  if (refusal) {
    const lines = refusal.conflict.map((index) => entries[index]).join("; ");
    const reason = shown(sentence(lines ? `${refusal.reason}: ${lines}` : refusal.reason));
    return ["An entry is wrong", `${reason} Undo, or correct one in the list.`];
  }
  if (!advice) {
    const rest = shown(adviser.cells(entries).join(", "));
    return [rest ? `Fire at ${rest}` : "Thinking…", "You can go on entering results."];
  }
  const [verb, ...cells] = advice.best?.split(" ") ?? [];
  if (cells.length === 0) return ["Every ship is sunk", "There is nothing left to fire at."];
  const why = advice.reason ? `It isn't the likeliest, but ${advice.reason}. ` : "";
  return [`${verb === "sonar" ? "Scan" : "Fire at"} ${shown(cells.join(", "))}`, `${why}${basis(advice.heat)}`];
}

/** @param {AbortSignal} signal */
export async function adviceScreen(signal) {
  const all = (await catalogue(signal)).rules;
  const rules = all.find((it) => it.name === rulesOfTab().value) ?? all[0];
  rulesOfTab().value = rules.name;
  const ledger = new Ledger(rules.name);
  const adviser = new Adviser(rules.name, draw, signal);
  /** The entries on show. */
  let entries = ledger.entries;
  /** @type {?Cell} The player's own choice, which no advice moves. */
  let tapped = null;
  /** @type {?number} The position of the entry that is being corrected. */
  let corrected = null;
  const status = statusBar();
  const ocean = new Ocean(rules, "other", "Their ocean");
  const fleet = fleetsPanel(rules, ["Theirs"]);
  const prompt = html("h2");
  const list = html("ol", { class: "log entries", "aria-label": "Entries, latest first" });
  const doubt = html("section", { class: "card doubt" });

  const restOfBlast = () => openBlast(rules, entries)?.missing ?? [];
  const advised = () => (restOfBlast().length === 0 ? adviser.cells(entries) : []);
  const chosen = () => (tapped ? cellName(tapped) : (advised()[0] ?? ""));

  /** @param {?Cell} stillTapped */
  function changed(stillTapped = null) {
    entries = ledger.entries;
    tapped = stillTapped;
    corrected = null;
    void adviser.follow(entries);
    draw();
  }

  /** @param {string[]} lines */
  function append(...lines) {
    const { cell } = readEntry(lines[0]);
    const before = ledger.entries;
    const earlier = earlierReport(before, lines[0]);
    if (before[earlier] === lines[0]) return toast(`You have entered ${shown(lines[0])} already.`);
    const stored = before.filter((_, index) => index !== earlier);
    const blast = openBlast(rules, stored);
    if (cell && blast?.missing.includes(cellName(cell))) ledger.set(addToBlast(stored, blast, lines), true);
    else ledger.set([...stored, ...lines]);
    changed();
  }

  /** @type {(edit: () => string[]) => void} A position means nothing once another tab has changed the list. */
  const editList = (edit) => {
    if (ledger.entries.join() === entries.join()) ledger.set(edit());
    changed();
  };

  /** @param {number} index How many entries stand or fall with this one: with a barrel, those of its blast. */
  const span = (index) => (turnsOf(rules, entries).find((it) => it.start === index)?.end ?? index + 1) - index;

  /** @type {Editor} */
  const editor = {
    correct(index) {
      corrected = corrected === index ? null : index;
      tapped = corrected === null ? null : readEntry(entries[index]).cell;
      draw();
      scrollTo(0, 0);
    },
    replace: (index, line) => editList(() => entries.toSpliced(index, line === entries[index] ? 1 : span(index), line)),
    remove: (index) => editList(() => entries.toSpliced(index, span(index))),
  };

  /** @param {string} line */
  const enter = (line) => (corrected === null ? append(line) : editor.replace(corrected, line));

  /** @param {?Cell} cell */
  function tap(cell) {
    tapped = cell ?? tapped;
    draw();
  }

  function drawBoard() {
    const snapshot = sketch(rules, entries, adviser.drawn);
    ocean.draw(snapshot, { heat: restOfBlast().length > 0 ? null : adviser.advice?.heat });
    fleet.update({ other: snapshot });
    const blasts = turnsOf(rules, entries).filter((it) => it.blast.length > 0);
    fill(
      ocean.grid.overlay,
      ...blasts.map((it) => border(it.blast, it.missing.length > 0 ? "blast open" : "blast")),
      ...advised().map((name) => mark("best", readCell(name))),
      Boolean(chosen()) && mark("cursor", readCell(chosen())),
    );
    if (chosen()) ocean.grid.moveTo(readCell(chosen()));
  }

  function draw() {
    const isInBlast = restOfBlast().length > 0;
    const isOver = adviser.advice?.best === null && corrected === null;
    const [title, detail] = isInBlast
      ? [
          "Enter what the blast hit",
          "Tap each cell in the outline where it hit something. A ship that sank has one Sunk.",
        ]
      : verdict(adviser, entries);
    say(status.title, title);
    say(status.detail, detail);
    status.detail.classList.toggle("problem", Boolean(adviser.refusal) && !isInBlast);
    const isScan = Boolean(adviser.advice?.best?.startsWith("sonar")) && !tapped && corrected === null;
    const question = chosen()
      ? `What ${isScan ? "did the scan find" : "happened"} at ${shown(chosen())}?`
      : "Tap a cell";
    if (rules.scans > 0) results.at(-1)?.classList.toggle("primary", isScan);
    say(prompt, isOver ? "Game over" : corrected === null ? question : `Correcting. ${question}`);
    // A button that is really disabled would lose the focus.
    for (const result of results) result.ariaDisabled = String(!chosen() || isOver);
    special.disabled = isOver;
    shipLost.disabled = isOver || shipsAfloat(rules, entries) < 2;
    restMissed.disabled = !isInBlast;
    undo.disabled = !ledger.canUndo;
    redo.disabled = !ledger.canRedo;
    restart.disabled = entries.length === 0;
    restart.classList.toggle("primary", isOver);
    drawBoard();
    const focused = [...list.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
    fill(list, ...entryRows(entries, { corrected, conflict: (!isInBlast && adviser.refusal?.conflict) || [] }, editor));
    list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
    fill(doubt, ...(isOver ? [] : doubtPanel(adviser, editor)));
  }

  /** @type {(change: () => void) => () => void} */
  const changing = (change) => () => {
    change();
    changed();
  };
  const desk = { cell: chosen, corrected: () => (corrected === null ? "" : entries[corrected]), enter };
  const results = resultButtons(rules, desk, signal);
  const special = button("They moved or scanned", () => enter("special"), { hidden: rules.moves + rules.scans === 0 });
  const shipLost = button("I lost a ship", () => enter(`afloat ${shipsAfloat(rules, entries) - 1}`), {
    hidden: !rules.salvo,
  });
  const restMissed = button("The rest missed", () => append(...restOfBlast().map((it) => `miss ${it}`)), {
    hidden: rules.barrels[1] === 0,
  });
  const undo = button(
    "Undo",
    changing(() => ledger.undo(turnsOf(rules, ledger.entries).at(-1)?.start ?? 0)),
  );
  const redo = button(
    "Redo",
    changing(() => ledger.redo()),
  );
  const restart = button(
    "New game",
    changing(() => ledger.set([])),
    { title: "Undo brings this one back" },
  );
  const position = () => adviser.advice?.position ?? `rules ${rules.name}\n# columns from 0\n${entries.join("\n")}\n`;
  const answers = buttonRow(...results, restMissed, special, shipLost);
  answers.addEventListener("click", (event) => dropStrayClick(event, rules), { capture: true });
  ocean.grid.water.addEventListener("click", (event) => tap(ocean.grid.under(event)));
  ocean.grid.onCursor = tap;
  addEventListener(
    "storage",
    () => ledger.entries.join() !== entries.join() && changed(corrected === null ? tapped : null),
    { signal },
  );
  status.element.prepend(rulesChoice(all, rules));
  document.title = "Advice · Battleship";
  changed();
  return html(
    "div",
    { class: `${tableLook(rules)} advising`, "--rows": rules.height, "--columns": rules.width },
    status.element,
    html("div", { class: "oceans" }, ocean.element),
    html("div", { class: "card tools" }, prompt, answers, buttonRow(undo, redo)),
    html(
      "div",
      { class: "side" },
      doubt,
      fleet.element,
      card(
        "Entries",
        list,
        html("p", { class: "note" }, NUMBERS),
        buttonRow(
          restart,
          button("Download", () => download("position.txt", position())),
        ),
      ),
      rulesCard(rules, false),
    ),
  );
}
