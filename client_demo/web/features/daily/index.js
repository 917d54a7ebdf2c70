import { translator } from "../../i18n.js";

const t = translator({
  en: { title: "Daily challenge", link: "Daily", text: "One deal, one attempt, everyone on one leaderboard." },
  nb: { title: "Dagens kabal", link: "Dagens", text: "Én kabal, ett forsøk, alle på samme resultatliste." },
  da: { title: "Dagens kabale", link: "Dagens", text: "Én kabale, ét forsøg, alle på samme rangliste." },
});

const css = ["features/daily/daily.css"];

/** @type {import("../../app/features.js").Feature} */
export const daily = {
  routes: [
    { path: "daily/:date?", load: () => import("./page.js"), css },
    {
      path: "daily/:date/solution",
      load: () => import("./solution.js"),
      css: ["table/table.css", "features/replay/chart.css", "features/replay/replay.css"],
    },
    { path: "embed/daily", load: () => import("./embed.js"), css, frame: false },
  ],
  tiles: [{ order: 40, icon: "calendar", title: () => t("title"), text: () => t("text"), href: "daily" }],
  links: [{ order: 40, label: () => t("link"), href: "daily" }],
  room: () => import("./room.js"),
  roomCss: css,
};
