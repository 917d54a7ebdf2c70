// On the front page: every game and lobby that the player can go back to.

import { api } from "../app/api.js";
import { connection } from "../app/connection.js";
import { formatSuits, formatTime } from "../app/format.js";
import { keepFresh } from "../app/fresh.js";
import { showCode } from "../app/rooms.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { roomTitle } from "../room/parts.js";
import { everyTick } from "../ui/clock.js";
import { button, panel, uniqueId } from "../ui/controls.js";

const t = translator("home");

/** @param {AbortSignal} signal */
export function unfinished(signal) {
  const element = h("div", { class: "contents" });
  const read = () => api("me/rooms", { token: connection.token, signal });
  /** @param {{rooms: import("../app/types.js").Room[]}} answer @param {AbortSignal} life */
  const draw = ({ rooms }, life) => {
    const rows = rooms.map((room) => row(room, life));
    fill(element, rows.length > 0 && panel(t("unfinished"), h("ul", { class: "resume" }, rows)));
  };
  connection.whenOnline(keepFresh({ read, draw }, signal).refresh, signal);
  return element;
}

/** @param {import("../app/types.js").Room} room @param {AbortSignal} signal */
function row(room, signal) {
  const seat = room.players.find(({ player }) => player === connection.me?.player);
  const facts = [
    formatSuits(room.rules.suits),
    room.policy.hosted && showCode(room.code),
    !seat && t("hosting"),
    room.phase === "lobby" ? t("notStarted") : seat && t("movesMade", { n: seat.seq }),
  ];
  const help = h("span", { class: "help" });
  everyTick((now) => {
    const left = room.ends_at !== null && t("timeLeft", { time: formatTime(Math.max(0, room.ends_at - now)) });
    setText(help, [...facts, left].filter(Boolean).join(" · "));
  }, signal);
  const about = h("p", { id: uniqueId() }, h("strong", null, roomTitle(room)), " ", help);
  const back = button(t("back"), { href: `r/${room.code}`, kind: "primary", size: "small", key: room.code });
  back.setAttribute("aria-describedby", about.id);
  return h("li", null, about, back);
}
