/** The start: one press for a game against the computer, and a form for any other. */

import { catalogue, pause, request } from "../api.js";
import { HAS_SERVER } from "../backend.js";
import { specimen } from "../board/hull.js";
import { fill, html, say } from "../dom.js";
import { summary } from "../game/rules.js";
import { address } from "../navigation.js";
import { recall, remember, viewSetting } from "../storage.js";
import { button, field, select, switcher } from "../widgets.js";
import { capitalised } from "../words.js";
import { gameToResume } from "./history.js";
import { isOwnQuickMatch, joinGame, openGame } from "./seating.js";

/** @import {Child} from "../dom.js" */
/** @import {Mode, Offer, RuleSet} from "../protocol.js" */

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

const MAIN_RULES = "v2";
/** @type {[string, string][]} */
const LEVELS = ["easy", "medium", "hard"].map((level) => [level, capitalised(level)]);
const NEEDS_SERVER = ["invite", "quick"];

/** Each other screen's path, title and description. */
const ELSEWHERE = [
  ["/puzzle", "Solitaire", "Find the fleet from its row and column counts."],
  ["/advice", "Advice", "Where to fire next, in a game on paper."],
  ["/solvers", "Solvers", "Watch two search methods side by side."],
];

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
  const inPlay = await gameToResume(rules, signal);
  const main = rules.find((it) => it.name === MAIN_RULES) ?? rules[0];
  const last = recall("choices", { mode: "computer", rules: MAIN_RULES, level: "hard" });
  const levels = [...LEVELS];
  levels.push(...strategies.map((name) => /** @type {[string, string]} */ ([name, `Strategy: ${name}`])));
  const name = nameInput();
  const friend = nameInput("friend");
  const level = select(levels, last.level);
  const rival = select(levels, "medium");
  const people = html("div", { class: "row sides" });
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

  const offered = Object.entries(MODES).filter(([value]) => HAS_SERVER || !NEEDS_SERVER.includes(value));
  const firstMode = offered.some(([value]) => value === last.mode) ? last.mode : "computer";
  const modes = offered.map(([value, [title, text]]) =>
    choice("mode", value, firstMode, title, html("span", { class: "note" }, text)),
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
    { onsubmit },
    html(
      "fieldset",
      { onchange: showSides },
      html("legend", {}, html("h2", {}, "Play against")),
      html("div", { class: "choices" }, ...modes),
      !HAS_SERVER && html("p", { class: "note" }, "A game with someone on another device needs a server."),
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
  if (HAS_SERVER) void watchQueue();
  const isOpen = viewSetting("other-games", false);
  /** @type {HTMLDetailsElement} */
  const others = html(
    "details",
    { class: "other-games", open: isOpen.value, ontoggle: () => (isOpen.value = others.open) },
    html("summary", {}, "Other opponents and rules"),
    form,
  );
  return html("div", { class: "lobby home" }, quickStart(main, name, signal), inPlay, waiting, others, elsewhere());
}

/**
 * @param {RuleSet} rules
 * @param {HTMLInputElement} name
 * @param {AbortSignal} signal
 */
function quickStart(rules, name, signal) {
  const level = switcher("Level", LEVELS, (it) => remember("level", it), recall("level", "hard"));
  const start = async () => {
    play.disabled = true;
    const wanted = {
      mode: /** @type {Mode} */ ("computer"),
      rules: rules.name,
      name: name.value,
      opponent: level.value,
    };
    await openGame(wanted, signal).finally(() => (play.disabled = false));
  };
  /** @type {HTMLButtonElement} */
  const play = button("Play the computer", start, { class: "primary play-now" });
  return html(
    "header",
    { class: "card hero" },
    html("span", { class: "fleet-sample" }, ...rules.ships.map(specimen)),
    html("h1", {}, "Sink the other fleet"),
    html(
      "p",
      {},
      `A ${rules.height}×${rules.width} ocean, scans, ships that can flee, and an AI that works out the odds.`,
    ),
    play,
    level.element,
  );
}

function elsewhere() {
  const links = ELSEWHERE.map(([path, title, text]) =>
    html("a", { class: "card", href: address(path) }, html("strong", {}, title), html("span", { class: "note" }, text)),
  );
  return html("div", { class: "elsewhere" }, ...links);
}
