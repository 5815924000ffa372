/** Pasting a puzzle, with a warning if it hasn't exactly one solution. */

import { ApiError, request } from "../api.js";
import { fill, html } from "../dom.js";
import { withoutPunctuation } from "../navigation.js";
import { ask, button, field } from "../widgets.js";

/** @import {Examination, PuzzleClues} from "../protocol.js" */

const EXAMPLE = ["1 0 2 1", "2 1 0 1", "2 1", "S000", "0000", "0000", "0000"].join("\n");

/**
 * Asks about a link as it is, and if that can't be read, without the end of the sentence that it was copied from.
 * @template T
 * @param {string} link
 * @param {(link: string) => Promise<T>} ask
 */
export function leniently(link, ask) {
  return ask(link).catch((error) => {
    const bare = withoutPunctuation(link.trim());
    if (!(error instanceof ApiError) || bare === link.trim()) throw error;
    return ask(bare).catch(() => Promise.reject(error));
  });
}

/** @param {Examination} examination */
export function describeFlaw({ status, cause }) {
  if (status === "unsolvable") return `This puzzle has no solution: ${cause}.`;
  if (status === "unknown") return "The check ran out of time, so this puzzle may have no solution, or several.";
  return status === "ambiguous" ? `This puzzle is ambiguous. ${cause}` : "";
}

/** @param {string} text */
function readFleet(text) {
  if (!/^\s*\d+([\s,]+\d+)*\s*$/.test(text)) throw new Error("write the fleet as numbers, such as 4,3,2,1");
  return text.match(/\d+/g)?.map(Number);
}

/**
 * @param {string} verb
 * @param {(puzzle: PuzzleClues, signal: AbortSignal) => unknown} take Its signal aborts when the dialog closes.
 * @param {AbortSignal} screen
 */
export function askForPuzzle(verb, take, screen) {
  const offers = html("div", { class: "row" });
  const fleet = html("input", { type: "text", placeholder: "4,3,2,1", oninput: () => fill(offers) });
  const fleetField = field("The fleet: how many ships of length 1, 2, 3 and so on", fleet);
  const reset = () => {
    fill(offers);
    fleetField.hidden = true;
  };
  const text = html("textarea", { rows: 8, spellcheck: "false", required: true, placeholder: EXAMPLE, oninput: reset });
  const useExample = () => {
    text.value = EXAMPLE;
    reset();
  };
  const example = html(
    "p",
    { class: "note" },
    "As text: the row counts, the column counts, how many ships of length 1, 2 and so on, and the grid. ",
    button("Use the example", useExample, { class: "link" }),
  );
  const label = "A puzzle's text or saved game, or a link from this page, puzz.link, Penpa+ or Boats";

  /** The puzzle of an offer that was just taken. */
  let accepted = "";

  /**
   * @param {string} puzzle
   * @param {AbortSignal} signal
   */
  async function open(puzzle, signal) {
    accepted = "";
    await take(await request("/puzzles/read", { body: { puzzle }, signal }), signal);
  }

  /**
   * Goes through the form, so that a refusal is shown in the dialog.
   * @param {string} puzzle
   */
  function accept(puzzle) {
    accepted = puzzle;
    text.form?.requestSubmit();
  }

  /**
   * @param {number[]} usual
   * @param {string} advice
   */
  function askForFleet(usual, advice) {
    fleet.value = usual.join();
    fleetField.hidden = false;
    fleet.focus();
    return new Error(`This link has no fleet that fits its counts. ${advice}`);
  }

  /** @param {AbortSignal} signal */
  async function submit(signal) {
    if (accepted) return open(accepted, signal);
    const counts = fleetField.hidden ? undefined : readFleet(fleet.value);
    /** @type {(puzzle: string) => Promise<Examination>} */
    const examine = (puzzle) => request("/puzzles/examine", { body: { puzzle, fleet: counts }, signal });
    const isLink = /^\s*https?:\S+\s*$/.test(text.value);
    const examination = await (isLink ? leniently(text.value, examine) : examine(text.value)).catch((error) => {
      throw error.code === "no-fleet" ? askForFleet([], "Which ships are hidden?") : error;
    });
    const { puzzle, swapped, status } = examination;
    if (examination.usual_fleet) {
      const advice =
        status === "unsolvable"
          ? "This one was guessed from them, and it leaves no solution. Which ships are hidden?"
          : "They add up to this one. Is it right?";
      throw askForFleet(examination.usual_fleet, advice);
    }
    const warnings = [describeFlaw(examination), swapped && "Its row and column counts look swapped."].filter(Boolean);
    if (warnings.length === 0) return open(puzzle, signal);
    // The server opens no puzzle that is plainly impossible.
    const canOpen =
      status !== "unsolvable" || (await request("/puzzles/read", { body: { puzzle }, signal }).catch(() => null));
    fill(
      offers,
      swapped && button("Swap the row and column counts", () => accept(swapped), { class: "primary" }),
      canOpen && button(`${verb} anyway`, () => accept(puzzle)),
    );
    throw new Error(warnings.join(" "));
  }

  reset();
  ask(
    "Paste a puzzle",
    html("div", { class: "paste" }, field(label, text), example, fleetField, offers),
    verb,
    submit,
    screen,
  );
}
