// Past days, newest first.

import { api } from "../../app/api.js";
import { formatDay, formatNumber } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { outcome } from "../../ui/leaderboard.js";
import { dayPath } from "./data.js";

const t = translator("daily");

/** @typedef {{date: string, total: number, first: import("./data.js").Entry | null}} PastDay */

/**
 * @param {number} suits
 * @param {string} current the date that the page shows
 * @param {AbortSignal} signal
 */
export function archivePanel(suits, current, signal) {
  const list = h("ul", { class: "daily-archive" });
  const more = h("div", { class: "row" });
  const element = panel(t("archive"), list, more);
  /** @type {Map<string, PastDay>} */
  const known = new Map();

  /** @param {string} [before] */
  const read = (before) => api("daily/archive", { query: { suits, before, limit: before ? 30 : 7 }, signal });

  /** @param {{days: PastDay[], next: string | null}} page */
  function draw({ days, next }) {
    for (const day of days) known.set(day.date, day);
    const all = [...known.values()].sort((a, b) => b.date.localeCompare(a.date));
    fill(
      list,
      all.map((day) => row(day, suits, day.date === current)),
    );
    element.hidden = all.length === 0;
    if (days.length && days.at(-1) !== all.at(-1)) return; // the button belongs to the oldest page
    fill(more, next && button(t("earlier"), { size: "small", key: "more", onclick: () => read(next).then(draw) }));
    more.hidden = !next;
  }

  element.hidden = true;
  // An attempt that began before midnight can still enter yesterday's leaderboard.
  keepFresh({ read, draw }, signal).refresh();
  return element;
}

/** @param {PastDay} day @param {number} suits @param {boolean} current */
function row({ date, total, first }, suits, current) {
  return h(
    "li",
    null,
    h(
      "a",
      { href: dayPath({ date, suits }), "data-key": date, "aria-current": current ? "page" : null },
      h("strong", null, formatDay(date, { weekday: "short", day: "numeric", month: "short" })),
      h("span", { class: "daily-first" }, first && [icon("trophy"), h("bdi", null, first.name)]),
      h("span", { class: "soft" }, first ? outcome(first) : t("nobody")),
      h("span", { class: "soft" }, total > 0 && t("players", { n: formatNumber(total) })),
    ),
  );
}
