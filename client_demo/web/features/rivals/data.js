// The routes of rivals, as the player that we are. docs/reference/rivals.md explains them.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";

/**
 * @typedef {object} Rival
 * @property {string} player
 * @property {string} name
 * @property {number} won
 * @property {number} lost
 * @property {number} drawn
 * @property {("won" | "lost" | "drawn")[]} last newest first
 * @property {number | null} met_at
 * @property {boolean} online
 * @property {boolean} blocked
 * @property {boolean} invitable
 * @typedef {{total: number, rivals: Rival[]}} RivalList
 */

/** @param {string} path @param {Parameters<typeof api>[1]} [options] */
export async function ask(path, options) {
  return api(path, { ...options, token: (await connection.greeted()).token });
}

/** @param {{offset?: number, limit?: number}} query @param {AbortSignal} signal @returns {Promise<RivalList>} */
export const readRivals = (query, signal) => ask("me/rivals", { query, signal });

/** @param {string} player @param {AbortSignal} [signal] @returns {Promise<Rival>} */
export const readRival = (player, signal) => ask(`me/rivals/${player}`, { signal });

/** @param {string} player @param {boolean} blocked */
export const setBlocked = (player, blocked) => ask(`me/blocked/${player}`, { method: blocked ? "PUT" : "DELETE" });
