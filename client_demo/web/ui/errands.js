// Things that wait for the player, as rows that each lead to a page.

import { formatLeft } from "../app/format.js";
import { h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { everyTick } from "./clock.js";
import { icon } from "./icons.js";

const t = translator("home");

/**
 * Plain data, so that two can be compared.
 * @typedef {object} Errand
 * @property {number} order the more urgent, the lower
 * @property {string} icon
 * @property {string} title
 * @property {string} text
 * @property {string} href
 * @property {number | null} [closesAt]
 * @property {number | null} [startsAt]
 * @property {string} [note] stands where the time left would
 * @property {string} [mark] a word that makes the row stand out
 * @property {{label: string, href: string, done?: string}[]} [choices] further links; `done` says why one is ticked
 * @property {boolean} [idle] alone, it is no reason to show the list
 */

/** @param {Errand[]} errands @param {AbortSignal} signal */
export function errandList(errands, signal) {
  const rows = errands.map((errand) => row(errand, signal));
  return h("ul", { class: "errands" }, rows);
}

/** @param {Errand} errand @param {AbortSignal} signal */
function row({ icon: name, title, text, href, closesAt, startsAt, note, mark, choices }, signal) {
  const when = h("span", { class: "errand-when" }, note);
  const until = startsAt ?? closesAt;
  const words = (/** @type {number} */ ms) => t(startsAt ? "startsIn" : "timeLeft", { time: formatLeft(ms) });
  if (until) everyTick((now) => setText(when, words(until - now)), signal);
  const link = h(
    "a",
    { class: "errand-link", href, "data-key": href },
    h("strong", null, h("bdi", null, title), " ", mark && h("span", { class: "badge badge-accent" }, mark)),
    " ",
    h("span", { class: "help" }, text, text && (until || note) && " · ", when),
  );
  const more = choices?.map(({ label, href, done }) =>
    h(
      "a",
      {
        class: ["btn btn-small", done && "btn-quiet"],
        href,
        "data-key": href,
        "aria-label": done && `${label}, ${done}`,
      },
      done && icon("check"),
      label,
    ),
  );
  return h(
    "li",
    { class: "errand" },
    h("span", { class: "errand-icon" }, icon(name)),
    link,
    icon("arrow"),
    more && h("div", { class: "errand-choices" }, more),
  );
}
