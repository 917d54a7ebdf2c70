// The daily's suit counts, undo rule and time limit.

import { SUIT_COUNTS } from "../../../js/position.js";
import { formatDay, formatDuration, formatSuits } from "../../app/format.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge, panel, select, toggle } from "../../ui/controls.js";
import { undoPicker } from "../../ui/pickers.js";
import { deedButton, screen } from "./parts.js";
import { admin } from "./session.js";

const t = translator("dailyTerms");
const tRoom = translator("room");
const tSettings = translator("settings");

const LIMITS = [5, 10, 15, 20, 30, 45, 60, 90, 120, 240].map((minutes) => minutes * 60);

/** @typedef {{suit_counts: number[], undo: import("../../ui/pickers.js").Undo, time_limit: number | null}} Terms */

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  /** @type {{today: Terms, next_date: string, next: Terms}} */
  const plan = await admin("daily", { signal: page.signal });
  const date = formatDay(plan.next_date);
  const change = deedButton({
    label: t("change"),
    title: t("changeTitle"),
    text: t("changeText", { date }),
    path: "daily",
    done: t("changed"),
    more() {
      const chosen = { ...plan.next };
      return { fields: fields(chosen), body: () => chosen };
    },
    mild: true,
  });
  screen(
    page,
    t("title"),
    panel(t("today"), badges(plan.today), h("p", { class: "help" }, t("todayHelp"))),
    panel(t("from", { date }), badges(plan.next), h("div", { class: "row" }, change)),
  );
}

/** @param {Terms} terms */
function badges({ suit_counts, undo, time_limit }) {
  const texts = [...suit_counts.map(formatSuits), tRoom(`undo_${undo}`), limitText(time_limit)];
  return h("p", { class: "row" }, ...texts.map((text) => badge(text)));
}

/** @param {number | null} seconds */
function limitText(seconds) {
  return seconds ? formatDuration(seconds) : t("usualLimit");
}

/** @param {Terms} chosen is changed as the operator chooses */
function fields(chosen) {
  const element = h("div", { class: "stack" });
  const limits = [...new Set([...LIMITS, chosen.time_limit ?? LIMITS[0]])].sort((a, b) => a - b);

  /** @param {Partial<Terms>} changes */
  function draw(changes) {
    const { suit_counts, undo, time_limit } = Object.assign(chosen, changes);
    const offer = (/** @type {number} */ count) =>
      toggle({
        label: formatSuits(count),
        key: `suits-${count}`,
        value: suit_counts.includes(count),
        onchange: (on) =>
          draw({ suit_counts: on ? [...suit_counts, count] : suit_counts.filter((it) => it !== count) }),
      });
    fill(
      element,
      SUIT_COUNTS.map(offer),
      undoPicker(undo, (value) => draw({ undo: value })),
      select({
        label: tSettings("limit"),
        key: "limit",
        value: time_limit,
        options: [null, ...limits].map((value) => ({ value, label: limitText(value) })),
        onchange: (value) => draw({ time_limit: value }),
      }),
    );
  }
  draw({});
  return element;
}
