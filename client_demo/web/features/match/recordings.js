// The games that a player has left for others to race, while they wait.

import { connection } from "../../app/connection.js";
import { formatDate, formatSuits } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";

const t = translator("match");

/** @typedef {{code: string, suits: number, since: number, until: number}} Waiting */

/**
 * It is empty while there is nothing to show.
 * @param {AbortSignal} signal
 */
export function recordingsPanel(signal) {
  const element = h("div", { class: "contents" });
  /** @param {{waiting: Waiting[]}} list */
  const draw = ({ waiting }) =>
    fill(
      element,
      waiting.length > 0 && panel(t("waitingGames"), h("ul", { class: "match-games" }, waiting.map(waitingLine))),
    );
  // The page that looks for an opponent is not shown anew in another language, so the language is one of the facts.
  const read = async () => ({
    ...(await connection.request({ type: "get_recordings" }, "recordings")),
    in: language(),
  });
  const { refresh } = keepFresh({ read, draw }, signal);
  connection.whenOnline(refresh, signal);
  connection.on("notice", refresh, signal);
  document.addEventListener("languagechange", refresh, { signal });
  return element;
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
