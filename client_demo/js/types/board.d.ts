export type Move = {
    source: number;
    target: number;
    count: number;
};
export type Column = {
    index: number;
    /**
     * how many cards lie face down
     */
    down: number;
    /**
     * the rest, deepest first. A card is its rank, then its suit: "TH".
     */
    up: string[];
    height: number;
    /**
     * how many cards at the free end move together
     */
    run: number;
};
/** @typedef {{source: number, target: number, count: number}} Move */
/**
 * @typedef {object} Column
 * @property {number} index
 * @property {number} down how many cards lie face down
 * @property {string[]} up the rest, deepest first. A card is its rank, then its suit: "TH".
 * @property {number} height
 * @property {number} run how many cards at the free end move together
 */
export declare class Board {
    player: string;
    seq: number;
    columns: Column[];
    /** The deals that are left. */
    stock: number;
    runs: number;
    collected: string;
    won: boolean;
    headway: number;
    can_undo: boolean;
    /** The ms given back so far for waits. */
    credit: number;
    /**
     * @param {import("./position.js").BoardMessage & {player: string, headway: number, credit?: number}} message
     * @param {Board} [before] has the columns that the message leaves out
     */
    constructor(message: import("./position.js").BoardMessage & {
        player: string;
        headway: number;
        credit?: number;
    }, before?: Board);
    /** Every legal move. @returns {Move[]} */
    moves(): Move[];
}
