import { Connection } from "./connection.js";
import { Mirror } from "./mirror.js";
import { Refusal } from "./refusal.js";
export type Message = import("./types.js").Message;
export type Options = {
    name?: string;
    /**
     * an earlier client's, to be that player again
     */
    token?: string;
    /**
     * whether a program chooses the moves
     */
    bot?: boolean;
    /**
     * how many seconds to go on trying after a break; 120 by default
     */
    patience?: number;
};
/** @typedef {import("./types.js").Message} Message */
/**
 * @typedef {object} Options
 * @property {string} [name]
 * @property {string} [token] an earlier client's, to be that player again
 * @property {boolean} [bot] whether a program chooses the moves
 * @property {number} [patience] how many seconds to go on trying after a break; 120 by default
 */
export declare class Session extends Connection {
    #private;
    mirror: Mirror;
    /** Whether it is connected and back in the room. */
    settled: boolean;
    /** How often the link has been lost. */
    breaks: number;
    /** @param {string} site @param {Options} options */
    constructor(site: string, options: Options);
    /** @param {Refusal} failure what every call gets from now on */
    end(failure: Refusal): void;
    /**
     * @template T
     * @param {() => T} check
     * @param {AbortSignal} [signal]
     * @returns {Promise<Exclude<T, false | null | undefined>>}
     */
    until<T>(check: () => T, signal?: AbortSignal): Promise<Exclude<T, false | null | undefined>>;
    /** @protected */
    protected greet(): void;
    /** @protected @param {Message} error */
    protected greetingRefused(error: Message): void;
    /** @protected @param {Message} message */
    protected receive(message: Message): void;
}
