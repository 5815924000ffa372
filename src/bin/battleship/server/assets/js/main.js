/** Shows the screen that the path names. */

import { adviceScreen } from "./advice/screen.js";
import { fill, fixture, html } from "./dom.js";
import { gameScreen } from "./game/screen.js";
import { historyScreen } from "./lobby/history.js";
import { homeScreen } from "./lobby/home.js";
import { invitationScreen } from "./lobby/invitation.js";
import { playerScreen } from "./lobby/player.js";
import { address, here, showAgain } from "./navigation.js";
import { puzzleScreen } from "./puzzle/screen.js";
import { solversScreen } from "./solvers/screen.js";
import { recall, remember } from "./storage.js";
import { describe, focusStart, linkButton, notice, toast } from "./widgets.js";

/** @type {Record<string, (signal: AbortSignal, id: string) => Promise<HTMLElement>>} */
const SCREENS = {
  "": homeScreen,
  advice: adviceScreen,
  games: gameScreen,
  join: invitationScreen,
  history: historyScreen,
  player: playerScreen,
  puzzle: puzzleScreen,
  solvers: solversScreen,
};

async function unknownScreen() {
  return notice(
    "There is no such page",
    html("p", {}, "The address may be mistyped, or cut short."),
    linkButton("Back to the start", "/"),
  );
}

let current = new AbortController();

async function show() {
  current.abort();
  const { signal } = (current = new AbortController());
  const { screen: name, id } = here();
  document.title = "Battleship";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === address(`/${name}`) ? "page" : null;
  }
  const make = Object.hasOwn(SCREENS, name) ? SCREENS[name] : unknownScreen;
  fixture("main").ariaBusy = "true";
  const screen = await make(signal, id).catch((error) =>
    notice("That didn't work", html("p", {}, describe(error)), linkButton("Back to the start", "/")),
  );
  if (signal.aborted) return;
  fixture("main").ariaBusy = null;
  fill(fixture("main"), screen);
  scrollTo(0, 0);
  focusStart(screen);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.getAttribute("href"));
  showAgain();
}

/** @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
  const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
  if (!event.repeat || isTyping || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("theme", (dataset.theme = isDark ? "light" : "dark"));
}

for (const link of document.querySelectorAll(".masthead a")) {
  link.setAttribute("href", address(link.getAttribute("href") ?? "/"));
}
document.documentElement.dataset.theme = recall("theme", "");
fixture("#theme").addEventListener("click", switchTheme);
fixture("#unsaved button").addEventListener("click", () => fixture("#unsaved").classList.add("dismissed"));
// A held key would press each control that comes under the focus in turn.
addEventListener("keydown", ignoreHeldKey, { capture: true });
document.addEventListener("click", followLink);
addEventListener("popstate", show);
// Whatever a control starts and doesn't catch is told to the player here.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else toast(describe(event.reason));
});
await show();
