// Lets features add to the room page. One that fails is reported, and the race goes on without it.

import { reportUnlessRefusal } from "../app/errors.js";
import { features } from "../app/features.js";
import { reloadWhenReachable } from "../app/reachable.js";
import { loadCss } from "../app/router.js";
import { fill, h } from "../dom.js";

/** @type {import("../app/features.js").RoomHooks[] | undefined} */
let loaded;
let incomplete = false;

/** @type {Promise<void> | undefined} */
let loading;

/** Begun by the first screen, which does not wait: a lobby or a table can be shown without them. */
export function hooksLoaded() {
  loading ??= loadHooks();
  return loading;
}

async function loadHooks() {
  const outcomes = await Promise.allSettled(
    features.map(async ({ room, roomCss = [] }) => (await Promise.all([room?.(), loadCss(...roomCss)]))[0]),
  );
  const failed = outcomes.filter((outcome) => outcome.status === "rejected");
  for (const { reason } of failed) console.warn("A feature did not load:", reason);
  incomplete = failed.length > 0;
  loaded = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" && outcome.value?.hooks) || []);
}

/** Gets the features that did not load, by a reload. @param {AbortSignal} signal of a screen that can bear one */
export async function mendHooks(signal) {
  await hooksLoaded();
  if (incomplete) reloadWhenReachable(signal);
}

/**
 * What the features put at one place, in their order.
 * @param {"lobbyPanel" | "lobbyActions" | "doneActions" | "raceExtras" | "menuActions" | "resultPanel" | "resultActions" | "goneActions"} name
 * @param {import("../app/features.js").RoomView} view
 * @param {import("../play/game.js").Game} [game] for `raceExtras`
 */
export function hooked(name, view, game) {
  const all = h("div", { class: "contents" });
  /** @param {import("../app/features.js").RoomHooks} hooks */
  const draw = async (hooks) => {
    const place = all.appendChild(h("div", { class: "contents" }));
    try {
      fill(place, await hooks[name]?.(view, /** @type {any} */ (game)));
    } catch (error) {
      report(error, view);
    }
  };
  hooksLoaded().then(() => view.signal.aborted || serving(name, view).forEach(draw));
  return all;
}

/**
 * @param {import("../app/features.js").RoomView} view
 * @param {(field: import("../app/features.js").Field) => void} show
 */
export async function followRivals(view, show) {
  await hooksLoaded();
  try {
    if (!view.signal.aborted) await serving("rivals", view)[0]?.rivals?.(view, show);
  } catch (error) {
    report(error, view);
  }
}

/**
 * The feature's view for spectators; null if there is none, and undefined while that is not known.
 * @param {import("../app/features.js").RoomView} view
 */
export function spectateHook(view) {
  return loaded && (serving("spectate", view)[0]?.spectate ?? null);
}

/**
 * @param {keyof import("../app/features.js").RoomHooks} name
 * @param {import("../app/features.js").RoomView} view
 */
function serving(name, { room, link }) {
  // Hooks for every kind of room take it that the server has the room.
  return loaded?.filter((hooks) => hooks[name] && (hooks.kinds?.includes(room.kind) ?? !link)) ?? [];
}

/** @param {unknown} error @param {import("../app/features.js").RoomView} view */
function report(error, { signal }) {
  if (!signal.aborted) reportUnlessRefusal(error);
}
