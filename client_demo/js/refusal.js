/** The server said no, or could not be asked. */
export class Refusal extends Error {
  /**
   * @param {string} code the server's, or `offline`, or `cancelled`
   * @param {string} [message] the server's own words
   * @param {number} [status] of an HTTP answer
   * @param {Record<string, string | number>} [details] the facts of the message, for saying it in another language
   */
  constructor(code, message = "", status = undefined, details = {}) {
    super(message);
    this.code = code;
    this.status = status;
    this.details = details;
  }
}

/** Codes that say nothing against the request: the same one may work in a moment. */
export const TEMPORARY_ERRORS = new Set(["unavailable", "rate_limited", "server_full", "internal"]);

/** Codes of a request whose socket went before the answer came. The next socket is the time to ask again. */
export const UNANSWERED = new Set(["offline", "cancelled"]);

/** Codes that say that we have been put out of the room. */
export const EVICTIONS = new Set(["replaced", "removed"]);

/** @param {import("./types.js").Message} error */
export function refusalOf({ code, message, details }) {
  return new Refusal(code, message, undefined, details);
}
