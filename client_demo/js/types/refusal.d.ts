/** The server said no, or could not be asked. */
export declare class Refusal extends Error {
    code: string;
    status: number | undefined;
    details: Record<string, string | number>;
    /**
     * @param {string} code the server's, or `offline`, or `cancelled`
     * @param {string} [message] the server's own words
     * @param {number} [status] of an HTTP answer
     * @param {Record<string, string | number>} [details] the facts of the message, for saying it in another language
     */
    constructor(code: string, message?: string, status?: number, details?: Record<string, string | number>);
}
/** Codes that say nothing against the request: the same one may work in a moment. */
export declare const TEMPORARY_ERRORS: Set<string>;
/** Codes of a request whose socket went before the answer came. The next socket is the time to ask again. */
export declare const UNANSWERED: Set<string>;
/** Codes that say that we have been put out of the room. */
export declare const EVICTIONS: Set<string>;
/** @param {import("./types.js").Message} error */
export declare function refusalOf({ code, message, details }: import("./types.js").Message): Refusal;
