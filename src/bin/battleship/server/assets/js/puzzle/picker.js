/** Where puzzles come from: the generator, the clipboard, or a link. */

import { catalogue, publicLink, retry, request } from "../api.js";
import { html } from "../dom.js";
import { go } from "../navigation.js";
import { recall, remember } from "../storage.js";
import { ask, button, buttonRow, card, copyable, field, select } from "../widgets.js";
import { capitalised } from "../words.js";
import { recent } from "./marks.js";

/** @import {GenerateRequest, PuzzleClues} from "../protocol.js" */

const recipe = () => recall("recipe", { size: 8, grade: "easy" });

/** @param {PuzzleClues} puzzle */
const pathOf = ({ puzzle }) => `/puzzle#${encodeURIComponent(puzzle)}`;

/**
 * The puzzle in the link, or else the last one played, or else a new one.
 * @param {AbortSignal} signal
 * @returns {Promise<PuzzleClues>}
 */
export async function currentPuzzle(signal) {
  const text = decodeURIComponent(location.hash.slice(1)) || recent()[0]?.puzzle;
  const puzzle = await retry(text ? "/puzzles/read" : "/puzzles/generate", {
    body: text ? { puzzle: text } : recipe(),
    signal,
  });
  await catalogue(signal);
  history.replaceState(null, "", pathOf(puzzle));
  return puzzle;
}

/**
 * @param {string} verb
 * @param {(puzzle: PuzzleClues) => unknown} take
 */
export function askForPuzzle(verb, take) {
  const text = html("textarea", { rows: 10, spellcheck: "false", required: true });
  const label = "Native, Bimaru, CSPLib, MiniZinc or Janko text, a Boats ID, or a puzz.link URL";
  ask("Paste a puzzle", field(label, text), verb, async () =>
    take(await request("/puzzles/read", { body: { puzzle: text.value } })),
  );
}

/** @param {PuzzleClues} puzzle The one on show. */
export function picker(puzzle) {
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
    go(pathOf(await request("/puzzles/generate", { body }).finally(() => (generate.disabled = false))));
    remember("recipe", body);
  });
  const paste = () => askForPuzzle("Play it", (pasted) => go(pathOf(pasted)));
  return [
    card(
      "Another puzzle",
      html("div", { class: "row" }, field("Size", size), field("Grade", grade)),
      buttonRow(generate, button("Paste one…", paste)),
    ),
    card("Share this puzzle", copyable("Link to this puzzle", publicLink(pathOf(puzzle)))),
  ];
}
