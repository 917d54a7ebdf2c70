// Calls to the server's HTTP routes.

import { Refusal } from "./refusal.js";

const PATIENCE_MS = 5000;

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
export async function callJson(route, { query = {}, ...options } = {}) {
  const address = new URL(route);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) address.searchParams.set(name, String(value));
  }
  const answer = await (await call(address, options)).json().catch(() => null);
  if (options.signal?.aborted) throw new Refusal("cancelled");
  return answer;
}

/**
 * Rejects with a `Refusal`, whose code is `offline` if no answer came.
 * @param {string | URL} address
 * @param {Asking} options
 */
export async function call(address, { method = "GET", body, token, signal }) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const response = await fetch(address, { method, headers, signal, body: JSON.stringify(body) }).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  if (signal?.aborted) throw new Refusal("cancelled");
  if (!response) throw new Refusal("offline", `No Spider Race server answers at ${new URL(address).origin}.`);
  throw new Refusal(answer?.code ?? "unavailable", answer?.message, response.status, answer?.details);
}

/**
 * A proxy whose server is down answers 502 to 504. One that hides this path still shows that the way is open.
 * @param {string} site its address, which ends in a slash
 */
export async function siteAnswers(site) {
  const options = /** @type {const} */ ({ cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  const response = await fetch(`${site}healthz`, options).catch(() => undefined);
  return response !== undefined && response.status < 500;
}
