// The games that a player has left for others to race: those that wait, and the results not yet seen.

import { connection } from "../../app/connection.js";
import { formatDate, formatSuits } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { changeBadge } from "../../ui/ratings.js";

const t = translator("match");

/** @typedef {{code: string, suits: number, since: number, until: number}} Waiting */
/**
 * @typedef {object} Result
 * @property {string} code
 * @property {number} suits
 * @property {string | null} void
 * @property {"won" | "lost" | "drawn" | null} result
 * @property {string | null} name
 * @property {number} before
 * @property {number} after
 * @property {boolean} replay whether its games are still kept
 */

/** These results need not be told again. @param {string[]} seen their codes */
export function markSeen(seen) {
  return connection.request({ type: "get_recordings", seen }, "recordings").catch(() => undefined);
}

/**
 * It is empty while there is nothing to show.
 * @param {AbortSignal} signal
 */
export function recordingsPanel(signal) {
  const element = h("div", { class: "contents" });
  /** @param {any} list */
  const draw = ({ waiting, results }) => {
    const seen = () => markSeen(results.map((/** @type {Result} */ { code }) => code)).then(refresh);
    fill(
      element,
      results.length > 0 &&
        panel(t("results"), resultList(results), h("div", { class: "row" }, button(t("seen"), { onclick: seen }))),
      waiting.length > 0 && panel(t("waitingGames"), h("ul", { class: "match-games" }, waiting.map(waitingLine))),
    );
  };
  // The page that looks for an opponent is not shown anew in another language, so the language is one of the facts.
  const read = async () => ({
    ...(await connection.request({ type: "get_recordings" }, "recordings")),
    in: language(),
  });
  const { refresh } = keepFresh({ read, draw }, signal);
  connection.whenOnline(refresh, signal);
  document.addEventListener("languagechange", refresh, { signal });
  return element;
}

/** @param {Result[]} results */
export function tellResults(results) {
  const { signal } = dialog(t("results"), resultList(results));
  signal.addEventListener("abort", () => markSeen(results.map(({ code }) => code)));
}

/** @param {Result[]} results */
function resultList(results) {
  return h("ul", { class: "match-games" }, results.map(resultLine));
}

/** @param {Result} game */
function resultLine(game) {
  const headline = game.result ? t(game.result, { name: game.name ?? t("someone") }) : t("unrated");
  const rating = game.void ? t(game.void) : [`${t("rating")} ${game.after} `, changeBadge(game)];
  return h(
    "li",
    null,
    h("div", null, h("strong", null, headline), h("p", { class: "help" }, formatSuits(game.suits), " · ", rating)),
    game.replay &&
      button(t(game.result ? "bothGames" : "replay"), { size: "small", icon: "play", href: `replay/${game.code}` }),
  );
}

/** @param {Waiting} game */
function waitingLine({ code, suits, since, until }) {
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("a", { href: `r/${code}` }, `${formatSuits(suits)} · ${formatDate(since)}`),
      h("p", { class: "help" }, t("waitsUntil", { when: formatDate(until) })),
    ),
  );
}
