/** Two searches on one puzzle, side by side. */

import { request, retry } from "../api.js";
import { html, say } from "../dom.js";
import { askForPuzzle } from "../puzzle/paste.js";
import { button, describe, select } from "../widgets.js";
import { foresight } from "./foresight.js";
import { Panel } from "./panel.js";
import { transport } from "./transport.js";
import { describeBoth } from "./wording.js";

/** @import {BundledPuzzles, PuzzleClues} from "../protocol.js" */

/** On this one the two methods differ plainly, and both trees are small. */
const FIRST_PUZZLE = "6x6/hard-3.txt";
const KEY = [
  ["left", "place left (an arrow at the ship's first cell)"],
  ["pruned", "just pruned"],
  ["propagated", "pruned only by propagation, or a node that the other search avoids"],
  ["clue", "the constraint"],
];

/** @param {AbortSignal} signal */
export async function solversScreen(signal) {
  /** @type {BundledPuzzles} */
  const { puzzles } = await retry("/solvers/puzzles", { signal });
  const options = puzzles.map(({ name, puzzle }) => /** @type {[string, string]} */ ([puzzle, name.slice(0, -4)]));
  const choice = select(options, puzzles.find(({ name }) => name === FIRST_PUZZLE)?.puzzle ?? "");
  const summary = html("p", { class: "summary", role: "status" });
  const panels = ["forward-checking", "ac3"].map((method) => new Panel(method, run));
  const { controls, pause } = transport(panels, signal);
  let latestRun = 0;

  async function run() {
    const thisRun = ++latestRun;
    pause();
    say(summary, "Searching…");
    try {
      /** @type {PuzzleClues} */
      const puzzle = await retry("/puzzles/read", { body: { puzzle: choice.value }, signal });
      const replays = await Promise.all(panels.map((panel) => panel.record(puzzle, signal)));
      if (thisRun !== latestRun) return;
      const isSameMethod = panels[0].name === panels[1].name;
      const sides = replays.map((replay, index) => ({
        name: isSameMethod ? `The ${["first", "second"][index]} search` : panels[index].name,
        replay,
        foresight: foresight(replay, replays[1 - index]),
      }));
      panels.forEach((panel, index) => panel.start(puzzle, sides[index], sides[1 - index]));
      say(summary, describeBoth(sides));
    } catch (error) {
      if (thisRun === latestRun) say(summary, describe(error));
    }
  }

  /**
   * @param {PuzzleClues} pasted
   * @param {AbortSignal} dialog
   */
  async function add({ puzzle, rows, columns }, dialog) {
    // A puzzle that is too large is refused while the dialog still has its text.
    await request("/solvers/watch", { body: { puzzle, method: "backtracking" }, signal: dialog });
    choice.append(html("option", { value: puzzle }, `pasted ${rows.length}x${columns.length}`));
    choice.selectedIndex = choice.length - 1;
    await run();
  }

  choice.ariaLabel = "Puzzle";
  choice.addEventListener("change", run);
  document.title = "Solvers · Battleship";
  await run();
  return html(
    "div",
    { class: "solvers" },
    html(
      "div",
      { class: "row controls" },
      choice,
      button("Paste…", () => askForPuzzle("Watch it", add, signal)),
      ...controls,
    ),
    summary,
    ...panels.map((panel) => panel.element),
    html("ul", { class: "row key" }, ...KEY.map(([look, meaning]) => html("li", { class: look }, meaning))),
  );
}
