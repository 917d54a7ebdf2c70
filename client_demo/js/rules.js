/** Spider's rules as pure functions. The server has the last word; these let a move show at once. */

import { COLUMNS, DEALS, height, linked, movable, RUNS, rank, suit } from "./position.js";

/**
 * @typedef {import("./position.js").Action} Action
 * @typedef {import("./position.js").Card} Card
 * @typedef {import("./position.js").Column} Column
 * @typedef {import("./position.js").Position} Position
 * @typedef {{undo?: string, relaxed?: boolean, face_up?: boolean}} Rules
 * @typedef {{columns: (Card | null)[][], stock: (Card | null)[][]}} Layout A racer knows only part of it.
 * @typedef {{position: Position, before: Past | null, action?: Action}} Past `action` is what was done from it.
 * @typedef {{position: Position, past: Past | null}} State A position, and those that undo goes back to.
 * @typedef {"won" | "turning" | "same_column" | "no_cards" | "not_a_run" | "wrong_rank" | "stock_empty"
 *   | "empty_column" | "too_few_cards"} Reason
 */

const FACE_DOWN_AT_START = 44;

/** @type {Layout} */
const UNKNOWN = { columns: [], stock: [] };

/** The fine measure of progress, from 0 to `FULL_HEADWAY`. @param {Position} position */
export function headway({ columns, runs }) {
  let total = FACE_DOWN_AT_START + 12 * runs;
  for (const { down, up } of columns) total += up.filter((card, at) => linked(up[at - 1], card)).length - down;
  return total;
}

/** The empty columns. @param {Position} position */
export const gaps = ({ columns }) => columns.flatMap((column, index) => (height(column) ? [] : [index]));

/**
 * Why a move or a deal cannot be made, or null if it can.
 * @param {Position} position
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Rules} [rules]
 * @returns {Reason | null}
 */
export function refusal(position, action, rules = {}) {
  if (position.runs === RUNS) return "won";
  if (action.type === "deal") {
    if (!position.stock) return "stock_empty";
    if (rules.relaxed || !gaps(position).length) return null;
    const cards = position.columns.reduce((sum, column) => sum + height(column), 0);
    return cards < COLUMNS ? "too_few_cards" : "empty_column";
  }
  const giver = position.columns[action.source];
  const taker = position.columns[action.target];
  if (!giver || !taker || action.count < 1 || action.count > giver.up.length) return "no_cards";
  if (action.source === action.target) return "same_column";
  const head = giver.up.at(-action.count);
  const under = taker.up.at(-1);
  if (!head || giver.up.at(-1) === null) return "turning";
  if (action.count > movable(giver)) return "not_a_run";
  if (under === null) return "turning";
  return under === undefined || rank(under) === rank(head) + 1 ? null : "wrong_rank";
}

/**
 * How many cards can go from one column to another: the one count that fits a card, the whole run for a gap, or 0.
 * @param {Position} position
 * @param {number} source
 * @param {number} target
 */
export function fit(position, source, target) {
  const giver = position.columns[source];
  const [free, under] = [giver.up.at(-1), position.columns[target].up.at(-1)];
  if (source === target || !free || under === null) return 0;
  if (under === undefined) return movable(giver);
  const count = rank(under) - rank(free);
  return count >= 1 && count <= movable(giver) ? count : 0;
}

/**
 * The position after a legal move or deal. A card that `layout` does not hold turns up as null.
 * @param {Position} position
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Layout} [layout]
 * @returns {Position}
 */
export function after(position, action, layout = UNKNOWN) {
  const columns = [...position.columns];
  let { stock, collected, runs } = position;

  /** @param {number} index @param {(Card | null)[]} up */
  const lay = (index, up) => {
    let { down } = columns[index];
    if (movable({ down, up }) === 13) {
      collected += suit(up.at(-1) ?? "");
      runs++;
      up = up.slice(0, -13);
    }
    if (down && !up.length) {
      down--;
      up = [layout.columns[index]?.[down] ?? null];
    }
    columns[index] = { down, up };
  };

  if (action.type === "deal") {
    const cards = layout.stock[DEALS - stock--];
    for (let index = 0; index < COLUMNS; index++) lay(index, [...columns[index].up, cards?.[index] ?? null]);
  } else {
    const { up } = columns[action.source];
    lay(action.source, up.slice(0, -action.count));
    lay(action.target, [...columns[action.target].up, ...up.slice(-action.count)]);
  }
  return { columns, stock, runs, collected };
}

/**
 * The state after a legal move or deal, with the past that the room's undo rule keeps.
 * @param {State} state
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Rules} rules
 * @param {Layout} layout
 * @returns {State}
 */
export function advance({ position, past }, action, rules, layout) {
  const next = after(position, action, layout);
  const showed = action.type === "deal" || next.columns.some(({ down }, at) => down < position.columns[at].down);
  const final = rules.undo === "off" || (rules.undo === "safe" && showed) || next.runs === RUNS;
  return { position: next, past: final ? null : { position, before: past } };
}

/**
 * The state in which a game begins.
 * @param {Layout} layout
 * @param {Rules} [rules]
 * @returns {State}
 */
export function opening(layout, rules = {}) {
  const columns = layout.columns.map((cards) => {
    const down = rules.face_up ? 0 : cards.length - 1;
    return { down, up: cards.slice(down) };
  });
  return { position: { columns, stock: DEALS, runs: 0, collected: "" }, past: null };
}

/**
 * Plays any action of a game whose whole layout is known. Throws if the rules refuse it.
 * @param {State} state
 * @param {Action} action
 * @param {Rules} rules
 * @param {Layout} layout
 * @returns {State}
 */
export function play(state, action, rules, layout) {
  if (state.position.runs === RUNS) throw new Error("the game is already won");
  if (action.type === "restart") {
    if ((rules.undo ?? "free") !== "free") throw new Error("a restart needs free undo");
    return opening(layout, rules);
  }
  if (action.type === "undo") {
    if (!state.past) throw new Error("there is nothing to undo");
    return { position: state.past.position, past: state.past.before };
  }
  const reason = refusal(state.position, action, rules);
  if (reason) throw new Error(`the ${action.type} is refused: ${reason}`);
  return advance(state, action, rules, layout);
}

/**
 * Every position of a game: the opening, then one for each action.
 * @param {Layout} layout
 * @param {Action[]} actions
 * @param {Rules} [rules]
 * @returns {Position[]}
 */
export function positions(layout, actions, rules = {}) {
  let state = opening(layout, rules);
  const all = [state.position];
  for (const action of actions) {
    state = play(state, action, rules, layout);
    all.push(state.position);
  }
  return all;
}
