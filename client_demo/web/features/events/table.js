// The table of a league or a tournament, a page at a time, with each round's points and the chart of the places.

import { connection } from "../../app/connection.js";
import { formatNumber } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { markGap } from "../../ui/leaderboard.js";
import { pager } from "../../ui/pager.js";
import { reportButton } from "../../ui/report.js";
import { slot } from "../../ui/slot.js";
import { readEvent } from "./data.js";
import { placesPanel } from "./places.js";
import { pointsTable } from "./points.js";
import { reader } from "./redraw.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */
/** @typedef {import("./data.js").HistoryRow} HistoryRow */

const PAGE = 20;

/** @param {Event} first @param {AbortSignal} signal */
export function tablePanels(first, signal) {
  let [event, offset, heard] = [first, 0, ""];
  const title = slot(signal, h("h2"));
  const rows = slot(signal, h("div", { class: "event-table", tabindex: 0, role: "group", "aria-label": t("table") }));
  const foot = slot(signal);
  const report = slot(signal);
  const places = placesPanel(signal);
  const { now, soon } = reader(() => readEvent(event, "/history", { offset, limit: PAGE, signal }), show, signal);

  /** @param {number} to */
  function turnTo(to) {
    offset = to;
    return now();
  }

  /** @param {import("./data.js").History} history */
  function show(history) {
    const { total, me } = history;
    if (offset > 0 && offset >= total) return void turnTo(0);
    const { scrollLeft } = rows.element;
    rows.show([history, event.ended], () =>
      total ? historyTable(history, event) : h("p", { class: "soft" }, t("noEntrants")),
    );
    rows.element.scrollLeft = scrollLeft;
    const dropping = !!event.best_of && event.rounds.length > event.best_of;
    foot.show([offset, total, me?.place, dropping], () => [
      pager({ offset, total, size: PAGE, label: t("tablePages"), mine: me?.place }, turnTo),
      dropping && h("p", { class: "help" }, t("bestRule", { n: event.best_of ?? 0 }), " ", t("struck")),
    ]);
    const players = history.table.map(({ player, name }) => ({ player, name }));
    report.show(players, () => reportButton({ players }));
    places.draw(history);
    if (event.ended === "cancelled") places.element.hidden = true;
  }

  return {
    elements: [panel("", title.element, rows.element, foot.element, report.element), places.element],
    /** @param {Event} news */
    draw(news) {
      event = news;
      title.show(event.phase, () => t(event.phase === "waiting" ? "entered" : "table"));
      // The socket has only the top of the table, so a later page may have changed unseen.
      const facts = JSON.stringify([event.table, event.rounds, event.me, event.entrants, event.ended]);
      if (facts !== heard || offset > 0) soon();
      heard = facts;
    },
  };
}

/**
 * The newest round comes first, next to the total, so that a phone shows it however long the season is.
 * @param {import("./data.js").History} history
 * @param {Event} event
 */
function historyTable({ table, me }, event) {
  const apart = me && !table.some(({ player }) => player === me.player);
  const above = apart && me.place < table[0].place;
  const rows = !apart ? table : above ? [me, ...table] : [...table, me];
  const counted = new Map(rows.map((row) => [row, countedRounds(row, event.best_of)]));
  const extra = table[0].round_points.map((_, index) => ({
    label: t("roundShort", { n: index + 1 }),
    number: true,
    cell(/** @type {HistoryRow} */ row) {
      const points = row.round_points[index] ?? null;
      if (points === null) return h("span", { class: "soft" }, "–");
      if (counted.get(row)?.has(index)) return formatNumber(points);
      return h("s", { class: "soft" }, formatNumber(points), h("span", { class: "sr-only" }, ` ${t("notCounted")}`));
    },
  }));
  const element = pointsTable(rows, event, { me: connection.me?.player, extra: extra.reverse() });
  if (apart) markGap(element, above ? 1 : table.length);
  return element;
}

/** @param {HistoryRow} row @param {number | null} best */
function countedRounds({ round_points: points }, best) {
  const bestFirst = [...points.keys()].sort((a, b) => (points[b] ?? 0) - (points[a] ?? 0));
  return new Set(bestFirst.slice(0, best ?? undefined));
}
