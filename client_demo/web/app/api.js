import { language } from "../i18n.js";
import { Refusal } from "./errors.js";
import { url } from "./site.js";

/**
 * @typedef {object} Asking
 * @property {string} [method]
 * @property {unknown} [body] sent as JSON
 * @property {string} [token] sent as a bearer token
 * @property {AbortSignal} [signal]
 */

/**
 * Calls a JSON route. Rejects as `call` does.
 * @param {string} path under `api/`, such as `rooms/ABCD2345`
 * @param {Asking & {query?: Record<string, string | number | boolean | null | undefined>}} [options] null and undefined
 *   are left out of the query
 * @returns {Promise<any>}
 */
export async function api(path, { query = {}, ...options } = {}) {
  const address = new URL(url(`api/${path}`));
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
  if (!response) throw new Refusal("offline");
  throw new Refusal(answer?.code ?? "unavailable", answer?.message, response.status, answer?.details);
}

/**
 * The address of a route that gives CSV. Where the comma is the decimal sign, a spreadsheet expects semicolons.
 * @param {string} path under `api/`
 */
export function csvUrl(path) {
  const address = new URL(url(`api/${path}`));
  if ((0.5).toLocaleString(language()).includes(",")) address.searchParams.set("separator", "semicolon");
  return address.href;
}
