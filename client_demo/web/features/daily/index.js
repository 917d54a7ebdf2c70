import { formatSuits } from "../../app/format.js";
import { orReload } from "../../app/reachable.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { dayPath, hasBegun, readStatus } from "./data.js";

const t = translator("daily");

const css = ["features/daily/daily.css"];

/** @returns {Promise<import("../../ui/errands.js").Errand[]>} */
async function errands() {
  const status = await readStatus();
  const { date, ends_at, streak, suit_counts } = status;
  const choices = suit_counts.map((suits) => ({
    label: formatSuits(suits),
    href: dayPath({ date, suits, today: true }),
    done: hasBegun(status, suits) ? t("dayPlayed") : undefined,
  }));
  const text = streak.current ? t("streak", { n: streak.current }) : "";
  const played = choices.some(({ done }) => done);
  const errand = { icon: streak.current ? "flame" : "calendar", title: t("title"), text, href: "daily", choices };
  const time = choices.every(({ done }) => done) ? { startsAt: ends_at } : { closesAt: ends_at };
  return [{ ...errand, ...time, order: played ? 60 : 40, idle: streak.best === 0 }];
}

/** @param {AbortSignal} signal */
async function reminderPanel(signal) {
  return panel(t("title"), (await orReload(import("./reminder.js"))).reminderField(signal));
}

/** @type {import("../../app/features.js").Feature} */
export const daily = {
  routes: [
    {
      path: "daily/:date?",
      load: () => import("./page.js"),
      poster: () => import("./poster.js"),
      css: [...css, "features/daily/calendar.css"],
    },
    {
      path: "daily/:date/solution",
      load: () => import("./solution.js"),
      css: ["table/table.css", "playback/chart.css", "playback/playback.css"],
    },
    { path: "embed/daily", load: () => import("./embed.js"), css: ["ui/embedded-table.css"], frame: false },
  ],
  tiles: [{ order: 40, icon: "calendar", title: () => t("title"), text: () => t("text"), href: "daily" }],
  links: [{ order: 40, label: () => t("link"), href: "daily" }],
  errands,
  panels: { notices: reminderPanel },
  room: () => import("./room.js"),
  roomCss: css,
};
