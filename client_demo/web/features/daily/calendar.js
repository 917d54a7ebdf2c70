// A month of the player's own dailies: the days played, and those won.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDay, formatMonth } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { dayPath } from "./data.js";
import { reminderField } from "./reminder.js";

const t = translator("daily");

/** @typedef {{date: string, suits: number, won: boolean}} Played */

/** @param {string} month @param {number} day which may lie outside the month @param {number} [later] months */
function dateIn(month, day, later = 0) {
  const [year, number] = month.split("-").map(Number);
  return new Date(Date.UTC(year, number - 1 + later, day));
}

const written = (/** @type {Date} */ date) => date.toISOString().slice(0, 10);

/** From 1 for Monday, which is also the answer where the browser does not say. */
function firstWeekday() {
  return /** @type {any} */ (new Intl.Locale(navigator.language)).getWeekInfo?.().firstDay ?? 1;
}

/**
 * @param {{date: string, suits: number}} shown the day of the page, whose month comes first
 * @param {string} today
 * @param {AbortSignal} signal
 */
export function calendarPanel(shown, today, signal) {
  let month = shown.date.slice(0, 7);
  const body = h("div", { class: "stack" });
  const read = () => api("me/daily", { query: { month }, token: connection.token, signal });
  const { load, refresh } = keepFresh({ read, draw }, signal);

  /** @param {{month: string, played: Played[]}} answer */
  function draw(answer) {
    const days = (/** @type {Played[]} */ some) => new Set(some.map(({ date }) => date)).size;
    const counts = { played: days(answer.played), won: days(answer.played.filter(({ won }) => won)) };
    const name = formatMonth(answer.month);
    /** @param {number} by */
    const turn = (by) => {
      const onclick = () => {
        month = written(dateIn(answer.month, 1, by)).slice(0, 7);
        return load();
      };
      const disabled = by > 0 && answer.month >= today.slice(0, 7);
      const look = /** @type {const} */ ({ icon: by < 0 ? "back" : "arrow", iconOnly: true, kind: "quiet" });
      return button(t(by < 0 ? "monthBefore" : "monthAfter"), { ...look, key: `month${by}`, disabled, onclick });
    };
    fill(
      body,
      h("div", { class: "row spread" }, turn(-1), h("h3", { "aria-live": "polite" }, name), turn(1)),
      h("table", { class: "daily-month", "aria-label": name }, weeks(answer.month, answer.played)),
      h("p", { class: "help" }, t("monthCounts", counts)),
    );
  }

  /** @param {string} month @param {Played[]} played */
  function weeks(month, played) {
    const before = (dateIn(month, 1).getUTCDay() - firstWeekday() + 7) % 7;
    const rows = Array.from({ length: Math.ceil((before + dateIn(month, 0, 1).getUTCDate()) / 7) }, (_, week) =>
      Array.from({ length: 7 }, (_, day) => written(dateIn(month, 7 * week + day - before + 1))),
    );
    const head = rows[0].map((date) => h("th", { scope: "col" }, formatDay(date, { weekday: "short" })));
    const cell = (/** @type {string} */ date) => h("td", null, date.startsWith(month) && day(date, played));
    return [h("tr", null, head), ...rows.map((row) => h("tr", null, row.map(cell)))];
  }

  /** @param {string} date @param {Played[]} played */
  function day(date, played) {
    const number = Number(date.slice(8));
    if (date > today) return h("span", null, number);
    const own = played.filter((it) => it.date === date);
    const best = own.find(({ won }) => won) ?? own[0];
    const state = best && (best.won ? "dayWon" : "dayPlayed");
    const link = {
      href: dayPath({ date, suits: best?.suits ?? shown.suits, today: date === today }),
      class: [best && "is-played", best?.won && "is-won"],
      "aria-label": [formatDay(date), state && t(state)].filter(Boolean).join(", "),
      "aria-current": date === shown.date && "date",
      "data-key": `day-${date}`,
    };
    return h("a", link, number, best && icon(best.won ? "trophy" : "check"));
  }

  connection.whenOnline(refresh, signal);
  return panel(t("calendar"), body, reminderField(signal));
}
