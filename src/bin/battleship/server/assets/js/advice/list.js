/** The list of entries, in which any can be corrected or removed. */

import { shown } from "../board/numbering.js";
import { html } from "../dom.js";
import { button, buttonRow } from "../widgets.js";
import { capitalised, spoken } from "../words.js";
import { readEntry } from "./turns.js";

/** @import {Adviser} from "./adviser.js" */
/**
 * @typedef {object} Editor
 * @property {(index: number) => void} correct
 * @property {(index: number, line: string) => void} replace
 * @property {(index: number) => void} remove
 */

/**
 * Latest first.
 * @param {string[]} entries
 * @param {{corrected: ?number, conflict: number[]}} state
 * @param {Editor} editor
 */
export function entryRows(entries, { corrected, conflict }, editor) {
  /** @type {(line: string, index: number) => HTMLElement} */
  const row = (line, index) =>
    html(
      "li",
      { class: conflict.includes(index) && "problem" },
      button(shown(spoken(line)).replace(/^afloat (\d+)/, "you have $1 afloat"), () => editor.correct(index), {
        class: "quiet entry",
        title: "Correct this entry",
        "aria-pressed": String(index === corrected),
      }),
      button("✕", () => editor.remove(index), { class: "quiet", "aria-label": `Remove ${shown(line)}` }),
    );
  return entries.map(row).reverse();
}

/**
 * Asks which ship the latest unclear sinking was.
 * @param {Adviser} adviser
 * @param {Editor} editor
 */
export function doubtPanel({ advice }, editor) {
  const doubt = advice?.doubts.at(-1);
  if (!doubt) return [];
  /** @param {string} line */
  const label = (line) => {
    const { details } = readEntry(line);
    const cells = details.slice(details.lastIndexOf("cells") + 1);
    return details.includes("cells") ? shown(cells.join(" ")) : capitalised(details.join(" "));
  };
  const cell = shown(doubt.readings[0].split(" ")[1]);
  const choices = doubt.readings.map((line) => button(label(line), () => editor.replace(doubt.entry, line)));
  return [html("p", {}, `Which ship sank at ${cell}? The likeliest is drawn.`), buttonRow(...choices)];
}
