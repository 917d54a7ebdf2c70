import { connection } from "./app/connection.js";
import { reportUnlessRefusal } from "./app/errors.js";
import { features } from "./app/features.js";
import { buildFrame } from "./app/frame.js";
import { preferencesApplied } from "./app/preferences.js";
import { prepareRouter, showForNewPlayer, startRouter } from "./app/router.js";
import { startWorker } from "./app/service-worker.js";
import "./app/sound.js";
import { features as listed } from "./features/index.js";

features.push(...listed);

const CARDS = ["table/table.css"];

/** @type {import("./app/router.js").Route[]} */
const routes = [
  {
    path: "",
    load: () => import("./pages/home.js"),
    css: ["pages/home.css", "ui/errands.css", ...CARDS],
    offline: true,
  },
  { path: "learn", load: () => import("./pages/learn.js"), css: ["pages/learn.css", ...CARDS], offline: true },
  {
    path: "r/:code",
    joins: true,
    load: () => import("./room/page.js"),
    css: [
      "room/room.css",
      "ui/track.css",
      "room/race.css",
      "room/race-upright.css",
      "room/race-sideways.css",
      ...CARDS,
      "play/play.css",
    ],
  },
  ...features.flatMap((feature) => feature.routes ?? []),
];
for (const route of routes) route.poster ??= () => import("./pages/poster.js");

// The socket and the first page's files need not wait for the texts.
if (prepareRouter(routes)?.frame !== false) connection.prepare();
connection.on("switched", () => showForNewPlayer({ path: "", load: () => import("./pages/switched.js") }));
startWorker();
const prepared = features.map(({ prepare }) => prepare?.().catch(reportUnlessRefusal));
Promise.all([preferencesApplied, ...prepared]).then(() => startRouter(routes, buildFrame()));
