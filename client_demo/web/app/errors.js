// What to tell a player about each error code.

import { language, translator } from "../i18n.js";
import { SOURCE_LANGUAGE } from "../languages/index.js";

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

/** A refusal is the server's word, and anything else is a fault of this page. @param {unknown} error */
export function reportUnlessRefusal(error) {
  if (!(error instanceof Refusal)) reportError(error);
}

const t = translator("errors");

/** Codes with many causes, where only the server's English sentence names the one at hand. */
const VAGUE_ERRORS = new Set(["bad_message", "not_allowed"]);

/**
 * A sentence for a `Refusal`, an `error` message or anything thrown.
 * @param {any} error
 */
export function errorText(error) {
  if (error?.details?.cause === "archive") return t("archiveDown");
  if (error?.details?.field === "public") return t("listFull");
  const code = String(error?.code ?? "unknown");
  const cause = typeof error?.code === "string" ? String(error.message ?? "") : "";
  // A sentence that quotes a `field` or a `type` of the protocol is written for programmers.
  if (cause.includes("`")) return t(code === "bad_message" ? "badValue" : t.has(code) ? code : "unknown");
  const known = t.has(code);
  if (!cause || (known && !VAGUE_ERRORS.has(code))) return t(known ? code : "unknown");
  return language() === SOURCE_LANGUAGE ? cause : `${t(known ? code : "unknown")} (${cause})`;
}
