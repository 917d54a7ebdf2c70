// The operator's word that the server is about to restart.

import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { connection } from "./connection.js";
import { formatDate } from "./format.js";
import { serverNow } from "./server-time.js";

const t = translator("app");
const ui = translator("ui");

/** A restart that has not come by this long after its time is no longer news. */
const LATE_MS = 120_000;
const DAY = /** @type {const} */ ({ weekday: "long", day: "numeric", month: "long" });

export function restartNotice() {
  const element = h("div", { class: "restart-notice", role: "status" });
  /** @type {number | null} */
  let at = null;
  /** @type {number | null} */
  let closed = null;
  let timer = 0;
  const close = () => {
    closed = at;
    draw();
  };
  const draw = () => {
    if (!at || at === closed) return fill(element);
    const text = t("restart", { day: formatDate(at, DAY), time: formatDate(at, { timeStyle: "short" }) });
    fill(element, h("p", null, text, h("button", { type: "button", onclick: close }, ui("close"))));
  };
  /** @param {number | null} instant */
  const show = (instant) => {
    at = instant;
    clearTimeout(timer);
    if (at) timer = window.setTimeout(close, at + LATE_MS - serverNow());
    draw();
  };
  connection.on("restart_notice", (message) => show(message.at));
  // A new socket is told again if the notice stands.
  connection.on("state", () => show(null));
  document.addEventListener("languagechange", draw);
  return element;
}
