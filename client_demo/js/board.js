// A board as its player sees it.

import { height, movable, patch, RUNS } from "./position.js";
import { refusal } from "./rules.js";

/** @typedef {{source: number, target: number, count: number}} Move */

/**
 * @typedef {object} Column
 * @property {number} index
 * @property {number} down how many cards lie face down
 * @property {string[]} up the rest, deepest first. A card is its rank, then its suit: "TH".
 * @property {number} height
 * @property {number} run how many cards at the free end move together
 */

export class Board {
  /** The ms given back so far for waits. */
  credit = 0;

  /**
   * @param {import("./position.js").BoardMessage & {player: string, headway: number, credit?: number}} message
   * @param {Board} [before] has the columns that the message leaves out
   */
  constructor(message, before) {
    const { columns, stock, runs, collected } = patch(before ?? null, message);
    this.player = message.player;
    this.seq = message.seq;
    this.columns = /** @type {Column[]} */ (
      columns.map((column, index) => ({ index, ...column, height: height(column), run: movable(column) }))
    );
    /** The deals that are left. */
    this.stock = stock;
    this.runs = runs;
    this.collected = collected;
    this.won = runs === RUNS;
    this.headway = message.headway;
    this.can_undo = message.can_undo ?? false;
    this.credit = message.credit || (before?.credit ?? 0);
  }

  /** Every legal move. @returns {Move[]} */
  moves() {
    const moves = [];
    for (const { index: source, run } of this.columns) {
      for (let count = 1; count <= run; count++) {
        for (const { index: target } of this.columns) moves.push({ source, target, count });
      }
    }
    return moves.filter((move) => !refusal(this, { type: "move", ...move }));
  }
}
