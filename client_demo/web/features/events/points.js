// Places, names and points, for wherever an event's table is shown.

import { formatNumber } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge } from "../../ui/controls.js";
import { racerName } from "../../ui/racers.js";
import { dataTable, placeMark } from "../../ui/standings.js";

const t = translator("events");
const ui = translator("ui");

/**
 * @template {import("./data.js").Row} T
 * @param {T[]} rows
 * @param {import("./data.js").Event | undefined} event
 * @param {{me?: string, extra?: import("../../ui/standings.js").Column<T>[]}} [options]
 */
export function pointsTable(rows, event, { me, extra = [] } = {}) {
  /** @param {T} row */
  const name = (row) =>
    h("span", { class: "who" }, racerName(row, me), row.out !== null && badge(t("out", { n: row.out }), "bad"));
  /** @type {import("../../ui/standings.js").Column<T>[]} */
  const columns = [
    { label: ui("place"), cell: (row) => placeMark(row.played && event?.ended !== "cancelled" ? row.place : null) },
    { label: ui("player"), cell: name, main: true },
    { label: t("pointsColumn"), cell: (row) => h("strong", null, formatNumber(row.points)), number: true },
  ];
  return dataTable(t("table"), [...columns, ...extra], rows, (row) => row.player === me);
}
