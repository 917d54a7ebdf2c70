// What lies under the felt: the commentary, the standings and the series.

import { csvUrl } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { tallyPanel } from "../../room/parts.js";
import { button, panel } from "../../ui/controls.js";
import { rank } from "../../ui/racers.js";
import { standingsTable } from "../../ui/standings.js";
import { commentary } from "./commentary.js";

const t = translator("watch");

/** @typedef {import("./race.js").WatchedRace} WatchedRace */

/** @param {WatchedRace} race */
export function panels(race) {
  const lead = commentary(race, race.signal);
  const tables = h("div", { class: "columns" });
  const sheet = h("p", null, sheetButton(race.room));
  /** @type {unknown} */
  let drawn = null;
  const draw = () => {
    const { room } = race;
    lead.hidden = !race.started || race.blind; // the felt has it then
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

/** @param {import("../../../js/types.js").Room} room */
export function sheetButton({ series }) {
  return button(t("sheet"), {
    icon: "download",
    size: "small",
    href: csvUrl(`rooms/${series}/series.csv`),
    download: true,
  });
}
