import { translator } from "../../i18n.js";

const t = translator({
  en: { title: "Watch", text: "See the races that are on now, or leave the TV on." },
  nb: { title: "Se på", text: "Se løpene som pågår nå, eller la TV-en stå på." },
  da: { title: "Se med", text: "Se de løb, der er i gang nu, eller lad tv’et køre." },
});

const STAGE = ["table/table.css", "room/room.css", "features/replay/chart.css", "features/watch/stage.css"];
const page = () => import("./page.js");

/** @type {import("../../app/features.js").Feature} */
export const watch = {
  routes: [
    { path: "watch", load: () => import("./list.js"), css: ["features/watch/list.css"] },
    { path: "watch/:code", load: page, css: STAGE },
    { path: "tv", load: page, css: STAGE },
    { path: "embed/race/:code", load: page, css: STAGE, frame: false },
    { path: "embed/tv", load: page, css: STAGE, frame: false },
    { path: "overlay/:code", load: () => import("./overlay.js"), css: ["features/watch/overlay.css"], frame: false },
  ],
  tiles: [{ order: 50, icon: "eye", title: () => t("title"), text: () => t("text"), href: "watch" }],
  links: [{ order: 50, label: () => t("title"), href: "watch" }],
  room: () => import("./room.js"),
  roomCss: STAGE,
};
