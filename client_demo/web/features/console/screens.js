// The one list of the console's screens.

import { translator } from "../../i18n.js";

const t = translator("console");

/** @type {(import("../../app/router.js").Route & {label?: () => string})[]} one with a `label` is in the header */
export const screens = [
  { path: "admin", label: () => t("screens.today"), load: () => import("./today.js"), css: ["playback/chart.css"] },
  { path: "admin/queue", label: () => translator("queue")("title"), load: () => import("./queue.js") },
  {
    path: "admin/rounds/:round?",
    label: () => translator("leaders")("title"),
    load: () => import("./leaders.js"),
  },
  { path: "admin/find", label: () => t("screens.find"), load: () => import("./find.js") },
  { path: "admin/words", label: () => translator("words")("title"), load: () => import("./words.js") },
  { path: "admin/daily", label: () => t("screens.daily"), load: () => import("./daily.js") },
  { path: "admin/log", label: () => t("screens.log"), load: () => import("./log.js") },
  { path: "admin/words/names", load: () => import("./names.js") },
  { path: "admin/players/:player", load: () => import("./player.js") },
  { path: "admin/rooms/:code", load: () => import("./room.js") },
  {
    path: "admin/replay/:code",
    load: () => import("./replay.js"),
    css: ["table/table.css", "playback/chart.css", "playback/playback.css"],
  },
  { path: "admin/login/:link", load: () => import("./today.js") },
];
