// The practice games that this browser keeps, until each has ended and been handed in.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { recall, remember } from "../../app/storage.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {"copy" | "own" | "over"} state a copy follows a game that the server runs; an own game runs here
 * @property {import("../../../js/types.js").Rules} rules
 * @property {{columns: string[][], stock: string[][]}} layout
 * @property {string} [seed] if the player named the deal
 * @property {[number, number][]} actions the ms and the number of each
 * @property {number} ms on its clock
 * @property {string} [room] in which it began
 * @property {string} [player] whose that room is
 */

/** As many as one request can hand in. */
export const MOST_ACTIONS = 3500;
/** As many as a player's history holds. */
const MOST_GAMES = 200;
const MOST_COPIES = 5;

/** @param {string} id @returns {Kept | undefined} */
export const kept = (id) => recall(`practice.${id}`);

/** @returns {Kept[]} the newest first */
export const allKept = () => (recall("practice") ?? []).map(kept).filter(Boolean);

/** @param {Kept} game */
export function keep(game) {
  const isNew = !kept(game.id);
  remember(`practice.${game.id}`, game);
  if (!isNew) return;
  const all = [game, ...allKept().filter(({ id }) => id !== game.id)];
  const copies = all.filter(({ state }) => state === "copy");
  const ids = all.map(({ id }) => id);
  remember("practice", ids);
  for (const { id } of [...copies.slice(MOST_COPIES), ...all.slice(MOST_GAMES)]) drop(id);
}

/** @param {string} id */
export function drop(id) {
  remember(`practice.${id}`, undefined);
  const ids = allKept().map((game) => game.id);
  remember("practice", ids);
}

/** @param {"games" | "hint"} route @param {Kept} game */
export function send(route, { id, rules: { suits, undo, relaxed, face_up }, layout, seed, actions, ms, room }) {
  const body = { id, suits, undo, relaxed, face_up, deal: seed ? { seed } : layout, actions, ms, room };
  return api(`practice/${route}`, { method: "POST", token: connection.token, body });
}

/** Refusals of the game itself. After any other, it waits for the next link. */
const FINAL = ["illegal_move", "empty_column", "stock_empty", "undo_refused", "too_many_actions"];

/**
 * The server counts it once, so any tab may send it any number of times.
 * @param {Kept} game
 * @returns {Promise<import("../../../js/types.js").Room>}
 */
export async function handIn(game) {
  try {
    const room = await send("games", game);
    drop(game.id);
    return room;
  } catch (/** @type {any} */ error) {
    if (FINAL.includes(error.code)) drop(game.id);
    throw error;
  }
}
