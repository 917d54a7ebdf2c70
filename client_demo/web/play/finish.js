/** The end of a game, when only joining runs is left. The page plays it, so that a race is no tapping contest. */

import { movable, RUNS, rank, suit } from "../../js/position.js";
import { after } from "../../js/rules.js";

/**
 * @typedef {import("../../js/position.js").Move} Move
 * @typedef {import("../../js/position.js").Position} Position
 */

/** The search runs after each move of an ending, so it gives up before anyone could notice it. */
const MOST_POSITIONS = 400;

/**
 * Moves that win, each of a whole run onto its own suit. None if a card is still hidden, or no such way is found.
 * @param {Position} start
 * @returns {Move[]}
 */
export function finish(start) {
  if (start.stock || start.columns.some(({ down, up }) => down || up.includes(null))) return [];
  const tried = new Set();
  /** @param {Position} position @returns {Move[] | null} */
  const winFrom = (position) => {
    if (position.runs === RUNS) return [];
    const columns = position.columns.map(({ up }) => up.join(""));
    const key = columns.sort().join();
    if (tried.has(key) || tried.size >= MOST_POSITIONS) return null;
    tried.add(key);
    for (const move of joins(position)) {
      const rest = winFrom(after(position, move));
      if (rest) return [move, ...rest];
    }
    return null;
  };
  return winFrom(start) ?? [];
}

/** High cards come first, as a join covers a card that another run might have needed. @param {Position} position */
function joins({ columns }) {
  const found = columns.flatMap((giver, source) => {
    const count = movable(giver);
    const head = giver.up.at(-count);
    return columns.flatMap(({ up }, target) => {
      const under = up.at(-1);
      const fits = head && under && source !== target && suit(under) === suit(head) && rank(under) === rank(head) + 1;
      return fits ? [{ height: rank(head), move: /** @type {Move} */ ({ type: "move", source, target, count }) }] : [];
    });
  });
  return found.sort((a, b) => b.height - a.height).map(({ move }) => move);
}
