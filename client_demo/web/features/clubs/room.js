// On a room's page: opening a lobby to a club, and the place in each club after the daily.

import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { ownClubs, post } from "./data.js";

const t = translator("clubs");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [
  { kinds: ["friendly"], lobbyPanel },
  { kinds: ["daily"], resultPanel },
];

/** @param {RoomView} view */
async function resultPanel({ room, seat, signal }) {
  const { standingPanel } = await import("./standing.js");
  return seat && standingPanel({ date: room.day, suits: room.rules.suits }, signal);
}

/** @param {RoomView} view */
async function lobbyPanel(view) {
  const clubs = view.seat || view.room.host === view.me ? await ownClubs() : [];
  if (!clubs.length) return null;
  const buttons = clubs.map(({ code, name }) =>
    button(name, {
      icon: "friends",
      async onclick() {
        await post(`/${code}/lobby`, { room: view.room.code });
        toast(t("opened", { name }));
      },
    }),
  );
  const element = panel(t("openLobby"), h("p", { class: "help" }, t("openHelp")), h("div", { class: "row" }, buttons));
  const follow = () => (element.hidden = view.room.players.length >= view.room.seats);
  view.onRoom(follow);
  follow();
  return element;
}
