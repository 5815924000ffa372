/** Two searches on one puzzle, side by side. */

import { request, retry } from "../api.js";
import { html, say } from "../dom.js";
import { here, rename } from "../navigation.js";
import { askForPuzzle } from "../puzzle/paste.js";
import { fragmentOf, linkedPuzzle } from "../puzzle/picker.js";
import { button, describe, latestOnly, select, toast } from "../widgets.js";
import { foresight } from "./foresight.js";
import { Panel } from "./panel.js";
import { transport } from "./transport.js";
import { describeBoth } from "./wording.js";

/** @import {BundledPuzzles, PuzzleClues} from "../protocol.js" */

/** On this one the two methods differ plainly, and both trees are small. */
const FIRST_PUZZLE = "6x6/hard-3";
/** Browsers limit how often the address may change. */
const SHARING_DELAY = 200;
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
  const { query } = here();
  const texts = new Map(puzzles.map(({ name, puzzle }) => [name.replace(/\.txt$/, ""), puzzle]));
  const named = query.get("puzzle") ?? "";
  const choice = select(
    [...texts.keys()].map((name) => [name, name]),
    texts.has(named) ? named : FIRST_PUZZLE,
  );
  const summary = html("p", { class: "summary", role: "status" });
  const settings = [query.get("left") ?? "forward-checking", query.get("right") ?? "ac3"];
  const panels = settings.map((it) => new Panel(it, run));
  const isUnderstood =
    (!named || texts.has(named)) &&
    panels.every((it, side) => settings[side].split("_").every((word) => it.settings.split("_").includes(word)));
  if (!isUnderstood) toast("Part of this address names no puzzle or setting, so the usual one is shown.");
  const { controls, pause, revisions } = transport(panels, signal);
  revisions.checked = query.has("arcs");
  const supersede = latestOnly(signal);
  let sharing = 0;

  /**
   * The address has all that someone else needs to see the same searches, and pastes as its puzzle.
   * @param {PuzzleClues} clues
   */
  function share({ puzzle }) {
    const name = texts.has(choice.value) ? `&puzzle=${choice.value}` : "";
    const arcs = revisions.checked ? "&arcs=all" : "";
    const step = panels.some((it) => it.at > 0) ? `&step=${panels[0].at}-${panels[1].at}` : "";
    const sides = `left=${panels[0].settings}&right=${panels[1].settings}`;
    if (!signal.aborted) rename(`/solvers?${sides}${name}${arcs}${step}${fragmentOf(puzzle)}`);
  }

  async function run() {
    const work = supersede();
    clearTimeout(sharing);
    pause();
    say(summary, "Searching…");
    try {
      const body = { puzzle: texts.get(choice.value) ?? choice.value };
      /** @type {PuzzleClues} */
      const puzzle = await retry("/puzzles/read", { body, signal: work });
      share(puzzle);
      const shareSoon = () => {
        clearTimeout(sharing);
        sharing = setTimeout(share, SHARING_DELAY, puzzle);
      };
      revisions.onchange = panels[0].onShow = panels[1].onShow = shareSoon;
      const replays = await Promise.all(panels.map((panel) => panel.record(puzzle, work)));
      work.throwIfAborted();
      const isSameMethod = panels[0].name === panels[1].name;
      const sides = replays.map((replay, index) => ({
        name: isSameMethod ? `The ${["first", "second"][index]} search` : panels[index].name,
        replay,
        foresight: foresight(replay, replays[1 - index]),
      }));
      panels.forEach((panel, index) => panel.start(puzzle, sides[index], sides[1 - index]));
      say(summary, describeBoth(sides));
    } catch (error) {
      if (!work.aborted) say(summary, describe(error));
    }
  }

  /**
   * @param {PuzzleClues} pasted
   * @param {AbortSignal} dialog
   */
  async function add(pasted, dialog) {
    // A puzzle that is too large is refused while the dialog still has its text.
    await request("/solvers/watch", { body: { puzzle: pasted.puzzle, method: "backtracking" }, signal: dialog });
    offer(pasted);
    await run();
  }

  /** @param {PuzzleClues} clues */
  function offer({ puzzle, rows, columns }) {
    choice.append(html("option", { value: puzzle }, `pasted ${rows.length}x${columns.length}`));
    choice.selectedIndex = choice.length - 1;
  }

  const linked = !texts.has(named) && (await linkedPuzzle(signal));
  if (linked) offer(linked);
  choice.ariaLabel = "Puzzle";
  choice.addEventListener("change", run);
  document.title = "Solvers · Battleship";
  signal.throwIfAborted();
  await run();
  for (const [side, step] of (query.get("step")?.match(/\d+/g) ?? []).entries()) {
    const panel = panels.at(side);
    panel?.show(Math.min(Number(step), (panel.replay?.steps.length ?? 1) - 1));
  }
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
    html("p", { class: "note sharing" }, "To share this comparison, copy the page's address."),
  );
}
