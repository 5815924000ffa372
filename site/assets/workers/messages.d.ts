// What passes between the page and its workers.

import type { ErrorDetail } from "../js/protocol.js";
import type { Question } from "../js/exchange.js";

/** A game's ID and its text. A deleted game has none. */
export type SavedGame = { id: string; text?: string };

/** One that is `slow` has no answer yet, but has the game that the work needs. */
export type Reply = { json?: string; text?: string; error?: ErrorDetail; slow?: null; game?: SavedGame };

/** The module comes first. After that, an ID without a question hangs up. A `decision` answers one of the `turns`. */
export type ToGames = { module: WebAssembly.Module } | { id: number; question?: Question } | { decision: string };
export type FromGames = { replies: [number, Reply][]; turns: string[]; isUnsaved: boolean };
export type ToSolver = { module: WebAssembly.Module; question: Question; game?: SavedGame };
