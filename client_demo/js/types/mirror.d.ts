import { Board } from "./board.js";
import { Refusal } from "./refusal.js";
export type Message = import("./types.js").Message;
export type RankedRoom = import("./types.js").Room & {
    standings: import("./types.js").Racer[];
};
/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Room & {standings: import("./types.js").Racer[]}} RankedRoom */
export declare class Mirror {
    #private;
    player: string;
    /** @type {RankedRoom | undefined} */
    room: RankedRoom | undefined;
    /** @type {Map<string, Board>} */
    boards: Map<string, Board>;
    /** @type {Map<string, import("./types.js").Progress>} */
    progress: Map<string, import("./types.js").Progress>;
    /** @type {Refusal | undefined} why the player is no longer in the room */
    putOut: Refusal | undefined;
    /** The fields of the last `watch`, which may hold a caster's key. */
    watch: {};
    /** @type {import("./types.js").EventView | undefined} */
    event: import("./types.js").EventView | undefined;
    /** @type {Message | undefined} what makes a new connection follow the event */
    following: Message | undefined;
    /** @type {number | null} */
    restartAt: number | null;
    /** @param {any} message */
    take(message: any): void;
    /** @param {Refusal} [why] */
    leave(why?: Refusal): void;
    ownBoard(): Board;
    /** What returns a new connection to the room, unless another device has the seat. @returns {Message | undefined} */
    wayBack(): Message | undefined;
}
