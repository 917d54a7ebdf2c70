/** Spider's rules as pure functions. The server has the last word; these let a move show at once. */
export type Action = import("./position.js").Action;
export type Card = import("./position.js").Card;
export type Column = import("./position.js").Column;
export type Position = import("./position.js").Position;
export type Rules = {
    undo?: string;
    relaxed?: boolean;
    face_up?: boolean;
};
export type Layout = {
    columns: (Card | null)[][];
    stock: (Card | null)[][];
};
export type Past = {
    position: Position;
    before: Past | null;
    action?: Action;
};
export type State = {
    position: Position;
    past: Past | null;
};
export type Reason = "won" | "turning" | "same_column" | "no_cards" | "not_a_run" | "wrong_rank" | "stock_empty" | "empty_column" | "too_few_cards";
/** The fine measure of progress, from 0 to `FULL_HEADWAY`. @param {Position} position */
export declare function headway({ columns, runs }: Position): number;
/** The empty columns. @param {Position} position */
export declare const gaps: ({ columns }: Position) => number[];
/**
 * Why a move or a deal cannot be made, or null if it can.
 * @param {Position} position
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Rules} [rules]
 * @returns {Reason | null}
 */
export declare function refusal(position: Position, action: import("./position.js").Move | {
    type: "deal";
}, rules?: Rules): Reason | null;
/**
 * How many cards can go from one column to another: the one count that fits a card, the whole run for a gap, or 0.
 * @param {Position} position
 * @param {number} source
 * @param {number} target
 */
export declare function fit(position: Position, source: number, target: number): number;
/**
 * The position after a legal move or deal. A card that `layout` does not hold turns up as null.
 * @param {Position} position
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Layout} [layout]
 * @returns {Position}
 */
export declare function after(position: Position, action: import("./position.js").Move | {
    type: "deal";
}, layout?: Layout): Position;
/**
 * The state after a legal move or deal, with the past that the room's undo rule keeps.
 * @param {State} state
 * @param {import("./position.js").Move | {type: "deal"}} action
 * @param {Rules} rules
 * @param {Layout} layout
 * @returns {State}
 */
export declare function advance({ position, past }: State, action: import("./position.js").Move | {
    type: "deal";
}, rules: Rules, layout: Layout): State;
/**
 * The state in which a game begins.
 * @param {Layout} layout
 * @param {Rules} [rules]
 * @returns {State}
 */
export declare function opening(layout: Layout, rules?: Rules): State;
/**
 * Plays any action of a game whose whole layout is known. Throws if the rules refuse it.
 * @param {State} state
 * @param {Action} action
 * @param {Rules} rules
 * @param {Layout} layout
 * @returns {State}
 */
export declare function play(state: State, action: Action, rules: Rules, layout: Layout): State;
/**
 * Every position of a game: the opening, then one for each action.
 * @param {Layout} layout
 * @param {Action[]} actions
 * @param {Rules} [rules]
 * @returns {Position[]}
 */
export declare function positions(layout: Layout, actions: Action[], rules?: Rules): Position[];
