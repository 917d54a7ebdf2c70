import { formatNumber } from "../../app/format.js";
import { orReload } from "../../app/reachable.js";
import { translator } from "../../i18n.js";
import { ownClubs, standingWords } from "./data.js";

const t = translator("clubs");

const css = ["room/room.css", "ui/errands.css", "features/clubs/clubs.css"];

/** @returns {Promise<import("../../ui/errands.js").Errand[]>} */
async function errands() {
  return (await ownClubs()).map((club) => ({
    order: 55,
    icon: "friends",
    title: club.name,
    text: standingWords(club),
    href: `c/${club.code}`,
    note: club.streak.current > 1 ? t("streak", { n: formatNumber(club.streak.current) }) : undefined,
  }));
}

/** @type {import("../../app/features.js").Feature} */
export const clubs = {
  routes: [
    { path: "clubs", load: () => import("./new.js"), css },
    { path: "join/:invite", load: () => import("./join.js"), css },
    { path: "c/:code", load: () => import("./page.js"), css },
  ],
  tiles: [{ order: 42, icon: "friends", title: () => t("tile"), text: () => t("tileText"), href: "clubs" }],
  errands,
  panels: { daily: async (signal, day) => (await orReload(import("./standing.js"))).standingPanel(day, signal) },
  room: () => import("./room.js"),
};
