import { ReconnectingSocket } from "./socket.js";
export type Message = import("./types.js").Message;
export type Pending = {
    answerType: string;
    answer?: Message;
    resolve(answer: any): void;
    reject(error: unknown): void;
};
/** @typedef {import("./types.js").Message} Message */
/** @typedef {{answerType: string, answer?: Message, resolve(answer: any): void, reject(error: unknown): void}} Pending */
/** A subclass says who is speaking: the game's own page is one, and a program's `Session` is the other. */
export declare class Connection {
    #private;
    /** @protected */
    protected socket: ReconnectingSocket;
    /** @type {"idle" | "connecting" | "online" | "offline" | "banned"} */
    state: "idle" | "connecting" | "online" | "offline" | "banned";
    /** @type {Message | undefined} the last `welcome`: `player`, `name`, `token`, `signed_in` and `has_account` */
    me: Message | undefined;
    /** @type {import("./types.js").Room | undefined} the room that this socket is in */
    room: import("./types.js").Room | undefined;
    /** @protected */
    protected lastId: number;
    /** @param {string} site its address, which ends in a slash */
    constructor(site: string);
    /** Takes a new socket, which is in no room and no queue. A seat stays ours. */
    reset(): void;
    /**
     * Listens for a type of message, or for `state` (it changed), `online` (each new socket, once greeted)
     * or `unclaimed` (an error that answers no `request`).
     * @param {string} type
     * @param {(message: any) => void} listener
     * @param {AbortSignal} [signal]
     */
    on(type: string, listener: (message: any) => void, signal?: AbortSignal): void;
    /**
     * @param {Message} message
     * @returns {boolean} false if the link is down; nothing is queued
     */
    send(message: Message): boolean;
    /**
     * Sends a message and waits until the server is done with it, so listeners have heard every answer by then.
     * Rejects with a `Refusal`, whose code is `offline` if the link fails.
     * @param {Message} message
     * @param {string} [answerType]
     * @returns {Promise<any>} the last message of that type
     */
    request(message: Message, answerType?: string): Promise<any>;
    /** Sends `hello` on a socket that has just opened. @protected */
    protected greet(): void;
    /** @protected @param {Message} _error */
    protected greetingRefused(_error: Message): void;
    /** @protected @param {Message} message */
    protected receive(message: Message): void;
    /** @protected @param {Connection["state"]} state */
    protected setState(state: Connection["state"]): void;
    /**
     * @protected
     * @param {string} type
     * @param {unknown} [detail]
     */
    protected emit(type: string, detail?: unknown): void;
}
