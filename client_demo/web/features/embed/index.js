import { framed } from "../../app/framing.js";
import { orReload } from "../../app/reachable.js";

const starts = () => import("./starts.js");

/** @type {import("../../app/features.js").Feature} */
export const embed = {
  routes: [
    { path: "new/:what", joins: true, load: () => import("./new.js") },
    { path: "connect", load: () => import("./window.js") },
    { path: "embed/start/:what/:code?", load: starts, poster: starts },
  ],
  prepare: async () => framed && (await orReload(import("./frame.js"))).prepare(),
  room: async () => (framed ? import("./frame.js") : { hooks: [] }),
};
