import { formatNumber, formatSeconds, formatTime } from "../app/format.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { headwayBar, racerName, runSlots } from "./racers.js";

const t = translator("ui");

/**
 * @typedef {object} Standing
 * @property {string} player
 * @property {string} name
 * @property {number | null} place
 * @property {string} [kind]
 * @property {string} status
 * @property {number} runs
 * @property {number} headway
 * @property {number} seq
 * @property {number | null} ms
 * @property {number} [credit]
 */

/**
 * @template T
 * @typedef {{label: string, cell(row: T): import("../dom.js").Child, number?: boolean, wide?: boolean, main?: boolean, buttons?: boolean}} Column
 */

/**
 * A table. A `number` column is set right, a `wide` one is left out on phones, and the `main` one takes the spare width.
 * @template T
 * @param {string} label
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 * @param {(row: T) => boolean} [isMine]
 */
export function dataTable(label, columns, rows, isMine = () => false) {
  const kind = (/** @type {Column<T>} */ column) => [
    column.number && "is-number",
    column.wide && "is-wide",
    column.main && "is-main",
    column.buttons && "is-buttons",
  ];
  const head = columns.map((column) => h("th", { scope: "col", class: kind(column) }, column.label));
  const body = rows.map((row) =>
    h(
      "tr",
      { class: isMine(row) && "is-me" },
      columns.map((column) => h("td", { class: kind(column) }, column.cell(row))),
    ),
  );
  return h(
    "table",
    { class: "data", "aria-label": label },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, body),
  );
}

/** @param {number | null} place */
export function placeMark(place) {
  return h("span", { class: "place-mark", "data-place": place }, place === null ? "–" : formatNumber(place));
}

/** Headway decides among those who did not win, and on a phone its column is left out. @param {Standing} row */
function headwayNote({ status, headway }) {
  return status !== "won" && h("span", { class: "data-note" }, `${t("headway")} ${headway}`);
}

/** @param {Standing} row */
function creditNote({ credit }) {
  return !!credit && h("span", { class: "data-note is-always" }, t("givenBack", { seconds: formatSeconds(credit) }));
}

/**
 * A finished race or a leaderboard, in the order given.
 * @template {Standing} T
 * @param {T[]} rows
 * @param {{me?: string, label?: string, href?: (row: T) => string | undefined, extra?: Column<T>[]}} [options]
 */
export function standingsTable(rows, { me, label = t("standings"), href, extra = [] } = {}) {
  // Times that read alike are shown to the millisecond, since they decide places.
  const tenths = rows.filter((row) => row.ms).map((row) => Math.floor((row.ms ?? 0) / 100));
  const decimals = new Set(tenths).size < tenths.length ? 3 : 1;
  /** @param {T} row */
  const name = (row) => (href?.(row) ? h("a", { href: href(row) }, racerName(row, me)) : racerName(row, me));
  /** @param {T} row */
  const time = (row) => {
    const text = row.ms === null ? "–" : formatTime(row.ms, decimals);
    return row.status === "won"
      ? h("strong", null, h("span", { class: "sr-only" }, `${t("won")} `), text)
      : h("span", { class: "soft" }, text);
  };
  /** @type {Column<T>[]} */
  const columns = [
    { label: t("place"), cell: (row) => placeMark(row.place) },
    { label: t("player"), cell: (row) => [name(row), headwayNote(row), creditNote(row)], main: true },
    {
      label: t("runs"),
      cell: (row) => [runSlots(row.runs), headwayBar(row.headway), h("span", { class: "sr-only" }, row.runs)],
    },
    { label: t("headway"), cell: (row) => row.headway, number: true, wide: true },
    { label: t("moves"), cell: (row) => row.seq, number: true, wide: true },
    { label: t("time"), cell: time, number: true },
  ];
  const table = dataTable(label, [...columns, ...extra], rows, (row) => row.player === me);
  table.classList.add("standings");
  return table;
}
