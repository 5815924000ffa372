// What passes between the page and either back end.

import type { ErrorDetail } from "./protocol.js";

/** One with a body is a POST. */
export type Question = { path: string; body?: string; key: string; outlivesPage?: boolean };
export type Outcome = { content?: any; error?: ErrorDetail };
