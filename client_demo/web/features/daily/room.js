// On a daily's room page: the terms before the start, and the place after the end.

import { connection } from "../../app/connection.js";
import { formatDay, formatSuits } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { openRoom } from "../../app/rooms.js";
import { navigate } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { clock } from "../../ui/clock.js";
import { button, panel, waiting } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { dayPath, followBoard, hasBegun, readStatus } from "./data.js";
import { shareButton, standing } from "./standing.js";
import { boardTable } from "./table.js";

const t = translator("daily");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [{ kinds: ["daily"], lobbyPanel, resultActions, resultPanel, goneActions }];

/** @param {RoomView} view */
function lobbyPanel({ room, seat }) {
  if (!seat) return null;
  const text = t("oneAttempt", { day: formatDay(room.day), suits: formatSuits(room.rules.suits) });
  return h("p", { class: "callout" }, icon("calendar"), h("span", null, text));
}

/** Midnight has taken the lobby. @param {RoomView} view */
function goneActions({ room }) {
  const onclick = () =>
    openRoom({ type: "daily", suits: room.rules.suits }, { replace: true }).catch((error) => {
      if (error.details?.field !== "suits") throw error;
      navigate("daily", { replace: true }); // the new day has other suit counts
    });
  return button(t("playNewDay"), { kind: "primary", icon: "calendar", onclick });
}

/** Leads on to a deal of today's that is left, or says when the next one comes. @param {RoomView} view */
function resultActions({ room, seat, signal }) {
  if (!seat) return null;
  const element = h("div", { class: "contents" });
  /** @param {import("./data.js").Status} status @param {AbortSignal} life */
  function draw(status, life) {
    const left = status.suit_counts.filter((suits) => !hasBegun(status, suits));
    const suits = left.find((count) => count >= room.rules.suits) ?? left.at(-1);
    if (!suits) {
      const time = clock((now) => status.ends_at - now + 999, life);
      return fill(
        element,
        h("a", { class: "btn", href: "daily" }, icon("calendar"), h("span", null, t("nextDeal"), " ", time)),
      );
    }
    const onclick = () => openRoom({ type: "daily", suits });
    fill(
      element,
      button(t("playNext", { suits: formatSuits(suits) }), { kind: "primary", icon: "calendar", key: "next", onclick }),
    );
  }
  connection.whenOnline(keepFresh({ read: readStatus, draw, everyMs: 60_000 }, signal).refresh, signal);
  return element;
}

/** @param {RoomView} view */
function resultPanel({ room, seat, signal }) {
  const day = { date: room.day, suits: room.rules.suits };
  const body = h("div", { class: "stack" }, waiting(t("loading")));
  const date = h("span", { class: "soft" }, formatDay(room.day));
  const element = panel("", h("div", { class: "row spread" }, h("h2", null, t("leaderboard")), date), body);
  /** @param {import("./data.js").Board} board */
  const draw = (board) => {
    const all = button(t("wholeBoard"), { icon: "trophy", href: dayPath(board), key: "all" });
    fill(
      body,
      seat && standing(board),
      h("div", { class: "row daily-actions" }, seat && shareButton(board), all),
      board.total > 0 && boardTable(board),
    );
  };
  followBoard({ ...day, limit: 3 }, draw, () => element.remove(), signal);
  return element;
}
