// Starts a practice game: in a room if the server answers, and otherwise in this browser, on a numbered deal.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { Refusal } from "../../app/errors.js";
import { openRoom } from "../../app/rooms.js";
import { navigate } from "../../app/router.js";
import { cleared } from "./cleared.js";
import { keep } from "./kept.js";

/**
 * @param {number} suits
 * @param {{seed?: string} | undefined} deal
 * @param {{replace?: boolean, signal: AbortSignal}} options
 */
export async function startPractice(suits, deal, options) {
  // A page that has just opened soon knows whether there is a link.
  if (connection.state === "connecting") await new Promise((known) => connection.on("state", known, options.signal));
  try {
    if (connection.state !== "offline") return await openRoom({ type: "practise", suits, deal }, options);
  } catch (/** @type {any} */ error) {
    if (error.code !== "offline") throw error;
  }
  const { seed, columns, stock } = await listedDeal(suits, deal, options.signal);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const rules = /** @type {any} */ ({ suits, undo: "free", time_limit: 86_400, grace: null });
  keep({ id, state: "own", rules, layout: { columns, stock }, seed, actions: [], ms: 0 });
  return navigate(`practice/${id}`, options);
}

/**
 * The one that is named, or any that has not been won here. The service worker keeps the list.
 * @param {number} suits @param {{seed?: string} | undefined} named @param {AbortSignal} signal
 */
async function listedDeal(suits, named, signal) {
  /** @type {{deals: {seed: string, columns: string[][], stock: string[][]}[]}} */
  const { deals } = await api("practice", { query: { suits }, signal });
  const won = cleared(suits);
  const fitting = deals.filter(({ seed }) => (named ? seed === named.seed : !won.includes(seed)));
  if (named && !fitting.length) throw new Refusal("offline");
  const choice = fitting.length ? fitting : deals;
  return choice[Math.floor(Math.random() * choice.length)];
}
