// The daily's shapes on the wire, and following a leaderboard.

import { connection } from "../../app/connection.js";
import { keepFollowing } from "../../app/following.js";

/**
 * @typedef {import("../../ui/leaderboard.js").Entry} Entry
 * @typedef {Entry & {standing: string, percentile: number | null}} OwnEntry
 * @typedef {object} Board
 * @property {string} date
 * @property {number} suits
 * @property {boolean} today
 * @property {number | null} ends_at
 * @property {number | null} public_at
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {number} total
 * @property {number} offset
 * @property {Entry[]} entries
 * @property {number} bots
 * @property {number[]} suit_counts that day's
 * @property {import("../../../js/types.js").Room["rules"] | null} rules
 * @property {OwnEntry | null} me
 * @property {Entry[]} around
 * @typedef {object} Status
 * @property {string} date
 * @property {number} ends_at
 * @property {number[]} suit_counts today's
 * @property {number[]} past_suit_counts those that today lacks, and the archive has
 * @property {{current: number, best: number}} streak
 * @property {{date: string, suits: number, code: string, phase: string}[]} attempts
 */

/**
 * Calls back with the leaderboard now, whenever it changes, and after each reconnect.
 * @param {{suits: number, date?: string, offset?: number, limit: number}} query
 * @param {(board: Board) => void} listener
 * @param {(error: any) => void} refused for what asking again will not mend
 * @param {AbortSignal} signal
 */
export function followBoard(query, listener, refused, signal) {
  /** What was followed before may still be under way. @param {any} message */
  const fits = ({ type, suits, date, offset }) =>
    type === "daily_board" && suits === query.suits && date === (query.date ?? date) && offset === (query.offset ?? 0);
  connection.on("daily_board", (board) => fits(board) && listener(board), signal);
  keepFollowing({ type: "daily_board", ...query, follow: true }, "daily_unfollow", refused, signal);
}

/** @returns {Promise<Status>} */
export function readStatus() {
  return connection.request({ type: "daily_status" }, "daily_status");
}

/** Whether the player has begun today's deal of that suit count. @param {Status} status @param {number} suits */
export function hasBegun({ attempts, date }, suits) {
  return attempts.some((it) => it.date === date && it.suits === suits && it.phase !== "lobby");
}

/** @param {{date: string, suits: number, today?: boolean}} day */
export function dayPath({ date, suits, today }) {
  return `daily${today ? "" : `/${date}`}?suits=${suits}`;
}
