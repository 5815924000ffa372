/** Pasting a puzzle, with a warning if it hasn't exactly one solution. */

import { request } from "../api.js";
import { fill, html } from "../dom.js";
import { ask, button, field } from "../widgets.js";
import { sentence } from "../words.js";

/** @import {Examination, PuzzleClues} from "../protocol.js" */

/** @param {Examination} examination */
export function describeFlaw({ status, cause }) {
  if (status === "unsolvable")
    return `This puzzle has no solution: ${sentence(cause ?? "").replace(/^./, (it) => it.toLowerCase())}`;
  return status === "ambiguous" ? `This puzzle has more than one solution. ${cause}` : "";
}

/** @param {string} text A link from this page holds its puzzle after the `#`. */
function unlinked(text) {
  const [, puzzle] = text.trim().match(/^\S*\/puzzle#(\S+)$/) ?? [];
  return puzzle ? decodeURIComponent(puzzle) : text;
}

/**
 * @param {string} verb
 * @param {(puzzle: PuzzleClues) => unknown} take
 */
export function askForPuzzle(verb, take) {
  const offers = html("div", { class: "row" });
  const text = html("textarea", { rows: 10, spellcheck: "false", required: true, oninput: () => fill(offers) });
  const label = "A puzzle's text, a Boats ID, or a link from this page, puzz.link or Penpa+";
  /** @param {string} puzzle */
  const open = async (puzzle) => {
    await take(await request("/puzzles/read", { body: { puzzle } }));
    text.closest("dialog")?.close();
  };
  ask("Paste a puzzle", html("div", { class: "paste" }, field(label, text), offers), verb, async () => {
    /** @type {Examination} */
    const examination = await request("/puzzles/examine", { body: { puzzle: unlinked(text.value) } });
    const { puzzle, swapped, status } = examination;
    const flaw = describeFlaw(examination);
    if (!flaw) return open(puzzle);
    const canOpen = status === "ambiguous" || (await request("/puzzles/read", { body: { puzzle } }).catch(() => null));
    fill(
      offers,
      swapped && button("Swap the row and column counts", () => open(swapped), { class: "primary" }),
      canOpen && button(`${verb} anyway`, () => open(puzzle)),
    );
    throw new Error(swapped ? `${flaw} Its row and column counts look swapped.` : flaw);
  });
}
