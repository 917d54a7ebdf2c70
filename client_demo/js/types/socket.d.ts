export type Message = import("./types.js").Message;
/** Node brings its own way to open a socket. */
export declare const platform: {
    /** @param {string} address @param {string} protocol */
    dial: (address: string, protocol: string) => WebSocket;
};
/** @param {number} ms */
export declare function pause(ms: number): Promise<any>;
/**
 * How long to wait before trying again. The spread keeps a crowd from returning at one instant.
 * @param {number} failures in a row
 */
export declare function backoff(failures: number): number;
export declare class ReconnectingSocket {
    #private;
    /** Failures since the link was last known to be good. */
    failures: number;
    /**
     * @param {string} site its address, which ends in a slash
     * @param {{opened(): void, received(message: Message): void, lost(): void}} events
     */
    constructor(site: string, events: {
        opened(): void;
        received(message: Message): void;
        lost(): void;
    });
    get readyState(): number;
    /** Opens a new socket, in place of any other. */
    open(): void;
    close(): void;
    /** Gives the socket up, and tries again later. */
    fail(): void;
    /** Something has changed out there: try now, or check that the socket still works. */
    wake(): void;
    /**
     * @param {Message} message
     * @returns {boolean} whether it was handed to the network
     */
    send(message: Message): boolean;
    ping(patience?: number): void;
}
