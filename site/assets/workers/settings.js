/** What `npm run site` was asked for. It writes this file afresh. */

export const EFFORT = "normal";
