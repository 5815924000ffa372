/** Where puzzles come from: the generator, the clipboard, or a link. */

import { catalogue, publicLink, retry, request } from "../api.js";
import { html } from "../dom.js";
import { go } from "../navigation.js";
import { recall, remember } from "../storage.js";
import { ask, button, buttonRow, card, copyable, field, select } from "../widgets.js";
import { capitalised, percent } from "../words.js";
import { BLANK } from "./marks.js";
import { askForPuzzle } from "./paste.js";
import { allSaves, forget } from "./saves.js";

/** @import {GenerateRequest, PuzzleClues} from "../protocol.js" */
/** @import {Save} from "./saves.js" */

const recipe = () => recall("recipe", { size: 8, grade: "easy" });

/** @param {{puzzle: string}} puzzle */
export const pathOf = ({ puzzle }) => `/puzzle#${encodeURIComponent(puzzle)}`;

/**
 * The puzzle in the link, or else the last one played, or else a new one.
 * @param {AbortSignal} signal
 * @returns {Promise<PuzzleClues>}
 */
export async function currentPuzzle(signal) {
  const text = decodeURIComponent(location.hash.slice(1)) || recall("last-puzzle", allSaves()[0]?.puzzle);
  const puzzle = await retry(text ? "/puzzles/read" : "/puzzles/generate", {
    body: text ? { puzzle: text } : recipe(),
    signal,
  });
  await catalogue(signal);
  remember("last-puzzle", puzzle.puzzle);
  history.replaceState(null, "", pathOf(puzzle));
  return puzzle;
}

/**
 * @param {Save} save
 * @param {AbortSignal} signal
 */
function progressRow(save, signal) {
  const state = save.states[save.at];
  const done = percent([...state].filter((mark) => mark !== BLANK).length / state.length);
  const title = [save.size ?? "Puzzle", save.grade].filter(Boolean).join(" ");
  const remove = () =>
    ask(
      "Drop this puzzle?",
      html("p", {}, "Its marks will be lost."),
      "Drop it",
      () => {
        forget(save.puzzle);
        row.remove();
      },
      signal,
    );
  const row = html(
    "li",
    {},
    html("a", { href: pathOf(save) }, title),
    html("span", { class: "note" }, `${done} marked`),
    button("Drop", remove, { class: "quiet", "aria-label": `Drop the ${title}` }),
  );
  return row;
}

/**
 * The puzzles that have marks and aren't finished.
 * @param {AbortSignal} signal
 */
export function inProgress(signal) {
  return allSaves()
    .filter((save) => !save.isFinished)
    .map((save) => progressRow(save, signal));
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
  const generate = button("New puzzle", async () => {
    /** @type {GenerateRequest} */
    const body = { size: Number(size.value), grade: grade.value };
    generate.disabled = true;
    go(pathOf(await request("/puzzles/generate", { body, signal }).finally(() => (generate.disabled = false))));
    remember("recipe", body);
  });
  const paste = () => askForPuzzle("Play it", (pasted) => go(pathOf(pasted)), signal);
  return [
    card(
      "Another puzzle",
      html("div", { class: "row" }, field("Size", size), field("Grade", grade)),
      buttonRow(generate, button("Paste one…", paste)),
    ),
    card("Share this puzzle", copyable("Link to this puzzle", publicLink(pathOf(puzzle)))),
  ];
}
