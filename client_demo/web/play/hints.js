/** Where a tapped card goes, and what to suggest. Both see only what the player sees. */

import { COLUMNS, height, linked, movable, RUNS, rank } from "../../js/position.js";
import { after, fit, gaps, refusal } from "../../js/rules.js";

/**
 * @typedef {import("../../js/position.js").Move} Move
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {import("../../js/rules.js").Rules} Rules
 * @typedef {{why: "gain" | "prepare" | "fill", action: Move} | {why: "deal", action: {type: "deal"}}} Hint
 */

const ALL = Array.from({ length: COLUMNS }, (_, index) => index);
const MOST_HINTS = 6;
const DEAD_END = 1e6;
/** Less than any difference in worth, and exact in binary. */
const FOR_A_FILLER = 1 / 64;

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

/** How good a position looks. @param {Position} position */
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
 * The ways to fill a gap without opening another, the least harmful first. A run is split if need be.
 * @param {Position} position
 * @returns {Move[]}
 */
function fillers(position) {
  const [target] = gaps(position);
  if (target === undefined) return [];
  const options = position.columns.flatMap((column, source) => {
    const most = Math.min(movable(column), height(column) - 1);
    return (most > 1 ? [most, 1] : most > 0 ? [1] : []).map((count) => {
      /** @type {Move} */
      const move = { type: "move", source, target, count };
      return { move, value: worth(after(position, move)) };
    });
  });
  return options.sort((a, b) => b.value - a.value).map(({ move }) => move);
}

/**
 * What hints only ever raise, so that following them never goes in a circle. While a deal needs every gap filled, it
 * is the worth that is left once they are: filling one then loses nothing, and taking that back gains nothing.
 * @param {Position} position
 * @param {Rules} rules
 * @returns {number}
 */
function prospect(position, rules) {
  const noDeal = refusal(position, { type: "deal" }, rules);
  if (noDeal === "too_few_cards") return worth(position) - DEAD_END;
  const [filler] = noDeal === "empty_column" ? fillers(position) : [];
  return filler ? prospect(after(position, filler), rules) - FOR_A_FILLER : worth(position);
}

/**
 * Suggestions, best first. The list is empty if no deal is left to make and nothing in sight gains.
 * @param {Position} position
 * @param {Rules} rules
 * @returns {Hint[]}
 */
export function hints(position, rules) {
  const [now, toBeat] = [worth(position), prospect(position, rules)];
  /** The moves that are better at once and in prospect. @param {Position} from */
  const gaining = (from) => {
    const least = Math.max(now, worth(from));
    const better = moves(from)
      .map((action) => ({ action, next: after(from, action) }))
      .filter(({ next }) => worth(next) > least);
    return better
      .map(({ action, next }) => ({ action, value: prospect(next, rules) }))
      .filter((it) => it.value > toBeat);
  };
  /** @param {"gain" | "prepare"} why @param {{action: Move, value: number}[]} list @returns {Hint[]} */
  const as = (why, list) =>
    list
      .sort((a, b) => b.value - a.value)
      .slice(0, MOST_HINTS)
      .map(({ action }) => ({ why, action }));

  const gains = gaining(position);
  if (gains.length) return as("gain", gains);
  const preparing = moves(position).flatMap((action) => {
    const values = gaining(after(position, action)).map(({ value }) => value);
    return values.length ? [{ action, value: Math.max(...values) }] : [];
  });
  if (preparing.length) return as("prepare", preparing);
  const noDeal = refusal(position, { type: "deal" }, rules);
  if (!noDeal) return [{ why: "deal", action: { type: "deal" } }];
  return noDeal === "empty_column" ? [{ why: "fill", action: fillers(position)[0] }] : [];
}
