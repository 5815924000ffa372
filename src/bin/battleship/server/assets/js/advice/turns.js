/** What the page can tell from the entries alone, while the advice is still on its way. */

import { cellName, readCell } from "../board/cells.js";

/** @import {OceanSnapshot, RuleSet} from "../protocol.js" */
/** @import {Cell} from "../types.js" */

/**
 * The entries that one action gave: one, or a barrel and all that its blast hit.
 * @typedef {object} Turn
 * @property {number} start The position of its first entry.
 * @property {number} end That of the entry after its last.
 * @property {Cell[]} blast
 * @property {string[]} missing The blast's cells that have no entry yet.
 */

/** @type {Record<string, string>} */
const MARKS = { miss: "x", hit: "h", sunk: "s", barrel: "b" };

/** @param {string} line */
export function readEntry(line) {
  const [verb, cell, ...details] = line.split(" ");
  return { verb, cell: cell && verb !== "afloat" ? readCell(cell) : null, details };
}

/**
 * @param {RuleSet} rules
 * @param {Cell} barrel
 * @returns {Cell[]}
 */
function blastOf({ height, width, blast_reach }, barrel) {
  /** @type {(centre: number, length: number) => number[]} */
  const near = (centre, length) => [...Array(length).keys()].filter((it) => Math.abs(it - centre) <= blast_reach);
  return near(barrel.row, height).flatMap((row) => near(barrel.column, width).map((column) => ({ row, column })));
}

/**
 * @param {RuleSet} rules
 * @param {string[]} entries
 */
export function turnsOf(rules, entries) {
  /** @type {Turn[]} */
  const turns = [];
  const entered = new Set();
  for (const [index, line] of entries.entries()) {
    const { verb, cell } = readEntry(line);
    const name = cell && verb in MARKS ? cellName(cell) : "";
    if (!turns.at(-1)?.missing.includes(name)) turns.push({ start: index, end: index, blast: [], missing: [] });
    const turn = turns[turns.length - 1];
    entered.add(name);
    turn.end++;
    if (cell && verb === "barrel") {
      const known = turn.blast.map(cellName);
      turn.blast.push(...blastOf(rules, cell).filter((it) => !known.includes(cellName(it))));
    }
    turn.missing = turn.blast.map(cellName).filter((it) => !entered.has(it));
  }
  for (const turn of turns) turn.missing = turn.missing.filter((it) => !entered.has(it));
  return turns;
}

/**
 * The first blast of which not every cell has been entered.
 * @param {RuleSet} rules
 * @param {string[]} entries
 */
export function openBlast(rules, entries) {
  return turnsOf(rules, entries).find((it) => it.missing.length > 0);
}

/**
 * A blast hits its cells at once, so they may be entered in any order. Its sinkings are kept after its hits.
 * @param {string[]} entries
 * @param {Turn} blast
 * @param {string[]} lines
 */
export function addToBlast(entries, { start, end }, lines) {
  const all = [...entries.slice(start, end), ...lines];
  const isSinking = (/** @type {string} */ line) => readEntry(line).verb === "sunk";
  return entries.toSpliced(start, end - start, ...all.filter((it) => !isSinking(it)), ...all.filter(isSinking));
}

/**
 * The position of the entry that `line` repeats, or of the hit that it says was a sinking, or else -1. A ship may have
 * moved at a `special`, so only entries since then count.
 * @param {string[]} entries
 * @param {string} line
 */
export function earlierReport(entries, line) {
  const [verb, cell] = line.split(" ");
  const isReplaced = (/** @type {string} */ it) =>
    it === line || (verb === "sunk" && it.split(" ").slice(0, 2).join(" ") === `hit ${cell}`);
  const index = verb in MARKS ? entries.findLastIndex(isReplaced) : -1;
  return index > entries.lastIndexOf("special") ? index : -1;
}

/**
 * @param {string[]} entries
 * @param {string[]} earlier
 */
export function followsOn(entries, earlier) {
  return earlier.every((line, index) => line === entries[index]);
}

/**
 * The ocean after `entries`, from the last one that the service drew if they follow on from that.
 * @param {RuleSet} rules
 * @param {string[]} entries
 * @param {?{entries: string[], ocean: OceanSnapshot}} drawn
 * @returns {OceanSnapshot}
 */
export function sketch(rules, entries, drawn) {
  const base = drawn && followsOn(entries, drawn.entries) ? drawn : null;
  const ocean = structuredClone(base?.ocean ?? emptyOcean(rules));
  /** @type {(rows: string[], cell: Cell, symbol: string) => void} */
  const put = (rows, { row, column }, symbol) => void (rows[row] = [...rows[row]].with(column, symbol).join(""));
  for (const line of entries.slice(base?.entries.length ?? 0)) {
    const { verb, cell, details } = readEntry(line);
    if (!cell) continue;
    if (verb === "sonar") ocean.scans.push({ centre: cellName(cell), counts: scanCounts(line) });
    if (!(verb in MARKS)) continue;
    put(ocean.marks, cell, MARKS[verb]);
    put(ocean.letters, cell, rules.ships.find((it) => it.name === details.join(" "))?.letter ?? ".");
    ocean.volley = [cellName(cell)];
  }
  return ocean;
}

/**
 * Under salvo rules, how many of the player's own ships are afloat.
 * @param {RuleSet} rules
 * @param {string[]} entries
 */
export function shipsAfloat(rules, entries) {
  const stated = entries.findLast((it) => it.startsWith("afloat"));
  return stated ? Number(stated.split(" ")[1]) : rules.ships.reduce((sum, it) => sum + it.count, 0);
}

/** @param {string} line */
export function scanCounts(line) {
  return [...line.matchAll(/=(\d+)/g)].map((match) => Number(match[1]));
}

/**
 * @param {RuleSet} rules
 * @returns {OceanSnapshot}
 */
function emptyOcean({ height, width, ships }) {
  const rows = () => Array(height).fill(".".repeat(width));
  const damage = ships.map(() => ({ hits: 0, at_least: false, sunk: 0 }));
  return {
    marks: rows(),
    letters: rows(),
    latest: null,
    volley: [],
    scans: [],
    damage,
    wrecks: [],
    ships: null,
    barrels: null,
  };
}
