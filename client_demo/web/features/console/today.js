// The day at a glance.

import { errorText } from "../../app/errors.js";
import { formatDate, formatDay, formatDuration, formatNumber, formatSuits } from "../../app/format.js";
import { everyInSight } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { headwayChart } from "../../playback/chart.js";
import { panel, problemLine, select } from "../../ui/controls.js";
import { dataTable } from "../../ui/standings.js";
import { deedButton, facts, screen, wordsOf } from "./parts.js";
import { admin } from "./session.js";

const t = translator("console");
const queue = translator("queue");

/**
 * @typedef {{date: string, players: number, races: number, events: number}} Day
 * @typedef {object} Summary
 * @property {number} players
 * @property {number} races
 * @property {number} events
 * @property {number} online
 * @property {Day[]} days
 * @property {{suits: number, deals: number, wanted: number}[]} pool
 * @property {{used: number, limit: number | null}} memory
 * @property {boolean} private_redis
 * @property {number | null} backup_at
 * @property {{newest: string | null, to_restore: string | null} | null} snapshots
 * @property {{kind: string, count: number, since: number}[]} stuck
 * @property {{races: number} | null} archive
 * @property {number | null} restart_at
 * @property {string[]} warnings
 */

const COUNTS = /** @type {const} */ (["players", "races", "events"]);
const RESTART_MINUTES = [1, 2, 5, 10, 15, 30, 60];
const REFRESH_MS = 15_000;
/** The chart has four bands. */
const BANDS = 4;

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { signal } = page;
  const view = h("div", { class: "stack" });
  const stale = problemLine();
  let drawing = new AbortController();

  async function draw() {
    const [summary, { total }] = await Promise.all([
      admin("summary", { signal }),
      admin("queue", { query: { limit: 0 }, signal }),
    ]);
    stale.textContent = "";
    if (document.querySelector("dialog[open], details[open]")) return;
    drawing.abort();
    drawing = new AbortController();
    fill(view, glance(summary, total, drawing.signal));
  }
  function refresh() {
    draw().catch((error) => {
      stale.textContent = `${t("today.stale")} ${errorText(error)}`;
    });
  }

  everyInSight(REFRESH_MS, refresh, signal);
  signal.addEventListener("abort", () => drawing.abort());
  await draw();
  screen(page, t("screens.today"), stale, view);
}

/** @param {Summary} summary @param {number} waiting cases @param {AbortSignal} signal */
function glance(summary, waiting, signal) {
  const figures = /** @type {const} */ (["online", ...COUNTS]).map((key) =>
    h("div", null, h("dt", null, t(`today.${key}`)), h("dd", null, formatNumber(summary[key]))),
  );
  const cases = h("a", { href: "admin/queue", "data-key": "queue" }, queue("waiting", { n: waiting }));
  return [
    waiting > 0 && h("p", { class: "callout" }, cases),
    warnings(summary),
    panel("", h("dl", { class: "console-figures" }, figures)),
    history(summary.days, signal),
    h("div", { class: "columns" }, health(summary), restart(summary.restart_at)),
  ];
}

/** @param {Summary} summary */
function warnings({ warnings: codes, snapshots, stuck }) {
  const texts = [
    ...(snapshots?.to_restore ? [t("warnings.to_restore", { file: snapshots.to_restore })] : []),
    ...codes.map((code) => t(`warnings.${code}`)),
    ...stuck.map(({ kind, count, since }) => t("warnings.stuck", { kind, jobs: count, when: formatDate(since) })),
  ];
  if (texts.length === 0) return null;
  const items = texts.map((text) => h("li", null, text));
  const element = panel(t("today.warnings"), h("ul", { class: "stack tight" }, items));
  element.classList.add("console-warnings");
  return element;
}

/** @param {Day[]} days @param {AbortSignal} signal */
function history(days, signal) {
  const last = days.length - 1;
  /** @param {Day} day */
  const dayName = ({ date }) => formatDay(date, { day: "numeric", month: "short" });
  const axis = {
    steps: [7, 14, last],
    width: 60,
    label: (/** @type {number} */ at) => dayName(days[at]),
    sloped: true,
  };
  const charts = COUNTS.map((key, colour) => {
    const [name, counts] = [t(`today.${key}`), days.map((day) => day[key])];
    const most = Math.max(...counts);
    const chart = headwayChart({ label: t("today.chart", { name, most, today: counts[last] }), signal, axis });
    const max = BANDS * Math.ceil(Math.max(most, 1) / BANDS);
    chart.draw([{ name, colour, points: counts.map((count, at) => [at, count]) }], last, { max });
    return chart.element;
  });
  const columns = COUNTS.map((key) => ({
    label: t(`today.${key}`),
    number: true,
    cell: (/** @type {Day} */ day) => formatNumber(day[key]),
  }));
  const table = dataTable(t("today.days"), [{ label: t("when"), cell: dayName }, ...columns], days.toReversed());
  return panel(
    t("today.days"),
    h("div", { class: "console-charts" }, charts),
    h("details", null, h("summary", { "data-key": "table" }, t("today.asTable")), table),
  );
}

/** @param {Summary} summary */
function health({ pool, memory, private_redis, backup_at, snapshots, archive }) {
  const megabytes = (/** @type {number} */ bytes) =>
    Math.ceil(bytes / 2 ** 20).toLocaleString(language(), { style: "unit", unit: "megabyte" });
  const used = megabytes(memory.used);
  const backup = backup_at ? formatDate(backup_at) : t("today.never");
  const snapshot = snapshots?.newest ? formatDay(snapshots.newest, { dateStyle: "medium" }) : t("today.never");
  return panel(
    t("today.site"),
    facts(
      ...pool.map(({ suits, deals, wanted }) => [
        t("today.pool", { suits: formatSuits(suits) }),
        wanted ? t("today.of", { part: deals, whole: wanted }) : t("today.onDemand"),
      ]),
      [t("today.memory"), memory.limit ? t("today.of", { part: used, whole: megabytes(memory.limit) }) : used],
      [t("today.backup"), private_redis ? backup : t("today.ownRedis")],
      ...(snapshots ? [[t("today.snapshot"), snapshot]] : []),
      ...(archive ? [[t("today.archive"), formatNumber(archive.races)]] : []),
    ),
  );
}

/** @param {number | null} at */
function restart(at) {
  const more = () => {
    let minutes = 5;
    const fields = select({
      label: t("announce.in"),
      value: minutes,
      options: RESTART_MINUTES.map((value) => ({ value, label: formatDuration(60 * value) })),
      onchange: (value) => {
        minutes = value;
      },
    });
    return { fields, body: () => ({ minutes }) };
  };
  const announce = deedButton({ ...wordsOf("announce"), path: "restart", more, mild: true });
  const callOff = deedButton({ ...wordsOf("callOff"), path: "restart/cancel", mild: true });
  return panel(
    t("today.restart"),
    h("p", null, at ? t("today.planned", { when: formatDate(at) }) : t("announce.text")),
    h("div", { class: "row" }, at ? callOff : announce),
  );
}
