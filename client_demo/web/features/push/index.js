import { connection } from "../../app/connection.js";
import { recall } from "../../app/storage.js";

const panels = () => import("./panels.js");

// What reaches a page in view needs no push, on any of the player's devices.
const sayIfInView = () => !document.hidden && connection.token && connection.send({ type: "in_view" });
connection.on("notice", sayIfInView);
connection.on("online", sayIfInView);
document.addEventListener("visibilitychange", sayIfInView);

// A failure is left to the next connection.
const keepInStep = () => recall("push") && import("./device.js").then(({ renew }) => renew()).catch(() => {});
connection.on("online", keepInStep);
document.addEventListener("languagechange", () => connection.me && keepInStep());

/** @type {import("../../app/features.js").Feature} */
export const push = {
  panels: {
    notices: async () => (await panels()).settings(),
    waiting: async () => (await panels()).offer(),
  },
};
