// One player: who they are, their races, and what has been done to them.

import { formatDate, formatSuits, formatTime } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge, button, panel } from "../../ui/controls.js";
import { changeBadge } from "../../ui/ratings.js";
import { dataTable } from "../../ui/standings.js";
import { banButton, dataButtons, renameButton } from "./deeds.js";
import { deedList } from "./log.js";
import { facts, screen } from "./parts.js";
import { kindName } from "./room.js";
import { admin } from "./session.js";

const t = translator("console");

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { params, signal } = page;
  const who = await admin(`players/${encodeURIComponent(params.player)}`, { signal });
  const log = await admin("log", { query: { player: who.player }, signal });
  const profile = !who.banned && button(t("player.page"), { href: `player/${who.player}`, size: "small" });
  screen(
    page,
    who.name,
    panel(
      "",
      h("div", { class: "row" }, playerBadges(who)),
      facts([t("id"), h("code", null, who.player)], [t("player.since"), formatDate(who.created_at)]),
      h("div", { class: "row" }, renameButton(who), banButton(who), dataButtons(who), profile),
    ),
    log.total > 0 && panel(t("screens.log"), deedList(log)),
    panel(t("today.races"), who.races.length ? races(who.races) : h("p", { class: "soft" }, t("player.noRaces"))),
  );
}

/** @param {{banned: boolean, bot: boolean, name_locked?: boolean}} who */
export function playerBadges({ banned, bot, name_locked }) {
  return [
    banned && badge(t("player.banned"), "bad"),
    bot && badge(t("player.program")),
    name_locked && badge(t("player.locked")),
  ];
}

/**
 * @param {{code: string, kind: string, suits: number, ended_at: number, won: boolean, ms: number,
 *   void: string | null, before: number, after: number}[]} rows
 */
function races(rows) {
  /** @type {import("../../ui/standings.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    {
      label: t("player.race"),
      main: true,
      cell: (race) => [
        h("a", { href: `admin/rooms/${race.code}` }, `${kindName(race.kind)}, ${formatSuits(race.suits)}`),
        h("p", { class: "help" }, formatDate(race.ended_at)),
      ],
    },
    { label: t("player.win"), number: true, cell: (race) => (race.won ? formatTime(race.ms, 1) : "–") },
    {
      label: t("room.rating"),
      number: true,
      cell: (race) => (race.void ? badge(t("player.void")) : race.after !== null && changeBadge(race)),
    },
  ];
  return dataTable(t("today.races"), columns, rows);
}
