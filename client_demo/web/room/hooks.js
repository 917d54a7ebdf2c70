// Lets features add to the room page. One that fails is reported, and the race goes on without it.

import { features } from "../app/features.js";
import { loadCss } from "../app/router.js";
import { fill, h } from "../dom.js";

/** @type {import("../app/features.js").RoomHooks[]} */
let loaded = [];

export async function loadHooks() {
  const outcomes = await Promise.allSettled(
    features.map(async ({ room, roomCss = [] }) => (await Promise.all([room?.(), ...roomCss.map(loadCss)]))[0]),
  );
  for (const outcome of outcomes)
    if (outcome.status === "rejected") console.warn("A feature did not load:", outcome.reason);
  loaded = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" && outcome.value) || []);
}

/**
 * What the features put at one place, in their order.
 * @param {"lobbyPanel" | "lobbyActions" | "doneActions" | "resultPanel" | "resultActions"} name
 * @param {import("../app/features.js").RoomView} view
 */
export function hooked(name, view) {
  return loaded
    .filter((hooks) => hooks[name])
    .map((hooks) => {
      const place = h("div", { class: "contents" });
      const draw = async () => fill(place, await hooks[name]?.(view));
      draw().catch((error) => view.signal.aborted || typeof error?.code === "string" || reportError(error));
      return place;
    });
}

export function spectateHook() {
  return loaded.find((hooks) => hooks.spectate)?.spectate;
}
