// Numbers, times and names as players read them.

import { language, translator } from "../i18n.js";

const t = translator("format");

/**
 * A stopwatch reading: 4:07, or 1:04:07.
 * @param {number} ms
 * @param {number} [decimals] of a second
 */
export function formatTime(ms, decimals = 0) {
  const whole = Math.floor(Math.max(0, ms));
  const seconds = Math.floor(whole / 1000);
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
  const start = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  const fraction = String(whole % 1000).padStart(3, "0");
  const point = decimals ? (0.5).toLocaleString(language(), { numberingSystem: "latn" })[1] : "";
  return `${start}:${two(seconds)}${point}${fraction.slice(0, decimals)}`;
}

/** A short time in seconds, without its unit: 3.25. @param {number} ms */
export function formatSeconds(ms) {
  return formatNumber(ms / 1000);
}

/** A countdown reads 0:00 only when it has run out. @param {number} ms */
export function formatTimeLeft(ms) {
  return formatTime(ms + 999);
}

/** A countdown, or the nearest number of days while there are many. @param {number} ms */
export function formatLeft(ms) {
  const days = ms / 86_400_000;
  if (days < 2) return formatTimeLeft(ms);
  return Math.round(days).toLocaleString(language(), { style: "unit", unit: "day", unitDisplay: "long" });
}

/**
 * A setting in words: "2 minutes".
 * @param {number} seconds
 */
export function formatDuration(seconds) {
  if (seconds > 0 && seconds % 3600 === 0) return t("hours", { n: seconds / 3600 });
  if (seconds > 0 && seconds % 60 === 0) return t("minutes", { n: seconds / 60 });
  return t("seconds", { n: seconds });
}

/**
 * A date as it is written where the visitor lives, if their browser names a region for this language.
 * @param {number | string} instant
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function formatDate(instant, style = { dateStyle: "medium", timeStyle: "short" }) {
  const regional = navigator.languages.find((tag) => new RegExp(`^${language()}-[A-Z]{2}$`).test(tag));
  return new Date(instant).toLocaleString(regional ?? language(), style);
}

/**
 * The date is the site's, so it reads the same in every time zone.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function formatDay(date, style = { dateStyle: "long" }) {
  return formatDate(`${date}T12:00:00Z`, { ...style, timeZone: "UTC" });
}

/** @param {string} month as YYYY-MM */
export function formatMonth(month) {
  return formatDay(`${month}-01`, { month: "long", year: "numeric" });
}

/** @param {number} n */
export function formatSuits(n) {
  return t("suits", { n });
}

/**
 * In the digits of the cards and the clocks, which are also those by which `t` chooses a plural form.
 * @param {number} n
 */
export function formatNumber(n) {
  return n.toLocaleString(language(), { numberingSystem: "latn" });
}

/**
 * "2nd", as the language writes it.
 * @param {number} place
 */
export function formatPlace(place) {
  const form = `ordinal.${new Intl.PluralRules(language(), { type: "ordinal" }).select(place)}`;
  return t(t.has(form) ? form : "ordinal.other", { n: formatNumber(place) });
}
