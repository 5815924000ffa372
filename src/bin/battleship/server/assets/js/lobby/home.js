/** The form that opens a game. */

import { catalogue, pause, request } from "../api.js";
import { specimen } from "../board/hull.js";
import { fill, html, say } from "../dom.js";
import { summary } from "../game/rules.js";
import { recall, remember } from "../storage.js";
import { button, field, select } from "../widgets.js";
import { capitalised } from "../words.js";
import { isOwnQuickMatch, joinGame, openGame } from "./seating.js";

/** @import {Child} from "../dom.js" */
/** @import {Mode, Offer} from "../protocol.js" */

/**
 * Each mode's title, description and button.
 * @type {Record<Mode, string[]>}
 */
const MODES = {
  computer: ["The computer", "From easy up to one that works out the odds.", "Start the game"],
  invite: ["A friend, by link", "They open it on any device.", "Create an invitation"],
  quick: ["Quick match", "Whoever is waiting.", "Find an opponent"],
  local: ["On this device", "Two people take turns.", "Start the game"],
  watch: ["Watch", "Two computers play.", "Start watching"],
};

/** @type {[string, string][]} */
const CLOCKS = [
  ["", "None"],
  ["15", "15 seconds a turn"],
  ["30", "30 seconds a turn"],
  ["60", "1 minute a turn"],
  ["180", "3 minutes a turn"],
];

/**
 * @param {string} group
 * @param {string} value
 * @param {string} chosen
 * @param {string} title
 * @param {...Child} details
 */
function choice(group, value, chosen, title, ...details) {
  const input = html("input", { type: "radio", name: group, value, checked: value === chosen });
  return html("label", { class: "choice" }, input, html("strong", {}, title), ...details);
}

/** @param {string} key Where the name is remembered. */
export function nameInput(key = "name") {
  const input = html("input", { type: "text", maxlength: 24, value: recall(key, ""), placeholder: "Optional" });
  input.addEventListener("input", () => remember(key, input.value));
  return input;
}

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  const { rules, strategies } = await catalogue(signal);
  const last = recall("choices", { mode: "computer", rules: "v2", level: "hard" });
  /** @type {[string, string][]} */
  const levels = ["easy", "medium", "hard"].map((level) => [level, capitalised(level)]);
  levels.push(...strategies.map((name) => /** @type {[string, string]} */ ([name, `Strategy: ${name}`])));
  const name = nameInput();
  const friend = nameInput("friend");
  const level = select(levels, last.level);
  const rival = select(levels, "medium");
  const people = html("div", { class: "row" });
  const start = html("button", { class: "primary" });
  const clock = select(CLOCKS, "");
  const waiting = html("div", { class: "row waiting" });
  /** @param {string} group */
  const chosen = (group) => String(new FormData(form).get(group));
  const mode = () => /** @type {Mode} */ (chosen("mode"));

  /** The controls that name the two sides. */
  function sides() {
    /** @type {Record<string, [string, HTMLInputElement | HTMLSelectElement][]>} */
    const byMode = {
      computer: [
        ["Your name", name],
        ["Opponent", level],
      ],
      local: [
        ["First player", name],
        ["Second player", friend],
      ],
      watch: [
        ["First computer", level],
        ["Second computer", rival],
      ],
    };
    return (
      byMode[mode()] ?? [
        ["Your name", name],
        ["Turn clock", clock],
      ]
    );
  }

  function showSides() {
    say(start, MODES[mode()][2]);
    fill(people, ...sides().map(([label, control]) => field(label, control)), start);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    remember("choices", { mode: mode(), rules: chosen("rules"), level: level.value });
    const [first, second] = sides().map(([, control]) => control.value);
    start.disabled = true;
    const hasClock = sides()[1][1] === clock;
    const other = hasClock ? { clock: Number(second) || null } : { opponent: second };
    await openGame({ mode: mode(), rules: chosen("rules"), name: first, ...other }, signal).finally(
      () => (start.disabled = false),
    );
  }

  /** @param {Offer} offer */
  function offerButton({ host, game, rules: rulesName, clock }) {
    const title = rules.find((it) => it.name === rulesName)?.title;
    const label = `${host} is waiting: ${title}${clock ? `, ${clock} s a turn` : ""}`;
    return button(label, () => joinGame(game, name.value, { signal, replace: false }));
  }

  async function watchQueue() {
    for (let shown = ""; !signal.aborted; await pause(2000)) {
      /** @type {Offer[]} */
      const queue = (await request("/waiting", { signal }).catch(() => null))?.waiting ?? [];
      const offers = queue.filter(({ game }) => !isOwnQuickMatch(game)).sort((a, b) => a.game.localeCompare(b.game));
      const games = offers.map(({ game }) => game).join();
      if (games !== shown) fill(waiting, ...offers.slice(0, 4).map(offerButton));
      shown = games;
    }
  }

  const modes = Object.entries(MODES).map(([value, [title, text]]) =>
    choice("mode", value, last.mode, title, html("span", { class: "note" }, text)),
  );
  const ruleSets = rules.map((it) => {
    const sample = html("span", { class: "fleet-sample" }, ...it.ships.map(specimen));
    return choice(
      "rules",
      it.name,
      last.rules,
      it.title,
      sample,
      html("span", { class: "note" }, `${summary(it)} (${it.name})`),
    );
  });
  const form = html(
    "form",
    { class: "lobby", onsubmit },
    html(
      "header",
      {},
      html("h1", {}, "Sink the other fleet"),
      html("p", {}, "Play a friend, or an AI that works out where your ships are likely to be."),
    ),
    html(
      "fieldset",
      { onchange: showSides },
      html("legend", {}, html("h2", {}, "Play against")),
      html("div", { class: "choices" }, ...modes),
      waiting,
    ),
    html(
      "fieldset",
      {},
      html("legend", {}, html("h2", {}, "Rules")),
      html("div", { class: "choices rules" }, ...ruleSets),
    ),
    people,
  );
  showSides();
  void watchQueue();
  return form;
}
