/** What a player can see of a game, and how the server's `board` messages add up to it. */
export type Card = string;
export type Column = {
    down: number;
    up: (Card | null)[];
};
export type Position = {
    columns: Column[];
    stock: number;
    runs: number;
    collected: string;
};
export type Move = {
    type: "move";
    source: number;
    target: number;
    count: number;
};
export type Action = Move | {
    type: "deal";
} | {
    type: "undo";
} | {
    type: "restart";
};
export type BoardMessage = {
    seq: number;
    columns: {
        index: number;
        down: number;
        up: Card[];
    }[];
    stock: number;
    runs: number;
    collected?: string;
    can_undo?: boolean;
    action?: Action | null;
};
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
export declare const COLUMNS = 10;
export declare const DEALS = 5;
export declare const SUIT_COUNTS: number[];
/** The runs that win a game, and the headway that it then has. */
export declare const RUNS = 8;
export declare const FULL_HEADWAY = 140;
export declare const RANKS = "A23456789TJQK";
/** 1 for an ace, 13 for a king. @param {Card} card */
export declare const rank: (card: Card) => number;
/** @param {Card} card */
export declare const suit: (card: Card) => string;
/** @param {Column} column */
export declare const height: (column: Column) => number;
/**
 * Whether `card` continues a run of one suit when it lies on `under`.
 * @param {Card | null | undefined} under
 * @param {Card | null | undefined} card
 */
export declare const linked: (under: Card | null | undefined, card: Card | null | undefined) => boolean;
/** How many cards at the free end move together. @param {Column} column */
export declare function movable({ up }: Column): number;
/**
 * The position after a `board` message, which may list only the columns that changed.
 * @param {Position | null} position
 * @param {BoardMessage} message
 * @returns {Position}
 */
export declare function patch(position: Position | null, message: BoardMessage): Position;
