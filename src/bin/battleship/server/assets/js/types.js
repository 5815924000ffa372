/**
 * The page's own types. Those of the server's messages are generated, in `protocol.d.ts`.
 *
 * @import {OceanSnapshot, PlayerSnapshot, Snapshot} from "./protocol.js"
 */

/** @typedef {{row: number, column: number}} Cell */

/**
 * A snapshot as the page gets it: for a seat that it holds, and with the oceans.
 * @typedef {Snapshot & {you: PlayerSnapshot, own: OceanSnapshot, other: OceanSnapshot}} FullSnapshot
 */

/** @typedef {{element: HTMLElement, update: () => void}} Stage One phase of a game on the screen. */

export {};
