// Watching within the room page: the links in the lobby, the race for those with no seat, and the series' results.

import { connection } from "../../app/connection.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { playDecider } from "./afterwards.js";
import { casterLink, publicLinks, shareButton } from "./links.js";
import { panels, sheetButton } from "./panels.js";
import { WatchedRace } from "./race.js";
import { stage } from "./stage.js";

const t = translator("watch");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [{ resultPanel: unseenGames }, { lobbyPanel, resultPanel, spectate, doneActions }];

/** The code of the race that this visitor has watched without its cards. */
let watchedBlind = "";

/** @param {RoomView} view */
function unseenGames({ room, signal }) {
  if (room.code !== watchedBlind || room.policy.shared_deal) return null;
  const root = h("div", { class: "watch-replay is-bare" });
  playDecider(root, room.code, signal);
  return root;
}

/** @param {RoomView} view */
function lobbyPanel(view) {
  if (!view.room.policy.hosted) return null;
  const caster = h("div", { class: "contents" });
  const links = h("div", { class: "stack" }, caster, publicLinks(view.room));
  if (view.room.round > 1) links.append(h("p", null, sheetButton(view.room)));
  const element = h("details", { class: "panel more watch-links" }, h("summary", null, t("links")), links);
  /** @type {string | undefined} */
  let key;
  const draw = () => {
    if (key === view.casterKey) return;
    key = view.casterKey;
    fill(caster, key && casterLink(view.room, key));
    if (key) element.open = true;
  };
  view.onRoom(draw);
  connection.on("caster", draw, view.signal);
  draw();
  return element;
}

/** @param {RoomView} view */
function resultPanel({ room, me }) {
  const wanted = room.policy.hosted && (room.round > 1 || room.players.length > 2 || (room.caster && room.host === me));
  return (
    wanted && panel("", h("div", { class: "row spread" }, h("p", { class: "soft" }, t("sheetHelp")), sheetButton(room)))
  );
}

/** @param {HTMLElement} element @param {RoomView} view */
function spectate(element, view) {
  const race = new WatchedRace(view.room, view.signal);
  const actions = shareButton(
    () => view.room,
    () => view.casterKey,
  );
  const felt = stage(race, { actions });
  // The room page draws the countdown.
  const draw = () => {
    felt.hidden = !race.started;
    if (race.started && race.blind) watchedBlind = race.room.code;
  };
  race.on("change", draw);
  draw();
  fill(element, felt, panels(race));
}

/** @param {RoomView} view */
function doneActions(view) {
  return view.room.players.length > 1 && button(t("watchOthers"), { icon: "eye", onclick: () => watchOthers(view) });
}

/** @param {RoomView} view */
function watchOthers(view) {
  const { me, signal } = view;
  const box = dialog(t("watchOthers"));
  const race = new WatchedRace(view.room, box.signal);
  box.element.classList.add("watch-dialog");
  box.element.firstElementChild?.append(stage(race, { without: me, heading: "h2" }));
  signal.addEventListener("abort", box.close, { signal: box.signal });
  const watch = () => connection.send({ type: "watch", code: view.room.code });
  // Our own board follows each join after a lost link, and a join ends the watching.
  connection.on("board", ({ player }) => player === me && watch(), box.signal);
  watch();
}
