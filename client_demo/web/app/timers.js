// Waiting, and doing something again until a signal aborts.

export { pause } from "../../js/socket.js";

/** @param {number} ms @param {() => unknown} action @param {AbortSignal} signal */
export function every(ms, action, signal) {
  if (signal.aborted) return;
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * As `every`, but it rests while the tab is hidden, and acts at once on its return.
 * @param {number} ms
 * @param {() => unknown} action
 * @param {AbortSignal} signal
 */
export function everyInSight(ms, action, signal) {
  const ifSeen = () => document.hidden || action();
  every(ms, ifSeen, signal);
  document.addEventListener("visibilitychange", ifSeen, { signal });
}
