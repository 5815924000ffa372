/** Solitaire. */

import { retry } from "../api.js";
import { fill, html, say } from "../dom.js";
import { button, buttonRow, card, statusBar, switcher } from "../widgets.js";
import { sentence } from "../words.js";
import { PuzzleBoard } from "./board.js";
import { BLANK, Marks, SHIP, WATER } from "./marks.js";
import { currentPuzzle, picker } from "./picker.js";
import { drawShip } from "./pieces.js";

/** @import {CheckAnswer, Deduction, HintAnswer, PuzzleRequest, SolveAnswer} from "../protocol.js" */
/** @typedef {{check: CheckAnswer, hint: HintAnswer, solve: SolveAnswer}} Answers */

const HOW = "Find the fleet. Counts give each line's ship cells, and ships never touch, even at a corner.";
const KEYS =
  "Click or drag to mark; the right button marks the other kind. Click a count to fill its line. Keys: arrows, S, W, Delete, Ctrl+Z, Ctrl+Y.";

/**
 * @param {number} wanted
 * @param {number} found
 * @param {number} length
 */
function rosterRow(wanted, found, length) {
  const [look, sign] = found > wanted ? ["broken", " too many"] : found === wanted ? ["met", " ✓"] : ["", ""];
  const words = html("span", {}, `${found} of ${wanted}${sign}`);
  return (
    wanted + found > 0 &&
    html("li", { class: look, "aria-label": `Length ${length}: ${words.textContent}` }, drawShip(length), words)
  );
}

/**
 * @param {Deduction} step
 * @returns {HTMLElement[]}
 */
function chainRows(step) {
  return step.chain.flatMap((link) => [html("li", {}, link.text), ...chainRows(link)]);
}

/** @param {AbortSignal} signal */
export async function puzzleScreen(signal) {
  const puzzle = await currentPuzzle(signal);
  const marks = new Marks(puzzle);
  /** @type {?CheckAnswer} */
  let progress = null;
  /** @type {?HintAnswer} */
  let hint = null;
  let isChecking = false;
  const brush = switcher(
    "Mark with",
    [
      [SHIP, "Ship"],
      [WATER, "Water"],
    ],
    () => {},
  );
  const board = new PuzzleBoard(marks, () => brush.value, changed, signal);
  const status = statusBar();
  const roster = html("ul", { class: "roster" });
  const chain = html("ol", { class: "log", tabindex: 0 });

  /**
   * The answer, or nothing if the marks have changed meanwhile.
   * @template {keyof Answers} Question
   * @param {Question} question
   * @returns {Promise<?Answers[Question]>}
   */
  async function ask(question) {
    const grid = marks.rows;
    /** @type {PuzzleRequest} */
    const body = { puzzle: puzzle.puzzle, grid };
    const answer = await retry(`/puzzles/${question}`, { body, signal });
    return grid.join() === marks.rows.join() ? answer : null;
  }

  async function changed() {
    hint = null;
    draw();
    if (isChecking) return;
    isChecking = true;
    try {
      let answer = null;
      while (!answer) answer = await ask("check");
      progress = answer;
    } finally {
      isChecking = false;
    }
    draw();
  }

  async function advise() {
    if (!hint?.step) {
      hint = await ask("hint");
      return draw();
    }
    marks.set(hint.step.decides.map((it) => [it, it.value === "ship" ? SHIP : WATER]));
    await changed();
  }

  async function solve() {
    const grid = (await ask("solve"))?.grid;
    if (grid) marks.set(board.grid.all().map((cell) => [cell, grid[cell.row][cell.column] === WATER ? WATER : SHIP]));
    await changed();
  }

  /** @param {-1 | 1} step */
  function travel(step) {
    marks.travel(step);
    return changed();
  }

  function draw() {
    const advice = hint?.mistake?.text ?? hint?.step?.text;
    board.draw(progress, hint);
    element.classList.toggle("solved", Boolean(progress?.solved));
    say(
      status.title,
      progress?.solved ? "Solved!" : advice ? "Hint" : `Solitaire, ${puzzle.rows.length}×${puzzle.columns.length}`,
    );
    say(
      status.detail,
      advice ? sentence(advice) : progress?.solved ? "Every count is met, and the whole fleet is found." : HOW,
    );
    fill(
      roster,
      ...puzzle.fleet.map((wanted, index) => rosterRow(wanted, progress?.ships[index] ?? 0, index + 1)).reverse(),
    );
    fill(chain, ...(hint?.step ? chainRows(hint.step) : []));
    reasoning.hidden = !chain.firstChild;
    say(hintButton, hint?.step ? "Apply hint" : "Hint");
    [undo.disabled, redo.disabled, hintButton.disabled] = [
      !marks.canTravel(-1),
      !marks.canTravel(1),
      Boolean(progress?.solved),
    ];
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target instanceof HTMLTextAreaElement)
      return;
    event.preventDefault();
    void travel(key === "y" || event.shiftKey ? 1 : -1);
  }

  const undo = button("Undo", () => travel(-1));
  const redo = button("Redo", () => travel(1));
  const clear = button("Clear", () => marks.set(board.grid.all().map((cell) => [cell, BLANK])) && changed());
  const hintButton = button("Hint", advise, { class: "primary" });
  const reasoning = card("The hint, step by step", chain);
  const element = html(
    "div",
    { class: "table solitaire", "--rows": puzzle.rows.length, "--columns": puzzle.columns.length },
    status.element,
    html("div", { class: "oceans" }, board.grid.element),
    html(
      "div",
      { class: "card tools" },
      brush.element,
      buttonRow(undo, redo, clear),
      buttonRow(hintButton, button("Solve", solve)),
    ),
    html(
      "div",
      { class: "side" },
      reasoning,
      card("Fleet", roster),
      ...picker(puzzle),
      html("p", { class: "note" }, KEYS),
    ),
  );
  addEventListener("keydown", shortcut, { signal });
  await changed();
  return element;
}
