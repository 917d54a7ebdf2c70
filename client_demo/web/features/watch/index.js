import { translator } from "../../i18n.js";

const t = translator("watch");

const STAGE = ["table/table.css", "room/room.css", "playback/chart.css", "ui/track.css", "features/watch/stage.css"];
const page = () => import("./page.js");

/** @type {import("../../app/features.js").Feature} */
export const watch = {
  routes: [
    { path: "watch", load: () => import("./list.js"), css: ["features/watch/list.css"] },
    { path: "watch/:code", load: page, css: STAGE },
    { path: "tv", load: page, css: STAGE },
    { path: "embed/race/:code", load: page, css: STAGE, frame: false },
    { path: "embed/tv", load: page, css: STAGE, frame: false },
    { path: "overlay/:code", load: () => import("./overlay.js"), css: ["ui/overlay.css"], frame: false },
  ],
  links: [{ order: 50, label: () => t("title"), href: "watch" }],
  room: () => import("./room.js"),
  roomCss: STAGE,
};
