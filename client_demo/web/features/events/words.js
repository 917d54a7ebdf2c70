// An event's times, points and state as players read them.

import { formatDate, formatDuration, formatLeft, formatNumber } from "../../app/format.js";
import { serverNow } from "../../app/server-time.js";
import { h, setText } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { everyTick } from "../../ui/clock.js";
import { icon } from "../../ui/icons.js";
import { formOf } from "./data.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */
/** @typedef {import("./data.js").Listed} Listed */

export const DAY = 86_400;

/** In the reader's zone, which it names, since those who share a link may live far apart. @param {number} instant */
export function formatWhen(instant) {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  return formatDate(instant, { ...day, hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}

/** @param {number} seconds */
export function formatPeriod(seconds) {
  if (seconds % DAY) return formatDuration(seconds);
  return (seconds / DAY).toLocaleString(language(), { style: "unit", unit: "day", unitDisplay: "long" });
}

/** @param {number} day from 1 for Monday, as 1 January 2024 was */
export function formatWeekday(day) {
  return new Date(2024, 0, day).toLocaleDateString(language(), { weekday: "long" });
}

/** @param {number} points */
export function formatPoints(points) {
  return t("points", { n: formatNumber(points), count: points });
}

/** @param {import("./data.js").Summary} event */
export function kindOf(event) {
  return [t(formOf(event)), event.season > 1 && t("season", { n: event.season })].filter(Boolean).join(" · ");
}

/** @param {Event | Listed} event @param {number} n */
export function roundName(event, n) {
  if (event.final === n) return t("final");
  // With a cut, nobody knows how many rounds there will be.
  return "cut" in event && event.cut ? t("round", { n }) : t("roundOf", { n, total: event.planned });
}

/**
 * What the event is doing, and the instant that these words count down to.
 * @param {Event | Listed} event
 * @returns {{words: string, until?: number | null, coming?: number}} `coming` is the round that starts then
 */
export function stateOf(event) {
  const { phase, ended, open, next_at, planned } = event;
  const [opened, closes] =
    "rounds" in event ? [event.rounds.length, event.rounds.at(-1)?.closes_at] : [event.round, event.closes_at];
  const starts = "rounds" in event && event.rounds.at(-1)?.starts_at;
  /** @param {number} n @param {number} until */
  const before = (n, until) => ({
    words: t(event.final === n ? "finalStartsIn" : "roundStartsIn", { n }),
    until,
    coming: n,
  });
  if (phase === "finished") return { words: t(ended === "cancelled" ? "cancelled" : "finished") };
  if (phase === "waiting") return { words: t("startsIn"), until: event.opens_at, coming: 1 };
  if (open && starts && starts > serverNow()) return before(open, starts);
  if (open)
    return { words: planned > 1 ? t("roundEndsIn", { round: roundName(event, open) }) : t("endsIn"), until: closes };
  return next_at ? before(opened + 1, next_at) : { words: t("lastAttempts") };
}

/** @param {Event | Listed} event @param {AbortSignal} signal */
export function stateLine(event, signal) {
  const timed = !!stateOf(event).until;
  const [what, left] = [h("span"), h("span", { class: "clock", role: "timer" })];
  // A round's countdown ends with no message.
  everyTick((now) => {
    const { words, until } = stateOf(event);
    setText(what, words);
    if (until) setText(left, formatLeft(until - now));
  }, signal);
  return h("p", { class: "event-state" }, icon(timed ? "clock" : "stop"), what, timed && left);
}
