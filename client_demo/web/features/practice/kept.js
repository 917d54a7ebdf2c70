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
 * @property {string} [player] whose it is. One begun with no link becomes the next welcomed player's.
 */

/** As many as one request can hand in. */
export const MOST_ACTIONS = 3500;
/** As many as a player's history holds. */
const MOST_GAMES = 200;
const MOST_COPIES = 5;

/** @param {string} id @returns {Kept | undefined} */
const stored = (id) => recall(`practice.${id}`);

/** @returns {Kept[]} every player's, the newest first */
const allStored = () => (recall("practice") ?? []).map(stored).filter(Boolean);

/** Another player's game waits unseen until they sign in again. @param {Kept} game */
const isOurs = ({ player }) => !player || connection.token?.startsWith(player);

export const allKept = () => allStored().filter(isOurs);

/** @param {string} id */
export function kept(id) {
  const game = stored(id);
  return game && isOurs(game) ? game : undefined;
}

/** @param {Kept} game */
export function keep(game) {
  const isNew = !stored(game.id);
  game.player ??= connection.me?.player;
  remember(`practice.${game.id}`, game);
  if (!isNew) return;
  const all = [game, ...allStored().filter(({ id }) => id !== game.id)];
  const copies = all.filter(({ state }) => state === "copy");
  const ids = all.map(({ id }) => id);
  remember("practice", ids);
  for (const { id } of [...copies.slice(MOST_COPIES), ...all.slice(MOST_GAMES)]) drop(id);
}

/** @param {string} id */
export function drop(id) {
  remember(`practice.${id}`, undefined);
  const ids = allStored().map((game) => game.id);
  remember("practice", ids);
}

/** @param {string} player */
export function dropAllOf(player) {
  for (const game of allStored()) if (game.player === player) drop(game.id);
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
