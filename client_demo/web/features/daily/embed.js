// The page embed/daily: the leaderboard for an iframe.

import { api } from "../../app/api.js";
import { formatDay, formatNumber, formatSuits } from "../../app/format.js";
import { namedSuits } from "../../app/preferences.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { embeddedTable } from "../../ui/embedded-table.js";
import { standingsTable } from "../../ui/standings.js";
import { dayPath } from "./data.js";
import { countPicker } from "./picker.js";

const t = translator("daily");

/** @param {import("../../app/router.js").Page} page */
export function show(page) {
  const { query, signal } = page;
  const fixed = namedSuits(query);
  let suits = fixed; // with none, the server takes the day's first
  const picker = countPicker((chosen) => {
    suits = chosen;
    refresh();
  });
  const refresh = embeddedTable(page, {
    read: (limit) => api("daily", { query: { suits, limit, date: query.get("date") }, signal }),
    draw(/** @type {import("./data.js").Board} */ board) {
      picker.offer(board.suit_counts, board.suits);
      return draw(board);
    },
    controls: !fixed && picker.element,
  });
}

/** @param {import("./data.js").Board} board */
function draw(board) {
  const why = board.today ? (board.rules ? "beFirst" : "notOffered") : "nobody";
  const empty = h("p", { class: "soft" }, t(why, { suits: formatSuits(board.suits) }));
  return {
    title: t("title"),
    about: `${formatDay(board.date)} · ${formatSuits(board.suits)}`,
    table: board.total ? standingsTable(board.entries, { label: t("leaderboard") }) : empty,
    count: board.total ? t("players", { n: formatNumber(board.total) }) : "",
    path: dayPath(board),
  };
}
