// Keeps a part of an open page true, by reading it again while the page is in sight.

import { reportUnlessRefusal, TEMPORARY_ERRORS } from "./errors.js";
import { everyInSight } from "./timers.js";

const RETRY_MS = 3000;

/**
 * Reads now and then, and whenever the visitor comes back to the tab. It draws only an answer that differs from the
 * last, so that no button is replaced in mid-click.
 * @template T
 * @param {object} part
 * @param {() => Promise<T>} part.read
 * @param {(answer: T, signal: AbortSignal) => unknown} part.draw its signal aborts when that drawing goes
 * @param {(error: any) => unknown} [part.failed] by default, what is drawn stays until a later read succeeds
 * @param {number} [part.everyMs]
 * @param {AbortSignal} signal
 * @returns {{load(): Promise<void>, refresh(): Promise<void>}} Each reads at once. The first read is the caller's
 *   to make. `load` rejects if it fails, and `refresh` tells `failed`.
 */
export function keepFresh({ read, draw, failed = reportUnlessRefusal, everyMs = 15_000 }, signal) {
  let [asked, answered, drawn, retry] = [0, 0, "", 0];
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  async function load() {
    const turn = ++asked;
    const answer = await read();
    if (turn < answered || signal.aborted) return;
    answered = turn;
    if (JSON.stringify(answer) === drawn) return;
    drawn = JSON.stringify(answer);
    life.abort();
    life = new AbortController();
    await draw(answer, life.signal);
  }

  async function refresh() {
    clearTimeout(retry);
    if (signal.aborted) return;
    await load().catch((error) => {
      if (signal.aborted) return;
      if (!drawn && TEMPORARY_ERRORS.has(error.code)) retry = window.setTimeout(refresh, RETRY_MS);
      failed(error);
    });
  }

  everyInSight(everyMs, refresh, signal);
  return { load, refresh };
}
