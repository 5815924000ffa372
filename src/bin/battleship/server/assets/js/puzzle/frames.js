/** A hint as frames, each with one thing to say and only its own reasons lit. */

import { sentence } from "../words.js";

/** @import {CellPair, Decision, Deduction, LineCount, Mistake, ShipsLeft} from "../protocol.js" */

/**
 * @typedef {object} Frame
 * @property {string} text
 * @property {string[]} suppositions Those that it is inside, outermost first.
 * @property {Decision[]} pencil What is supposed or follows from that, with `decides`.
 * @property {Decision[]} decides
 * @property {CellPair[]} cells
 * @property {LineCount[]} counts
 * @property {ShipsLeft[]} ships
 * @property {CellPair[][]} places
 * @property {boolean} isContradiction
 * @property {boolean} isMistake
 */

/** @type {Frame} */
const EMPTY = {
  text: "",
  suppositions: [],
  pencil: [],
  decides: [],
  cells: [],
  counts: [],
  ships: [],
  places: [],
  isContradiction: false,
  isMistake: false,
};

/** @param {CellPair} cell */
const cellName = ([row, column]) => `r${row + 1}c${column + 1}`;

/** @param {CellPair[]} place */
function placeName(place) {
  const isStraight = [0, 1].some((axis) => place.every((cell) => cell[axis] === place[0][axis]));
  const ends = new Set([place[0], place[place.length - 1]].map(cellName));
  return isStraight ? [...ends].join("-") : `the place from ${cellName(place[0])}`;
}

/** @param {Decision} decision */
const claim = ({ row, column, value }) => `${cellName([row, column])} is ${value === "ship" ? "a ship" : "water"}`;

const all = new Intl.ListFormat("en-GB");

/**
 * @param {Mistake} mistake
 * @returns {Frame}
 */
export function mistakeFrame({ text, cell }) {
  return { ...EMPTY, text: sentence(text), cells: cell ? [cell] : [], isMistake: true };
}

/**
 * Where to look, without what follows.
 * @param {Deduction} step
 * @returns {Frame}
 */
export function nudgeFrame(step) {
  if (step.technique === "suppose") {
    /** @type {CellPair} */
    const cell = [step.supposes[0].row, step.supposes[0].column];
    return {
      ...EMPTY,
      text: `No rule decides a cell now. Try ${cellName(cell)} both ways, in your head.`,
      cells: [cell],
    };
  }
  if (["only-place", "overlap", "together", "cases"].includes(step.technique)) {
    const ships =
      step.technique === "cases" ? step.ships.filter((it) => it.length === step.chain[0].places[0].length) : step.ships;
    const lengths = all.format(ships.map((it) => String(it.length)));
    const which = ships.some((it) => it.shape) ? "that are lit in the fleet" : `of length ${lengths}`;
    return { ...EMPTY, text: `Look at where the ships ${which} can still go.`, ships };
  }
  if (step.technique === "area")
    return { ...EMPTY, text: "The fleet only just fits. Look for space that it can't waste." };
  if (step.technique === "total") return { ...EMPTY, text: "Look at the lines that have no count." };
  if (step.technique === "no-room") {
    return { ...EMPTY, text: `Look in row ${step.decides[0].row + 1} for a cell that no ship can cover.` };
  }
  const isAboutLines = /^(count-|crowding|capacity|parity|line-fill)/.test(step.technique);
  if (isAboutLines) {
    const own = step.counts.filter(({ line, index }) =>
      step.places.flat().every((it) => it[line === "row" ? 0 : 1] === index),
    );
    const counts = own.length > 0 ? own : step.counts;
    const lines = all.format(counts.map((it) => `${it.line} ${it.index + 1}`));
    return { ...EMPTY, text: `Look at the count of ${lines}.`, counts };
  }
  const shared = step.places[0]?.filter((cell) =>
    step.places.every((place) => place.map(cellName).includes(cellName(cell))),
  );
  const decided = step.decides.map((it) => cellName([it.row, it.column]));
  const cells = (shared ?? step.because).filter((cell) => !decided.includes(cellName(cell)));
  const near = step.technique === "piece" ? step.text.match(/r\d+c\d+/)?.[0] : cellName(cells[0]);
  return { ...EMPTY, text: `Look around the ship at ${near}.`, cells: cells.filter((it) => cellName(it) === near) };
}

/**
 * @param {Deduction} step
 * @param {Frame} before Has the suppositions that `step` is inside, and the pencil marks so far.
 * @returns {Frame[]}
 */
export function framesOf(step, before = EMPTY) {
  const outside = { ...EMPTY, suppositions: before.suppositions, pencil: before.pencil };
  const concluded = { ...outside, decides: step.decides, pencil: [...before.pencil, ...step.decides] };
  const shown = step.frames.map(({ supposes, ...pointers }) => ({
    ...outside,
    ...pointers,
    pencil: [...before.pencil, ...supposes],
    decides: supposes,
  }));
  if (step.chain.length === 0) {
    const { text, because, counts, ships, places, contradiction } = step;
    const idea = { ...concluded, text, cells: because, counts, ships, places, isContradiction: contradiction };
    if (shown.length === 0) return [idea];
    // The last frame has what the step decides, for the player to copy and the next step to build on.
    const ending = contradiction ? "That is a contradiction." : "So the marked cells are decided.";
    return [
      { ...idea, isContradiction: false },
      ...shown,
      { ...idea, text: ending, cells: [], counts: [], places: [] },
    ];
  }
  if (step.technique === "cases") {
    const tried = step.chain.map((it) => it.places[0]);
    const text = `${tried.length > 1 ? "Each of the marked places" : "The marked place"} for a ship can be ruled out.`;
    return [
      { ...outside, text, places: tried },
      ...step.chain.flatMap((it) => framesOf(it, outside)),
      ...shown,
      { ...concluded, text: step.text.replace(/:$/, "."), places: step.places, isContradiction: step.contradiction },
    ];
  }
  const isCase = step.technique === "case";
  const supposition = isCase ? `a ship lies at ${placeName(step.places[0])}` : claim(step.supposes[0]);
  /** @type {Frame[]} */
  const frames = [
    {
      ...EMPTY,
      text: `Suppose that ${supposition}${isCase ? ", with water around it" : ""}.`,
      suppositions: before.suppositions,
      pencil: [...before.pencil, ...step.supposes],
      decides: step.supposes,
    },
  ];
  const suppositions = [...before.suppositions, supposition];
  for (const link of step.chain) frames.push(...framesOf(link, { ...frames[frames.length - 1], suppositions }));
  if (!isCase) frames.push({ ...concluded, text: `That can't be, so ${claim(step.decides[0])}.` });
  return frames;
}
