// What to tell a player about each error code.

import { Refusal, TEMPORARY_ERRORS, UNANSWERED } from "../../js/refusal.js";
import { language, translator } from "../i18n.js";
import { SOURCE_LANGUAGE } from "../languages/index.js";

export { Refusal, TEMPORARY_ERRORS, UNANSWERED };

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
