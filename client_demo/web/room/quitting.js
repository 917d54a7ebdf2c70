// Stopping and leaving. Both wait their turn behind the moves that were made before them.

import { connection } from "../app/connection.js";
import { TEMPORARY_ERRORS } from "../app/errors.js";
import { navigate } from "../app/router.js";
import { pause } from "../app/timers.js";
import { translator } from "../i18n.js";
import { toast } from "../ui/toast.js";

const t = translator("race");

const LOOK_MS = 100;
/** A wait that is shorter than this is not worth a message. */
const BLINK_MS = 500;

/**
 * Sends the message once the seat is held and every move is answered, through any number of lost links.
 * @param {"stop" | "leave"} type
 * @param {import("../app/features.js").RoomView} view
 * @param {import("../play/game.js").Game} game
 */
export async function quit(type, { room, signal, link = connection }, game) {
  game.stopping = true;
  const waiting = new AbortController();
  setTimeout(() => toast(t("sendingMoves"), { signal: waiting.signal }), BLINK_MS);
  try {
    while (!signal.aborted) {
      if (link.room?.code === room.code && !game.unanswered && (await wentThrough(link, type))) break;
      await pause(LOOK_MS);
    }
  } finally {
    waiting.abort();
    if (!signal.aborted) game.stopping = false;
  }
  if (type === "leave" && location.pathname.toUpperCase().includes(room.code)) navigate("./");
}

/** @param {import("../app/features.js").Link} link @param {string} type */
async function wentThrough(link, type) {
  try {
    await link.request({ type });
    return true;
  } catch (/** @type {any} */ error) {
    if (error.code !== "offline" && !TEMPORARY_ERRORS.has(error.code)) throw error;
    await pause(BLINK_MS);
    return false;
  }
}
