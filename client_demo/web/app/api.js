import { callJson } from "../../js/http.js";
import { language } from "../i18n.js";
import { url } from "./site.js";

/**
 * Calls a JSON route. Rejects with a `Refusal`, whose code is `offline` if no answer came.
 * @param {string} path under `api/`, such as `rooms/ABCD2345`
 * @param {import("../../js/http.js").Querying} [options]
 */
export function api(path, options) {
  return callJson(url(`api/${path}`), options);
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
