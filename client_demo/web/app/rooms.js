// Getting into a room, by whatever message, and onto its page.

import { connection } from "./connection.js";
import { Refusal } from "./errors.js";
import { preference } from "./preferences.js";
import { navigate } from "./router.js";

/**
 * Sends a message that is answered by a room, and goes to that room's page. Rejects with a `Refusal`.
 * @param {import("../../js/types.js").Message} message
 * @param {{replace?: boolean, ready?: boolean, signal?: AbortSignal}} [options] `replace` keeps this page out of the
 *   history; `ready` also says ready; aborting `signal` gives up, which rejects as `cancelled`
 * @returns {Promise<import("../../js/types.js").Room>}
 */
export async function openRoom(message, { replace = false, ready = false, signal } = {}) {
  const done = new AbortController();
  try {
    await connection.greeted();
    if (signal?.aborted) throw new Refusal("cancelled");
    signal?.addEventListener("abort", () => connection.reset(), { signal: done.signal });
    const room = await connection.request(message);
    done.abort();
    if (ready && room.phase === "lobby") connection.send({ type: "ready" });
    navigate(`r/${room.code}`, { replace });
    return room;
  } finally {
    done.abort();
  }
}

/** Opens a lobby. @param {{suits: number, signal: AbortSignal}} choice */
export function raceFriend({ suits, signal }) {
  return openRoom({ type: "create", rules: { suits }, spectate: preference("spectate") }, { signal });
}

/**
 * The code in what someone typed or pasted: a code in any case and spacing, or a whole link, with any punctuation.
 * @param {string} text
 */
export function readCode(text) {
  const last =
    text
      .trim()
      .replace(/[?#].*/, "")
      .replace(/[^\p{L}\p{N}]+$/u, "")
      .split("/")
      .pop() ?? "";
  return last.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

/** @param {string} code */
export function showCode(code) {
  return `${code.slice(0, 4)}-${code.slice(4)}`.toUpperCase();
}
