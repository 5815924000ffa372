/** Two computers at play. They take a turn only when the page asks, so a closed tab costs nothing. */

import { fill, say } from "../dom.js";
import { viewSetting } from "../storage.js";
import { button, buttonRow, switcher } from "../widgets.js";
import { heatPanel } from "./heat.js";
import { gist, logPanel } from "./panels.js";
import { battleLayout } from "./layout.js";

/** @import {Stage} from "../types.js" */
/** @import {Context} from "./screen.js" */

/**
 * @param {Context} context
 * @returns {Stage}
 */
export function watchStage(context) {
  const { feed, signal } = context;
  const { element, status, tabs, own, other, tools, side, fleets } = battleLayout(context);
  const log = logPanel(feed);
  const heat = heatPanel(context, tabs.choose, update);
  const isPlaying = viewSetting(`playing:${feed.snapshot.game}`, true);
  const keptPace = viewSetting(`pace:${feed.snapshot.game}`, "700");
  let isWaiting = false;
  let timer = 0;
  const pace = switcher(
    "Pace",
    [
      ["700", "Slow"],
      ["200", "Brisk"],
      ["0", "Flat out"],
    ],
    (chosen) => {
      keptPace.value = chosen;
      update();
    },
    keptPace.value,
  );

  async function step() {
    if (isWaiting || signal.aborted) return;
    isWaiting = true;
    await feed.act("go").finally(() => (isWaiting = false));
    if (!signal.aborted) update();
  }

  function update() {
    const { snapshot } = feed;
    const latest = feed.log.findLast((entry) => entry.text.length > 0);
    say(status.title, `${snapshot.you.name} against ${snapshot.opponent?.name}`);
    say(status.detail, latest ? gist(feed, [latest]) : "The fleets are taking position.");
    own.draw(snapshot.own, { heat: heat.of("own") });
    other.draw(snapshot.other, { heat: heat.of("other") });
    fleets.update(snapshot);
    log.update();
    say(play, isPlaying.value ? "Pause" : "Play");
    next.disabled = isPlaying.value;
    clearTimeout(timer);
    if (isPlaying.value && !heat.isBusy()) timer = setTimeout(step, Number(pace.value));
  }

  const toggle = () => {
    isPlaying.value = !isPlaying.value;
    update();
  };
  const play = button("", toggle, { class: "primary" });
  const next = button("Next turn", step);
  fill(tools, buttonRow(play, next), pace.element);
  fill(side, fleets.element, heat.element, log.element);
  return { element, update };
}
