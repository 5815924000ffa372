/** The puzzles that have marks. Each has a key of its own, so that no tab writes over another's. */

import { keysFrom, recall, remember } from "../storage.js";

/**
 * @typedef {object} Save
 * @property {string} puzzle
 * @property {string[]} states For undo. Each has a character for each cell.
 * @property {number} at The state on show.
 * @property {number} [time] Of the last change.
 * @property {string} [size]
 * @property {?string} [grade]
 * @property {boolean[]} [assisted] For each state, whether Solve has had a part in it.
 * @property {boolean} [isFinished]
 */

const PREFIX = "puzzle:";
/** Only finished puzzles are ever dropped. */
const MAX_FINISHED = 20;

/** @param {string} puzzle */
export function load(puzzle) {
  adoptOldList();
  const stored = recall(PREFIX + puzzle, /** @type {?(Save & {revealed?: string})} */ (null));
  if (!stored) return null;
  // An earlier release kept the state that Solve made.
  const { revealed, ...save } = stored;
  return { assisted: save.states.map((it) => it === revealed), ...save };
}

/** @param {Save} save */
export function store(save) {
  remember(PREFIX + save.puzzle, save);
  if (!save.isFinished) return;
  const finished = allSaves().filter((it) => it.isFinished);
  for (const old of finished.slice(MAX_FINISHED)) forget(old.puzzle);
}

/** @param {string} puzzle */
export function forget(puzzle) {
  remember(PREFIX + puzzle, null);
}

/** Latest first. */
export function allSaves() {
  adoptOldList();
  const saves = keysFrom(PREFIX).flatMap((key) => recall(key, /** @type {?Save} */ (null)) ?? []);
  return saves.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/** An earlier release kept them all in one list. */
function adoptOldList() {
  for (const save of recall("puzzles", /** @type {Save[]} */ ([]))) {
    if (save.states.length > 1) remember(PREFIX + save.puzzle, save);
  }
  remember("puzzles", null);
}
