import { orReload } from "../../app/reachable.js";
import { translator } from "../../i18n.js";

const t = translator("clubs");

const css = ["room/room.css", "ui/errands.css", "features/clubs/clubs.css"];

const standing = () => orReload(import("./standing.js"));

/** @type {import("../../app/features.js").Feature} */
export const clubs = {
  routes: [
    { path: "clubs", load: () => import("./new.js"), css },
    { path: "join/:invite", load: () => import("./join.js"), css },
    { path: "c/:code", load: () => import("./page.js"), css },
  ],
  tiles: [{ order: 42, icon: "friends", title: () => t("tile"), text: () => t("tileText"), href: "clubs" }],
  errands: async () => (await standing()).errands(),
  panels: { daily: async (signal, day) => (await standing()).standingPanel(day, signal) },
  room: () => import("./room.js"),
};
