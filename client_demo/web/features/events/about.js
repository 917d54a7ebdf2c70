// What is folded away on an event's page: its rules in words, and its links and files.

import { csvUrl } from "../../app/api.js";
import { url } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { fileButton } from "../../ui/file.js";
import { embedLink, overlayLink, spectatorLink } from "../../ui/links.js";
import { formOf } from "./data.js";
import { formatPeriod, formatWeekday } from "./words.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */

/** @param {string} title @param {...import("../../dom.js").Child} children */
function folded(title, ...children) {
  return h("details", { class: "panel more" }, h("summary", null, title), h("div", { class: "stack" }, ...children));
}

/** @param {Event} event */
export function aboutPanel(event) {
  const { planned: n, period, pause, best_of, cut } = event;
  const lines = [
    t(`${formOf(event)}Rule`, { n, period: formatPeriod(period), pause: formatPeriod(pause) }),
    !!event.weekdays && t("weekdaysRule", { days: event.weekdays.map(formatWeekday).join(", ") }),
    !event.programs && t("peopleRule"),
    t("orderRule"),
    n > 1 && t("pointsRule"),
    !!best_of && !cut && t("bestRule", { n: best_of }),
    cut && t("cutRule"),
  ];
  return folded(
    t("how"),
    lines.map((line) => line && h("p", null, line)),
  );
}

/** @param {Event} event */
export function sheetButton({ code, season, club }) {
  const sheet = new URL(csvUrl(`events/${code}/table.csv`));
  sheet.searchParams.set("season", String(season));
  return fileButton(t("sheet"), sheet.href, { size: "small", icon: "download", members: !!club });
}

/** @param {Event} event @param {"small"} [size] */
export function calendarButton({ code, season, club }, size) {
  const file = url(`api/events/${code}/calendar.ics?season=${season}`);
  return fileButton(t("calendar"), file, { size, icon: "calendar", key: "calendar", members: !!club });
}

/** @param {Event} event */
export function linksPanel(event) {
  const { code, start, club } = event;
  return folded(
    t("links"),
    h("div", { class: "row" }, sheetButton(event), calendarButton(event, "small")),
    start === "together" && [spectatorLink(`e/${code}/watch`), !club && overlayLink(`overlay/event/${code}`)],
    !club && embedLink(`embed/event/${code}`, 400, 640),
  );
}

/** @param {Event} event @param {number} newest */
export function seasonLinks({ code, season }, newest) {
  const links = Array.from({ length: newest }, (_, index) => {
    const n = newest - index;
    const href = `e/${code}${n === newest ? "" : `?season=${n}`}`;
    return h("a", { href, "aria-current": n === season ? "page" : null }, t("season", { n }));
  });
  return newest > 1 && h("nav", { class: "row event-seasons", "aria-label": t("seasons") }, links);
}
