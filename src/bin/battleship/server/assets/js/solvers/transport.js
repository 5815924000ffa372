/** The controls that move both searches together. */

import { html, say } from "../dom.js";
import { button, select, toast } from "../widgets.js";
import { firstDifference } from "./differences.js";

/** @import {SearchEvent} from "../protocol.js" */
/** @import {Panel} from "./panel.js" */

/** @type {[string, string][]} Milliseconds for each step. */
const SPEEDS = [
  ["1500", "Slow"],
  ["500", "Normal"],
  ["60", "Fast"],
];

/** @param {SearchEvent} it */
const isDecisive = (it) => ["assign", "move", "wipe-out"].includes(it.event);

/**
 * @param {Panel[]} panels
 * @param {AbortSignal} signal
 */
export function transport(panels, signal) {
  let timer = 0;
  const speed = Object.assign(select(SPEEDS, "500"), { ariaLabel: "Speed" });
  const revisions = html("input", { type: "checkbox" });
  const isShown = (/** @type {SearchEvent} */ it) => revisions.checked || it.event !== "revise";

  /**
   * Returns whether either search moved.
   * @param {-1 | 1} direction
   * @param {(event: SearchEvent) => boolean} isWanted
   */
  function seek(direction, isWanted) {
    const before = panels.map((panel) => panel.at);
    for (const panel of panels) panel.show(panel.replay?.seek(panel.at, direction, isWanted) ?? 0);
    return panels.some((panel, index) => panel.at !== before[index]);
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    say(playButton, "Play");
  }

  function tick() {
    if (seek(1, isShown)) timer = setTimeout(tick, Number(speed.value));
    else pause();
  }

  function togglePlay() {
    if (timer) return pause();
    if (panels.every((panel) => panel.replay?.steps[panel.at] === panel.replay?.last)) seek(-1, () => false);
    say(playButton, "Pause");
    tick();
  }

  /** @type {(direction: -1 | 1, isWanted: (event: SearchEvent) => boolean) => () => void} */
  const jump = (direction, isWanted) => () => {
    pause();
    seek(direction, isWanted);
  };

  function showDifference() {
    pause();
    const replays = panels.flatMap((panel) => panel.replay ?? []);
    if (replays.length < panels.length) return;
    const steps = firstDifference(replays);
    if (steps) panels.forEach((panel, index) => panel.show(steps[index]));
    else toast("The two searches make the same assignments, in the same order.");
  }

  const playButton = button("Play", togglePlay, { class: "primary play", title: "P" });
  const buttons = {
    Home: button(
      "Rewind",
      jump(-1, () => false),
      { title: "Home" },
    ),
    ArrowLeft: button("Step back", jump(-1, isShown), { title: "Left arrow" }),
    p: playButton,
    ArrowRight: button("Step", jump(1, isShown), { title: "Right arrow" }),
    n: button("Next assignment", jump(1, isDecisive), { title: "N. It also stops at a dead end." }),
    d: button("First difference", showDifference, { title: "D" }),
    End: button(
      "End",
      jump(1, () => false),
      { title: "End" },
    ),
  };

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const control = new Map(Object.entries(buttons)).get(event.key);
    const isTyping = event.target instanceof Element && event.target.closest("select, [type=range], dialog");
    if (!control || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    control.click();
  }

  addEventListener("keydown", shortcut, { signal });
  signal.addEventListener("abort", pause);
  const everyArc = html("label", { title: "Also stop at the revisions that prune nothing" }, revisions, "every arc");
  return { controls: [...Object.values(buttons), speed, everyArc], pause, revisions };
}
