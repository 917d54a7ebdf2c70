// An event is told of again and again, whole. This keeps the server from being asked each time.

import { paced } from "../../ui/clock.js";

const READ_MS = 1000;
const RETRY_MS = 4000;

/**
 * Reads from the server and draws the newest answer. After a failure, what is drawn stays and it tries again.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(answer: T) => void} draw
 * @param {AbortSignal} signal
 */
export function reader(read, draw, signal) {
  let turn = 0;
  async function now() {
    const mine = ++turn;
    const wanted = () => mine === turn && !signal.aborted;
    const answer = await read().catch(() => undefined);
    if (answer === undefined) setTimeout(() => wanted() && now(), RETRY_MS);
    else if (wanted()) draw(answer);
  }
  return { now, soon: paced(READ_MS, now, signal) };
}
