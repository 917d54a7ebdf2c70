// Today's deal in another site's frame, until the visitor acts. It opens no socket.

import { api } from "../../app/api.js";
import { formatDuration, formatNumber } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { chosenSuits } from "../../app/preferences.js";
import { openRoom } from "../../app/rooms.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import * as anyPage from "../../pages/poster.js";
import { button, panel } from "../../ui/controls.js";
import { poster } from "../../ui/poster.js";
import { standingsTable } from "../../ui/standings.js";
import { countPicker } from "./picker.js";

const t = translator("daily");

const LEADERS = 3;

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { root, params, query, signal } = page;
  if (params.date) return anyPage.show(page);
  let suits = chosenSuits(query);
  const picker = countPicker((chosen) => {
    suits = chosen;
    refresh();
  });

  /** @returns {Promise<import("./data.js").Board>} of a suit count that today has */
  async function read() {
    const board = await api("daily", { query: { suits, limit: LEADERS }, signal });
    return board.rules ? board : api("daily", { query: { limit: LEADERS }, signal });
  }

  /** @param {import("./data.js").Board} board */
  function draw({ suits: offered, suit_counts, rules, entries, total }) {
    suits = offered;
    picker.offer(suit_counts, suits);
    const onclick = () => openRoom({ type: "daily", suits });
    const play = button(t("play"), { kind: "primary", size: "large", icon: "play", key: "play", onclick });
    const terms = rules ? t("terms", { limit: formatDuration(rules.time_limit) }) : "";
    const count = h("p", { class: "help" }, t("players", { n: formatNumber(total) }));
    const leaders = total > 0 && panel(t("leaderboard"), standingsTable(entries, { label: t("leaderboard") }), count);
    fill(root, poster(t("title"), terms, picker.element, play), leaders && h("div", { class: "page narrow" }, leaders));
  }

  const { load, refresh } = keepFresh({ read, draw }, signal);
  await load();
}
