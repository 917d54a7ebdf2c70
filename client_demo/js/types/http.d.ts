export type Asking = {
    method?: string;
    /**
     * sent as JSON
     */
    body?: unknown;
    /**
     * sent as a bearer token
     */
    token?: string;
    signal?: AbortSignal;
};
export type Querying = Asking & {
    query?: Record<string, string | number | boolean | null | undefined>;
};
/**
 * @typedef {object} Asking
 * @property {string} [method]
 * @property {unknown} [body] sent as JSON
 * @property {string} [token] sent as a bearer token
 * @property {AbortSignal} [signal]
 */
/**
 * Null and undefined are left out of the query.
 * @typedef {Asking & {query?: Record<string, string | number | boolean | null | undefined>}} Querying
 */
/**
 * Calls a JSON route. Rejects as `call` does.
 * @param {string} route its full address
 * @param {Querying} [options]
 * @returns {Promise<any>}
 */
export declare function callJson(route: string, { query, ...options }?: Querying): Promise<any>;
/**
 * Rejects with a `Refusal`, whose code is `offline` if no answer came.
 * @param {string | URL} address
 * @param {Asking} options
 */
export declare function call(address: string | URL, { method, body, token, signal }: Asking): Promise<Response>;
/**
 * A proxy whose server is down answers 502 to 504. One that hides this path still shows that the way is open.
 * @param {string} site its address, which ends in a slash
 */
export declare function siteAnswers(site: string): Promise<boolean>;
