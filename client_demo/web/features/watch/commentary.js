// The chart of the lead, and beside it the story of the race as it happens. Neither needs a card.

import { formatTime } from "../../app/format.js";
import { every } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { headwayChart, swatch } from "../../playback/chart.js";
import { panel } from "../../ui/controls.js";
import { nameOf } from "../../ui/racers.js";
import { momentText } from "../../ui/track.js";

const t = translator("watch");

/** @typedef {import("./race.js").WatchedRace} WatchedRace */

const CHART_MS = 1000;
const SHORTEST_CHART_MS = 30_000;
const LINES_TOLD = 30;

/** @param {WatchedRace} race @param {AbortSignal} signal */
export function commentary(race, signal) {
  return h("div", { class: "watch-commentary" }, leadPanel(race, signal), storyPanel(race, signal));
}

/** @param {WatchedRace} race @param {AbortSignal} signal */
function leadPanel(race, signal) {
  const chart = headwayChart({ label: t("chart"), signal });
  const draw = () => {
    if (document.hidden) return;
    const ms = race.elapsed();
    const series = race.racers.map(({ player, name, status, ms: wonAt }) => ({
      name: nameOf({ player, name }),
      points: race.lines.get(player) ?? [],
      colour: race.colourOf(player),
      until: status === "won" ? Math.max(wonAt ?? ms, race.lines.get(player)?.at(-1)?.[0] ?? 0) : ms,
    }));
    chart.draw(series, race.room.phase === "finished" ? ms : Math.max(ms, SHORTEST_CHART_MS));
  };
  every(CHART_MS, () => race.room.phase === "racing" && draw(), signal);
  race.on("change", draw, signal);
  document.addEventListener("visibilitychange", draw, { signal });
  draw();
  return panel(t("lead"), chart.element, h("p", { class: "help" }, t("leadHelp")));
}

/** @param {WatchedRace} race @param {AbortSignal} signal */
function storyPanel(race, signal) {
  const list = h("ol", { class: "watch-story", tabindex: 0, "aria-label": t("story") });
  /** @param {import("./race.js").Told} told */
  const line = (told) => {
    const racer = race.racers.find(({ player }) => player === told.player);
    const text = "text" in told ? told.text : racer && momentText(told, racer);
    const colour = swatch({ colour: race.colourOf(told.player) });
    return h("li", { "data-kind": told.kind }, h("time", null, formatTime(told.ms)), colour, h("span", null, text));
  };
  const draw = () => {
    const start = race.story.length < LINES_TOLD && h("li", null, h("time", null, formatTime(0)), t("off"));
    fill(list, race.story.slice(-LINES_TOLD).reverse().map(line), start);
  };
  race.on("story", draw, signal);
  draw();
  return panel(t("story"), list);
}
