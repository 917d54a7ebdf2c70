// What lies under the felt: the chart of the lead, the standings and the series.

import { csvUrl } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { every } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { headwayChart } from "../../playback/chart.js";
import { tallyPanel } from "../../room/parts.js";
import { button, panel } from "../../ui/controls.js";
import { nameOf, rank } from "../../ui/racers.js";
import { standingsTable } from "../../ui/standings.js";

const t = translator("watch");

/** @typedef {import("./race.js").WatchedRace} WatchedRace */

const COLOURS = 6;
const CHART_MS = 1000;
const SHORTEST_CHART_MS = 30_000;

/** @param {WatchedRace} race */
export function panels(race) {
  const lead = leadPanel(race);
  const tables = h("div", { class: "columns" });
  const sheet = h("p", null, sheetButton(race.room));
  /** @type {unknown} */
  let drawn = null;
  const draw = () => {
    const { room } = race;
    lead.hidden = !race.started;
    if (room === drawn) return;
    drawn = room;
    const me = connection.me?.player;
    const over = room.phase === "finished";
    const tally = room.round > 1 && tallyPanel(/** @type {any} */ ({ room, me }));
    const standings = over && panel(t("standings"), standingsTable(rank(room.players), { me }));
    if (standings) standings.classList.add("watch-standings");
    fill(tables, standings, tally);
    tables.hidden = !standings && !tally;
    sheet.hidden = tables.hidden || !room.policy.hosted;
  };
  race.on("change", draw);
  draw();
  return h("div", { class: "page watch-panels" }, lead, tables, sheet);
}

/** @param {import("../../app/types.js").Room} room */
export function sheetButton({ series }) {
  return button(t("sheet"), {
    icon: "download",
    size: "small",
    href: csvUrl(`rooms/${series}/series.csv`),
    download: true,
  });
}

/** @param {WatchedRace} race */
function leadPanel(race) {
  const chart = headwayChart({ label: t("chart"), signal: race.signal });
  /** @type {(string | undefined)[]} who has each colour; a racer keeps theirs while among the best */
  let colours = Array(COLOURS).fill(undefined);
  const draw = () => {
    if (document.hidden || !race.started) return;
    const best = rank(race.racers)
      .slice(0, COLOURS)
      .map(({ player }) => player);
    const newcomers = race.racers
      .map(({ player }) => player)
      .filter((id) => best.includes(id) && !colours.includes(id));
    colours = colours.map((id) => (id && best.includes(id) ? id : newcomers.shift()));
    const ms = race.elapsed();
    const series = race.racers.map(({ player, name, status, ms: wonAt }) => ({
      name: nameOf({ player, name }),
      points: race.lines.get(player) ?? [],
      colour: colours.includes(player) ? colours.indexOf(player) : undefined,
      until: status === "won" ? Math.max(wonAt ?? ms, race.lines.get(player)?.at(-1)?.[0] ?? 0) : ms,
    }));
    chart.draw(series, race.room.phase === "finished" ? ms : Math.max(ms, SHORTEST_CHART_MS));
  };
  every(CHART_MS, () => race.room.phase === "racing" && draw(), race.signal);
  race.on("change", draw);
  document.addEventListener("visibilitychange", draw, { signal: race.signal });
  draw();
  return panel(t("lead"), chart.element, h("p", { class: "help" }, t("leadHelp")));
}
