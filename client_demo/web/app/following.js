import { connection } from "./connection.js";
import { TEMPORARY_ERRORS, UNANSWERED } from "./errors.js";

export const RETRY_MS = 3000;

/**
 * Sends a message that asks for news: now, after each reconnect, and again after a refusal that may pass.
 * @param {import("../../js/types.js").Message} message
 * @param {string} farewell the type of the message that ends the news, which is sent when `signal` aborts
 * @param {(error: any) => void} refused for what asking again will not mend
 * @param {AbortSignal} signal
 */
export function keepFollowing(message, farewell, refused, signal) {
  if (signal.aborted) return;
  const ask = () => {
    if (signal.aborted || connection.state !== "online") return;
    connection.request(message).catch((error) => {
      if (signal.aborted || UNANSWERED.has(error.code)) return;
      if (TEMPORARY_ERRORS.has(error.code)) setTimeout(ask, RETRY_MS);
      else refused(error);
    });
  };
  connection.whenOnline(ask, signal);
  signal.addEventListener("abort", () => connection.send({ type: farewell }));
}
