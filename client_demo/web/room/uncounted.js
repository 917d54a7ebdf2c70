// Tells a racer of the moves that this browser showed, but that are not part of their game.

import { connection } from "../app/connection.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { Prediction } from "../play/prediction.js";
import { cancelStop, savedCopies } from "../play/saved.js";

const t = translator("uncounted");

/** @typedef {import("../app/features.js").RoomView} RoomView */

/** The name under which the browser saves this racer's table. @param {Pick<RoomView, "room" | "me">} view */
export const tableId = ({ room, me }) => `${room.code}/${me}`;

/**
 * For the result. Moves that are still unanswered now will never count, unless it was only their answer that was lost.
 * @param {RoomView} view
 */
export function uncountedMoves(view) {
  const { room, seat, me, signal } = view;
  if (!seat) return null;
  const element = h("div", { class: "result-uncounted", role: "status" });
  const games = savedCopies(tableId(view)).map((copy) => {
    const game = new Prediction(room.rules, () => {});
    game.restore(copy);
    return game;
  });
  const isAfterEnd = (/** @type {{seq: number}} */ action) => action.seq > seat.seq;
  let diverged = false;
  const draw = () => {
    // Two tabs may hold copies of the same moves, so their counts are not added up.
    const n = Math.max(0, ...games.map(({ late, pending }) => late + pending.filter(isAfterEnd).length));
    const doubtful = diverged || games.some(({ pending }) => !pending.every(isAfterEnd));
    fill(element, n > 0 && h("p", null, t("late", { n })), doubtful && h("p", null, t("diverged")));
  };
  /** The board that follows each join shows which of them the server has. @param {any} board */
  const compare = (board) => {
    if (board.player !== me || connection.room?.code !== room.code) return;
    for (const game of games) if (game.pending.length && game.board(board)) diverged = true;
    draw();
  };
  connection.on("board", compare, signal);
  draw();
  return element;
}

/**
 * For a page whose seat has gone to another tab or device. It cancels a stop that was waiting for the link.
 * @param {RoomView} view
 */
export function leftUnsent(view) {
  const own = cancelStop(tableId(view));
  if (view.seat?.status !== "racing") return "";
  const n = own?.pending.length ?? 0;
  return [n > 0 && t("unsent", { n }), own?.stopping && t("stop")].filter(Boolean).join(" ");
}
