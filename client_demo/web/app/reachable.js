// Whether the server can be reached, and what to do about a script that could not be fetched.

import { siteAnswers } from "../../js/http.js";
import { Refusal } from "./errors.js";
import { serverNow } from "./server-time.js";
import { url } from "./site.js";
import { recall, remember } from "./storage.js";
import { pause } from "./timers.js";

const ASK_AGAIN_MS = 2000;
/** A script that is missing for good must not make the page reload for ever. */
const RELOAD_REST_MS = 60_000;

export const isReachable = () => siteAnswers(url(""));

/**
 * Browsers remember that a module failed, and never fetch it again for the same page. Only a new page mends that.
 * @param {AbortSignal} signal aborts when a reload is no longer welcome
 */
export async function reloadWhenReachable(signal) {
  while (!signal.aborted) {
    if (Math.abs(serverNow() - (recall("reloaded") ?? 0)) < RELOAD_REST_MS) return;
    if ((await isReachable()) && !signal.aborted && !document.querySelector("dialog[open]")) {
      remember("reloaded", serverNow());
      return location.reload();
    }
    await pause(ASK_AGAIN_MS);
  }
}

/**
 * For an `import()` that a page needs later. If it fails, the page reloads unless the visitor has moved on.
 * @template T
 * @param {Promise<T>} importing
 */
export function orReload(importing) {
  return importing.catch(() => {
    const stayed = new AbortController();
    for (const type of ["click", "keydown", "popstate"]) addEventListener(type, () => stayed.abort(), stayed);
    reloadWhenReachable(stayed.signal);
    throw new Refusal("offline");
  });
}
