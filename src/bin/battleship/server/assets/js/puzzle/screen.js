/** Solitaire. */

import { retry } from "../api.js";
import { fill, html, say } from "../dom.js";
import { go } from "../navigation.js";
import { ask, button, buttonRow, card, finale, slowButton, switcher } from "../widgets.js";
import { PuzzleBoard } from "./board.js";
import { HintPanel } from "./hint.js";
import { BLANK, Marks, SHIP, WATER } from "./marks.js";
import { describeFlaw } from "./paste.js";
import { currentPuzzle, inProgress, nextPuzzle, pathOf, picker } from "./picker.js";
import { rosterRows } from "./roster.js";
import { rulesCard } from "./rules.js";

/** @import {CheckAnswer, Decision, Examination, HintAnswer, PuzzleRequest, SolveAnswer} from "../protocol.js" */
/** @import {Cell} from "../types.js" */
/** @typedef {{check: CheckAnswer, hint: HintAnswer, solve: SolveAnswer}} Answers */

/** @param {AbortSignal} signal */
export async function puzzleScreen(signal) {
  const puzzle = await currentPuzzle(signal);
  const marks = new Marks(puzzle);
  /** @type {?{state: string, answer: CheckAnswer}} The server's latest word, and the marks that it is about. */
  let checked = null;
  let isChecking = false;
  let name = `Solitaire, ${puzzle.rows.length}×${puzzle.columns.length}`;
  const brush = switcher(
    "Mark with",
    [
      [SHIP, "Ship"],
      [WATER, "Water"],
    ],
    () => {},
  );
  const board = new PuzzleBoard(marks, () => brush.value, changed, signal);
  /** @type {HintPanel} */
  const hint = new HintPanel({ ask: (work) => consult("hint", work), apply, redraw: draw }, marks, signal);
  const title = html("h1", { role: "status" });
  const flaw = html("div", { class: "card flaw", role: "alert", hidden: true });
  const roster = html("ul", { class: "roster" });
  const saves = html("ul", { class: "saves" });

  /**
   * The answer, or nothing if the marks have changed meanwhile.
   * @template {keyof Answers} Question
   * @param {Question} question
   * @param {AbortSignal} signal
   * @returns {Promise<?Answers[Question]>}
   */
  async function consult(question, signal) {
    const { state } = marks;
    /** @type {PuzzleRequest} */
    const body = { puzzle: puzzle.puzzle, grid: marks.rows };
    const answer = await retry(`/puzzles/${question}`, { body, signal });
    return state === marks.state ? answer : null;
  }

  async function changed() {
    hint.follow();
    if (isChecking) return;
    isChecking = true;
    try {
      while (checked?.state !== marks.state) {
        const answer = await consult("check", signal);
        if (answer) checked = { state: marks.state, answer };
      }
      marks.note({ isFinished: checked.answer.solved });
    } finally {
      isChecking = false;
    }
    draw();
    listSaves();
  }

  /** @param {Decision[]} decisions */
  function apply(decisions) {
    marks.set(decisions.map((it) => [it, it.value === "ship" ? SHIP : WATER]));
    return changed();
  }

  /** @param {AbortSignal} dialog */
  async function reveal(dialog) {
    const grid = (await consult("solve", dialog))?.grid;
    if (!grid) return;
    /** @type {[Cell, string][]} */
    const solution = board.grid.all().map((cell) => [cell, grid[cell.row][cell.column] === WATER ? WATER : SHIP]);
    marks.set(solution, { isAssisted: true });
    await changed();
  }

  async function examine() {
    /** @type {Examination} */
    const examination = await retry("/puzzles/examine", { body: { puzzle: puzzle.puzzle }, signal });
    const { grade, swapped } = examination;
    marks.note({
      grade: grade ?? (["ambiguous", "unsolvable"].includes(examination.status) ? examination.status : null),
    });
    if (grade) name += `, ${grade}`;
    flaw.hidden = !describeFlaw(examination);
    const swap = swapped && button("Swap the row and column counts", () => go(pathOf({ puzzle: swapped })));
    fill(flaw, html("p", { class: "problem" }, describeFlaw(examination)), swap);
    draw();
    listSaves();
  }

  /** @param {-1 | 1} step */
  function travel(step) {
    marks.travel(step);
    return changed();
  }

  function listSaves() {
    fill(saves, ...inProgress(followStorage, signal));
    savesCard.hidden = !saves.firstChild;
  }

  function draw() {
    const progress = checked?.state === marks.state ? checked.answer : null;
    const isFinished = Boolean(progress?.solved);
    if (isFinished && hint.frame) return hint.show(null);
    element.toggleAttribute("data-checking", !progress);
    board.draw(progress, hint.frame);
    hint.draw();
    element.classList.toggle("solved", isFinished && !marks.isAssisted);
    say(title, !isFinished ? name : marks.isAssisted ? "The solution" : "Solved!");
    hint.element.hidden = isFinished;
    solved.hidden = !isFinished || marks.isAssisted;
    revealed.hidden = !isFinished || !marks.isAssisted;
    fill(roster, ...rosterRows(puzzle, checked?.answer, hint.frame?.ships ?? []));
    undo.disabled = !marks.canTravel(-1);
    redo.disabled = !marks.canTravel(1);
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = event.key.toLowerCase();
    if (event.target instanceof Element && event.target.closest("dialog, select")) return;
    const isChord = event.ctrlKey || event.metaKey;
    if (key === "h" && !isChord && !event.altKey && !hint.element.hidden) hint.forward.click();
    if (!isChord || !["z", "y"].includes(key)) return;
    event.preventDefault();
    void travel(key === "y" || event.shiftKey ? 1 : -1);
  }

  function followStorage() {
    const { state } = marks;
    marks.reload();
    if (marks.state !== state) void changed();
    else draw();
    listSaves();
  }

  const undo = button("Undo", () => travel(-1));
  const redo = button("Redo", () => travel(1));
  /** @type {[Cell, string][]} */
  const blanks = board.grid.all().map((cell) => [cell, BLANK]);
  const clear = button("Clear", () => marks.set(blanks, { isAssisted: false }) && changed());
  const next = () => slowButton("Next puzzle", nextPuzzle, signal, { class: "primary" });
  const solved = finale(true, "Well done", "You found the whole fleet.", next());
  const revealed = finale(false, "That is the fleet", "Undo brings your own marks back.", next());
  const warning = "It takes the place of your marks. Undo brings them back.";
  const solve = button("Solve", () => ask("Show the solution?", html("p", {}, warning), "Show it", reveal, signal));
  const savesCard = card("In progress", saves);
  const element = html(
    "div",
    { class: "solitaire", "--rows": puzzle.rows.length, "--columns": puzzle.columns.length },
    title,
    board.grid.element,
    html(
      "div",
      { class: "side" },
      flaw,
      roster,
      html("div", { class: "card controls" }, brush.element, buttonRow(undo, redo, clear, solve)),
      hint.element,
      solved,
      revealed,
      rulesCard(puzzle.bent_ships.length > 0),
      savesCard,
      ...picker(puzzle, signal),
    ),
  );
  addEventListener("keydown", shortcut, { signal });
  addEventListener("storage", followStorage, { signal });
  await changed();
  void examine();
  return element;
}
