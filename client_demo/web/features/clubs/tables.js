// A club's tables: the day, the month, and the past winners.

import { csvUrl } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDay, formatMonth, formatNumber, formatSuits, formatTime } from "../../app/format.js";
import { shareUrl } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { copyButton } from "../../ui/copy.js";
import { fileButton } from "../../ui/file.js";
import { icon } from "../../ui/icons.js";
import { outcome, replayColumn, runSquares } from "../../ui/leaderboard.js";
import { racerName, runSlots } from "../../ui/racers.js";
import { dataTable, placeMark } from "../../ui/standings.js";
import { isMe } from "./data.js";
import { folded } from "./folded.js";

const t = translator("clubs");
const ui = translator("ui");

/** @typedef {import("./page.js").Facts} Facts */
/** @typedef {import("./page.js").Controls} Controls */
/** @typedef {import("./data.js").Row} Row */

const TOP = 10;

/** @param {string} date @param {number} days */
const shifted = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {{name: string}[]} some */
const nameList = (some) => some.flatMap(({ name }, index) => [index > 0 && ", ", h("bdi", null, name)]);

/** @param {{player: string, name: string}} row */
const nameLink = (row) => h("a", { href: `player/${row.player}` }, racerName(row, connection.me?.player));

/**
 * The runs stand under the name, as a phone has no room for them beside the points.
 * @returns {import("../../ui/standings.js").Column<import("./data.js").Entry>[]}
 */
function dayColumns() {
  /** @param {import("./data.js").Entry} entry */
  const reached = (entry) => {
    const words = h("span", { class: "sr-only" }, outcome(entry));
    const headway = entry.status !== "won" && h("span", { "aria-hidden": true }, `${ui("headway")} ${entry.headway}`);
    return h("span", { class: "club-reached" }, runSlots(entry.runs), words, headway);
  };
  return [
    { label: t("place"), cell: (row) => placeMark(row.place) },
    { label: t("player"), main: true, cell: (row) => [nameLink(row), reached(row)] },
    {
      label: ui("time"),
      number: true,
      cell: (row) => h("span", { class: row.status !== "won" && "soft" }, formatTime(row.ms, 1)),
    },
    {
      label: t("points"),
      number: true,
      cell: (row) => h("strong", null, formatNumber(row.points), !row.counts && "*"),
    },
  ];
}

/** @param {Facts} facts @param {Controls} controls */
export function dayPanel({ club, day, today }, { choose }) {
  const { date, suits, entries } = day;
  const isToday = date === today.date;
  const title = isToday ? t("today") : formatDay(date, { weekday: "short", day: "numeric", month: "short" });
  const columns = [...dayColumns(), ...(entries.some(({ code }) => code) ? [replayColumn()] : [])];
  const played = new Set(entries.map(({ player }) => player));
  const late = isToday ? club.members.filter(({ player }) => !played.has(player)) : [];
  return panel(
    "",
    turner(title, "day", (by) => choose({ date: shifted(date, by) }), isToday),
    entries.length === 0 && h("p", { class: "soft" }, t(isToday ? "beFirst" : "nobody")),
    entries.length > 0 && [
      shortened("day", entries, (rows) => dataTable(title, columns, rows, isMe)),
      entries.some(({ counts }) => !counts) && h("p", { class: "help" }, `* ${t("beforeJoining")}`),
      late.length > 0 &&
        h(
          "p",
          { class: "help" },
          `${t("yetToPlay")} `,
          nameList(late.slice(0, TOP)),
          late.length > TOP && ` ${t("andMore", { n: late.length - TOP })}`,
        ),
      h(
        "div",
        { class: "row spread" },
        copyButton(t("copyTable"), asText(club, day), { size: "small", icon: "share", key: "copy" }),
        sheetButton(`${club.code}/daily.csv?date=${date}&suits=${suits}`, "day"),
      ),
    ],
  );
}

/** It tells how far each came, and nothing of the cards. Its link opens only for members. @param {import("./data.js").Club} club @param {import("./data.js").Day} day */
function asText({ code, name }, { date, suits, entries }) {
  const rows = entries.slice(0, TOP).map((it) => `${it.place}. ${runSquares(it.runs)} ${it.name} · ${outcome(it)}`);
  return [`${name} · ${date} · ${formatSuits(suits)}`, ...rows, shareUrl(`c/${code}?suits=${suits}`)].join("\n");
}

/** @param {Facts} facts @param {Controls} controls */
export function monthPanel({ club, today, month: { month, suits, table } }, { choose }) {
  const title = formatMonth(month);
  const isNow = (/** @type {string} */ it) => today.date.startsWith(it);
  /** @param {number} by */
  function turn(by) {
    const next = shifted(`${month}-15`, 30 * by).slice(0, 7);
    return choose({ month: isNow(next) ? undefined : next });
  }
  /** @type {import("../../ui/standings.js").Column<Row>[]} */
  const columns = [
    { label: t("place"), cell: (row) => placeMark(row.place) },
    { label: t("player"), main: true, cell: nameLink },
    { label: t("days"), number: true, cell: (row) => row.played },
    { label: t("points"), number: true, cell: (row) => h("strong", null, formatNumber(row.points)) },
  ];
  const element = panel(
    "",
    turner(title, "month", turn, isNow(month)),
    table.length > 0 && shortened("month", table, (rows) => dataTable(title, columns, rows, isMe)),
    h(
      "div",
      { class: "club-foot" },
      h("p", { class: "help" }, t(table.length || isNow(month) ? "monthHelp" : "nobody")),
      table.length > 0 && sheetButton(`${club.code}/month.csv?month=${month}&suits=${suits}`, "month"),
    ),
  );
  element.classList.add("club-month");
  return element;
}

/** @param {import("./data.js").Club} club @param {Controls} controls */
export function pastPanel({ past }, { choose }) {
  const items = past.map(({ month, suits, winners }) => {
    async function onclick() {
      await choose({ month, suits });
      document.querySelector(".club-month")?.scrollIntoView();
    }
    const about = h("span", { class: "help" }, `${formatMonth(month)} · ${formatSuits(suits)}`);
    const text = h("span", { class: "club-name" }, h("strong", null, nameList(winners)), about);
    const label = t("tableOf", { month: formatMonth(month), suits: formatSuits(suits) });
    const key = `${month}:${suits}`;
    return h(
      "li",
      null,
      icon("trophy"),
      text,
      button(label, { icon: "arrow", iconOnly: true, kind: "quiet", key, onclick }),
    );
  });
  const list = (/** @type {HTMLElement[]} */ some) => h("ul", { class: "club-list club-winners" }, some);
  return items.length > 0 && panel(t("past"), folded("past", items, items.slice(0, 6), list));
}

/**
 * A heading between the buttons that turn its table back and on.
 * @param {string} title
 * @param {"day" | "month"} unit
 * @param {(by: number) => unknown} turn
 * @param {boolean} isNewest
 */
function turner(title, unit, turn, isNewest) {
  const look = /** @type {const} */ ({ iconOnly: true, kind: "quiet" });
  return h(
    "div",
    { class: "club-turner" },
    h("h2", null, title),
    button(t(`${unit}Before`), { ...look, icon: "back", key: `${unit}-back`, onclick: () => turn(-1) }),
    button(t(`${unit}After`), {
      ...look,
      icon: "arrow",
      key: `${unit}-on`,
      onclick: () => turn(1),
      disabled: isNewest,
    }),
  );
}

/**
 * The leaders and the player's own row, until all are asked for.
 * @template {{player: string}} T
 * @param {string} name
 * @param {T[]} rows
 * @param {(rows: T[]) => HTMLElement} draw
 */
function shortened(name, rows, draw) {
  const few = rows.filter((row, index) => index < TOP || isMe(row));
  return folded(name, rows, few, draw);
}

/** @param {string} path under `api/clubs/` @param {string} key */
function sheetButton(path, key) {
  const look = /** @type {const} */ ({ size: "small", kind: "quiet", icon: "download" });
  return fileButton(t("sheet"), csvUrl(`clubs/${path}`), { ...look, members: true, key: `sheet-${key}` });
}
