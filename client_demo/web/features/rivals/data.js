// The routes of rivals, as the player that we are. docs/reference/rivals.md explains them.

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

/** @param {{offset?: number, limit?: number}} query @param {AbortSignal} signal @returns {Promise<RivalList>} */
export const readRivals = (query, signal) => connection.call("me/rivals", { query, signal });

/** @param {string} player @param {AbortSignal} [signal] @returns {Promise<Rival>} */
export const readRival = (player, signal) => connection.call(`me/rivals/${player}`, { signal });

/** @param {string} player @param {boolean} blocked */
export const setBlocked = (player, blocked) =>
  connection.call(`me/blocked/${player}`, { method: blocked ? "PUT" : "DELETE" });
