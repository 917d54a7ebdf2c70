/** Where a tapped card goes, and what to suggest. Both see only what the player sees. */

import { COLUMNS, height, linked, movable, RUNS, rank } from "../table/position.js";
import { after, fit, gaps, refusal } from "./rules.js";

/**
 * @typedef {import("../table/position.js").Move} Move
 * @typedef {import("../table/position.js").Position} Position
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {{why: "gain" | "prepare" | "fill" | "other", action: Move} | {why: "deal", action: {type: "deal"}}} Hint
 */

const ALL = Array.from({ length: COLUMNS }, (_, index) => index);
const MOST_HINTS = 6;

/** The columns that would take these cards. @param {Position} position @param {number} source @param {number} count */
export const targets = (position, source, count) =>
  ALL.filter((target) => !refusal(position, { type: "move", source, target, count }));

/**
 * The best place for the last `count` cards of a column: where they complete a run, then the longest run of their
 * suit, then any suit, then a gap. Equal places are taken in turn to the right, so that tapping on visits each.
 * @param {Position} position
 * @param {number} source
 * @param {number} count
 * @returns {Move | null}
 */
export function bestMove(position, source, count) {
  const head = position.columns[source].up.at(-count);
  /** @param {number} target */
  const merit = (target) => {
    const taker = position.columns[target];
    if (!height(taker)) return 0;
    // The longest run is also the one that completes, if any does.
    return linked(taker.up.at(-1), head) ? 1 + movable(taker) : 1;
  };
  /** @param {number} target */
  const distance = (target) => (target - source + COLUMNS) % COLUMNS;
  const [target] = targets(position, source, count).sort((a, b) => merit(b) - merit(a) || distance(a) - distance(b));
  return target === undefined ? null : { type: "move", source, target, count };
}

/** Every legal move, counting all gaps as one. @param {Position} position @returns {Move[]} */
export function moves(position) {
  const [gap] = gaps(position);
  /** @type {Move[]} */
  const found = [];
  for (const source of ALL) {
    for (const target of ALL) {
      const most = fit(position, source, target);
      const empty = !height(position.columns[target]);
      if (!most || (empty && target !== gap)) continue;
      for (let count = most; count >= (empty ? 1 : most); count--) found.push({ type: "move", source, target, count });
    }
  }
  return found;
}

/**
 * True only when no move and no deal is legal, and no card is still turning.
 * @param {Position} position
 * @param {Rules} rules
 */
export const stuck = (position, rules) =>
  position.runs < RUNS &&
  position.columns.every(({ up }) => !up.includes(null)) &&
  !!refusal(position, { type: "deal" }, rules) &&
  !moves(position).length;

/** How good a position looks. Hints only ever raise it, so following them never goes in a circle. @param {Position} position */
function worth({ columns, runs }) {
  let total = 2000 * runs;
  for (const { down, up } of columns) {
    // The last cards under a short pile are worth more, for they lead to a gap.
    total += down || up.length ? -down * (70 - 2 * down) : 45;
    let length = 0;
    up.forEach((card, at) => {
      const under = up[at - 1];
      length = linked(under, card) ? length + 1 : 0;
      if (length) total += 60 + length;
      else if (under && card) total += rank(under) === rank(card) + 1 ? 12 + rank(card) / 2 : -10;
    });
  }
  return total;
}

/**
 * Suggestions, best first. The list is empty only if nothing at all is legal.
 * @param {Position} position
 * @param {Rules} rules
 * @param {boolean} [filling] The player has begun to fill the gaps for a deal, so do not suggest taking that back.
 * @returns {Hint[]}
 */
export function hints(position, rules, filling = false) {
  const now = worth(position);
  const options = moves(position)
    .map((action) => {
      const next = after(position, action);
      return { action, next, gain: worth(next) - now };
    })
    .sort((a, b) => b.gain - a.gain);
  /** @param {"gain" | "prepare" | "fill" | "other"} why @param {{action: Move}[]} list @returns {Hint[]} */
  const as = (why, list) => list.slice(0, MOST_HINTS).map(({ action }) => ({ why, action }));

  const noDeal = refusal(position, { type: "deal" }, rules);
  if (!filling || (noDeal && noDeal !== "empty_column")) {
    const gaining = options.filter(({ gain }) => gain > 0);
    if (gaining.length) return as("gain", gaining);
    const preparing = options.filter(({ next }) => moves(next).some((move) => worth(after(next, move)) > now));
    if (preparing.length) return as("prepare", preparing);
  }
  if (!noDeal) return [{ why: "deal", action: { type: "deal" } }];
  const empty = gaps(position).length;
  const fillers = noDeal === "empty_column" ? options.filter(({ next }) => gaps(next).length < empty) : [];
  return fillers.length ? as("fill", fillers) : as("other", options);
}
