export type Message = import("./types.js").Message;
export declare class Calls {
    #private;
    /** @param {import("./session.js").Session} session */
    constructor(session: import("./session.js").Session);
    /**
     * @param {Message} message
     * @param {{answer?: string, arrived?: () => boolean}} options After a break, `arrived` says whether the message got
     *   there. Without it nothing is sent again.
     * @returns {Promise<any>}
     */
    request(message: Message, { answer, arrived }: {
        answer?: string;
        arrived?: () => boolean;
    }): Promise<any>;
    /** @param {Message} action */
    act(action: Message): Promise<import("./board.js").Board>;
    /** Waits in a queue for a room. A place in it goes with the link. @param {Message} message @param {AbortSignal} [signal] */
    queue(message: Message, signal?: AbortSignal): Promise<void>;
}
