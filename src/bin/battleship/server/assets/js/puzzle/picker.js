/** Where puzzles come from: the generator, the clipboard, or a link. */

import { catalogue, publicLink, retry, request } from "../api.js";
import { html } from "../dom.js";
import { address, go, here, rename } from "../navigation.js";
import { recall, remember } from "../storage.js";
import { ask, button, buttonRow, card, copyable, field, select, slowButton, toast } from "../widgets.js";
import { capitalised, counted } from "../words.js";
import { BLANK } from "./marks.js";
import { askForPuzzle, leniently } from "./paste.js";
import { allSaves, forget } from "./saves.js";

/** @import {GenerateRequest, PuzzleClues} from "../protocol.js" */
/** @import {Save} from "./saves.js" */

/** @returns {GenerateRequest} */
const recipe = () => recall("recipe", { size: 8, grade: "easy" });

/** @param {string} puzzle Mail and chat programs would take a last full stop for the end of a sentence. */
export const fragmentOf = (puzzle) => `#${encodeURIComponent(puzzle).replace(/\.$/, "%2E")}`;

/** @param {{puzzle: string}} puzzle */
export const pathOf = ({ puzzle }) => `/puzzle${fragmentOf(puzzle)}`;

/**
 * The puzzle in the address, if it has one.
 * @param {AbortSignal} signal
 * @returns {Promise<?PuzzleClues>}
 */
export async function linkedPuzzle(signal) {
  const { fragment } = here();
  /** @param {string} text */
  const read = (text) => retry("/puzzles/read", { body: { puzzle: `${location.origin}/puzzle#${text}` }, signal });
  return fragment ? leniently(fragment, read) : null;
}

/**
 * Opens a new puzzle.
 * @param {AbortSignal} signal
 * @param {GenerateRequest} body
 */
export async function nextPuzzle(signal, body = recipe()) {
  toast("");
  const puzzle = await request("/puzzles/generate", { body, signal });
  remember("recipe", body);
  go(pathOf(puzzle));
}

/**
 * The puzzle in the link, or else the last one played, or else a new one.
 * @param {AbortSignal} signal
 * @returns {Promise<PuzzleClues>}
 */
export async function currentPuzzle(signal) {
  const last = recall("last-puzzle", allSaves()[0]?.puzzle);
  const [path, body] = last ? ["/puzzles/read", { puzzle: last }] : ["/puzzles/generate", recipe()];
  const puzzle = (await linkedPuzzle(signal)) ?? (await retry(path, { body, signal }));
  await catalogue(signal);
  remember("last-puzzle", puzzle.puzzle);
  rename(pathOf(puzzle));
  return puzzle;
}

/**
 * @param {Save} save
 * @param {() => void} dropped
 * @param {AbortSignal} signal
 */
function progressRow(save, dropped, signal) {
  const left = [...save.states[save.at]].filter((mark) => mark === BLANK).length;
  const title = [save.size ?? "Puzzle", save.grade].filter(Boolean).join(" ");
  const remove = () =>
    ask(
      "Drop this puzzle?",
      html("p", {}, "Its marks will be lost."),
      "Drop it",
      () => {
        forget(save.puzzle);
        dropped();
      },
      signal,
    );
  return html(
    "li",
    {},
    html("a", { href: address(pathOf(save)) }, title),
    html("span", { class: "note" }, `${counted(left, "cell")} left`),
    button("Drop", remove, { class: "quiet", "aria-label": `Drop the ${title}` }),
  );
}

/**
 * The puzzles that have marks and aren't finished.
 * @param {() => void} dropped
 * @param {AbortSignal} signal
 */
export function inProgress(dropped, signal) {
  return allSaves()
    .filter((save) => !save.isFinished)
    .map((save) => progressRow(save, dropped, signal));
}

/**
 * @param {PuzzleClues} puzzle The one on show.
 * @param {AbortSignal} signal
 */
export function picker(puzzle, signal) {
  const size = select(
    [6, 7, 8, 10, 12, 15].map((side) => [String(side), `${side}×${side}`]),
    String(recipe().size),
  );
  const grade = select(
    ["easy", "medium", "hard", "expert"].map((it) => [it, capitalised(it)]),
    recipe().grade,
  );
  const fleet = select(
    [
      ["", "Straight"],
      ["tetrominoes", "Tetrominoes"],
      ["pentominoes", "Pentominoes"],
    ],
    recipe().fleet ?? "",
  );
  const wanted = () => ({ size: Number(size.value), grade: grade.value, fleet: fleet.value || undefined });
  const generate = slowButton("New puzzle", (work) => nextPuzzle(work, wanted()), signal);
  const paste = () => askForPuzzle("Play it", (pasted) => go(pathOf(pasted)), signal);
  return [
    card(
      "Another puzzle",
      html("div", { class: "row" }, field("Size", size), field("Grade", grade), field("Ships", fleet)),
      buttonRow(generate, button("Paste one…", paste)),
    ),
    card("Share this puzzle", copyable("Link to this puzzle", publicLink(pathOf(puzzle)))),
  ];
}
