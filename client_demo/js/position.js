/** What a player can see of a game, and how the server's `board` messages add up to it. */

/**
 * @typedef {string} Card Rank, then suit: "TH".
 * @typedef {{down: number, up: (Card | null)[]}} Column A null is a turned card whose face has not arrived yet.
 * @typedef {{columns: Column[], stock: number, runs: number, collected: string}} Position
 * @typedef {{type: "move", source: number, target: number, count: number}} Move
 * @typedef {Move | {type: "deal"} | {type: "undo"} | {type: "restart"}} Action
 * @typedef {object} BoardMessage
 * @property {number} seq
 * @property {{index: number, down: number, up: Card[]}[]} columns
 * @property {number} stock
 * @property {number} runs
 * @property {string} [collected]
 * @property {boolean} [can_undo]
 * @property {Action | null} [action]
 */

export const COLUMNS = 10;
export const DEALS = 5;
export const SUIT_COUNTS = [1, 2, 4];
/** The runs that win a game, and the headway that it then has. */
export const RUNS = 8;
export const FULL_HEADWAY = 140;
export const RANKS = "A23456789TJQK";

/** 1 for an ace, 13 for a king. @param {Card} card */
export const rank = (card) => RANKS.indexOf(card.charAt(0)) + 1;

/** @param {Card} card */
export const suit = (card) => card.charAt(1);

/** @param {Column} column */
export const height = (column) => column.down + column.up.length;

/**
 * Whether `card` continues a run of one suit when it lies on `under`.
 * @param {Card | null | undefined} under
 * @param {Card | null | undefined} card
 */
export const linked = (under, card) =>
  !!under && !!card && suit(under) === suit(card) && rank(under) === rank(card) + 1;

/** How many cards at the free end move together. @param {Column} column */
export function movable({ up }) {
  if (!up.at(-1)) return 0;
  let count = 1;
  while (linked(up[up.length - count - 1], up[up.length - count])) count++;
  return count;
}

/**
 * The position after a `board` message, which may list only the columns that changed.
 * @param {Position | null} position
 * @param {BoardMessage} message
 * @returns {Position}
 */
export function patch(position, message) {
  const columns = position ? [...position.columns] : Array.from({ length: COLUMNS }, () => ({ down: 0, up: [] }));
  for (const { index, down, up } of message.columns) columns[index] = { down, up };
  return { columns, stock: message.stock, runs: message.runs, collected: message.collected ?? "" };
}
