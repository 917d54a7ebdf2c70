// A finished race on its own page: the replay of what was hidden, and the way to the rematch.

import { reportUnlessRefusal } from "../../app/errors.js";
import { showWithin } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";

const t = translator("watch");

/** @typedef {import("./race.js").WatchedRace} WatchedRace */

/** A crowd waits a little, so that it does not ask for the replay all at once. */
const SPREAD_MS_EACH = 4;

/**
 * @param {WatchedRace} race
 * @param {{stay(): void, goOn(): void}} series
 * @param {HTMLElement} replay whoever has begun to study it is not taken away
 */
export function toTheRematch(race, series, replay) {
  const onward = h("div", { class: "contents" });
  let staying = false;
  const stay = () => {
    staying = true;
    series.stay();
    draw();
  };
  const soon = [h("span", { class: "soft" }, t("rematchSoon")), button(t("stay"), { key: "next", onclick: stay })];
  const goOn = button(t("nextRace"), { icon: "arrow", key: "next", onclick: series.goOn });
  const draw = () => fill(onward, race.room.next && (staying ? goOn : soon));
  for (const type of ["pointerdown", "keydown"]) replay.addEventListener(type, stay);
  race.on("change", draw);
  return onward;
}

/**
 * Once the race is over, plays the games that this spectator has not seen.
 * @param {WatchedRace} race
 * @param {boolean} rerun it is shown although nothing of it was hidden
 */
export function replayAfter(race, rerun) {
  const root = h("div", { class: "watch-replay" });
  root.addEventListener("replayed", () => race.setReplaying(false));
  let planned = false;
  race.on("change", () => {
    const { phase, spectate, delay, code } = race.room;
    if (planned || phase !== "finished" || race.sight !== "live" || (spectate === "open" && !delay && !rerun)) return;
    planned = true;
    race.setReplaying(true);
    const show = async () =>
      race.signal.aborted || (await playDecider(root, code, race.signal)) || race.setReplaying(false);
    setTimeout(show, Math.random() * SPREAD_MS_EACH * (race.spectators ?? 0));
  });
  return root;
}

/**
 * Plays the replay from where the race was decided.
 * @param {HTMLElement} root
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} whether it could be had
 */
export async function playDecider(root, code, signal) {
  const page = { root, signal, query: new URLSearchParams({ from: "decided" }), setTitle() {} };
  await showWithin(`replay/${code}`, /** @type {any} */ (page)).catch(reportUnlessRefusal);
  if (root.querySelector(".replay")) return true;
  fill(root); // the last positions stay, with their link to the replay
  return false;
}
