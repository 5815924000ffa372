/**
 * The server's messages, as `docs/api.md` describes them, and the page's own shared types.
 *
 * @typedef {{row: number, column: number}} Cell
 * @typedef {[number, number]} Pair A row and a column.
 * @typedef {"A" | "B"} Seat
 * @typedef {"computer" | "local" | "watch" | "invite" | "quick"} Mode
 * @typedef {{game: string, tokens: string[]}} Ticket
 *
 * @typedef {{name: string, plural: string, letter: string, count: number,
 *   turns: {orientation: string, cells: Pair[]}[]}} ShipClass
 * @typedef {{name: string, height: number, width: number, ships: ShipClass[], apart: boolean, names_hits: boolean,
 *   announces_sinking: boolean, moves: number, scans: number, scan_reach: number, barrels: Pair,
 *   draft_budget: ?number}} Rules
 * @typedef {{rules: Rules[], strategies: string[]}} Catalogue
 *
 * @typedef {{letter: string, pose: string, damaged: boolean[]}} Hull
 * @typedef {{marks: string[], letters: string[], latest: ?string, scans: {centre: string, counts: number[]}[],
 *   damage: {hits: number, sunk: number}[], wrecks: string[][], ships: ?Hull[], barrels: ?string[]}} Sea
 * @typedef {{name: string, ready: boolean, wants_rematch: boolean}} Player
 * @typedef {{number: number, seat: Seat, action: string, reports: string[], text: string[]}} Entry
 * @typedef {{game: string, version: number, mode: Mode, rules: string, phase: "waiting" | "setup" | "battle" | "over",
 *   seat: Seat, step: number, you: Player, opponent: ?Player, turn: ?Seat, winner: ?Seat, rematch: ?string,
 *   moves_left: number, scans_left: number, own: Sea, other: Sea, log: Entry[]}} Snapshot
 * @typedef {Record<string, string>} Refusals For each pose that a ship can't take, the reason.
 * @typedef {{chances: number[][], exact: boolean, layouts: ?string, error: number, moved: number}} Heat
 * @typedef {{hit: boolean, chance: number, best: number, best_cell: string, exact: boolean, flagged: boolean}} Shot
 * @typedef {{shots: number, hits: number, expected: number, deviations: number}} Luck
 * @typedef {{luck: Record<Seat, Luck>, turns: {seat: Seat, action: string, shot: ?Shot}[]}} Review
 * @typedef {{game: string, mode: Mode, rules: string, seat: Seat, you: string, opponent: ?string, winner: ?Seat,
 *   updated: number}} Summary
 *
 * @typedef {{puzzle: string, rows: (?number)[], columns: (?number)[], fleet: number[], hints: string[]}} Puzzle
 * @typedef {"open" | "met" | "broken"} Tally
 * @typedef {{solved: boolean, grid: string[], rows: Tally[], columns: Tally[], ships: number[],
 *   clashes: Pair[]}} Progress
 * @typedef {{text: string, because: Pair[], decides: {row: number, column: number, value: string}[],
 *   chain: Deduction[]}} Deduction
 * @typedef {{mistake: ?{text: string, cell: ?Pair}, step: ?Deduction}} Hint
 *
 * @typedef {{element: HTMLElement, update: () => void}} Stage One phase of a game on the screen.
 */

export {};
