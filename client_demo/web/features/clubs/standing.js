// Where the player stands in each of their clubs.

import { connection } from "../../app/connection.js";
import { formatNumber } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { loadCss } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { errandList } from "../../ui/errands.js";
import { placeOf } from "../../ui/leaderboard.js";
import { ownClubs } from "./data.js";

const t = translator("clubs");

/** @param {import("./data.js").OwnClub} club */
function standingWords({ place, played, members }) {
  if (!played) return t("nobodyYet");
  if (!place) return t("played", { n: played, total: formatNumber(Math.max(played, members)) });
  const absent = members > played && t("notPlayed", { n: members - played });
  return [placeOf(place, played), absent].filter(Boolean).join(" · ");
}

/** @returns {Promise<import("../../ui/errands.js").Errand[]>} */
export async function errands() {
  return (await ownClubs()).map((club) => ({
    order: 55,
    icon: "friends",
    title: club.name,
    text: standingWords(club),
    href: `c/${club.code}`,
    note: club.streak.current > 1 ? t("streak", { n: formatNumber(club.streak.current) }) : undefined,
  }));
}

/**
 * It is empty for a player with no club.
 * @param {{date?: string, suits?: number}} day by default today, with each club's usual suit count
 * @param {AbortSignal} signal
 */
export function standingPanel(day, signal) {
  const element = h("div", { class: "contents" });
  /** @param {import("./data.js").OwnClub[]} clubs @param {AbortSignal} life */
  async function draw(clubs, life) {
    const rows = clubs.map((club) => ({
      order: 0,
      icon: club.place === 1 ? "trophy" : "friends",
      title: club.name,
      text: standingWords(club),
      href: `c/${club.code}?suits=${club.suits}${day.date ? `&date=${day.date}` : ""}`,
    }));
    if (rows.length) await loadCss("ui/errands.css");
    fill(element, rows.length > 0 && panel(t("yours"), errandList(rows, life)));
  }
  const { refresh } = keepFresh({ read: () => ownClubs(day), draw, everyMs: 30_000 }, signal);
  // The player's entry reaches the leaderboard a moment after their result is shown.
  let entered = false;
  const heard = (/** @type {any} */ { me }) => {
    if (me && !entered) refresh();
    entered = !!me;
  };
  connection.on("daily_board", heard, signal);
  connection.whenOnline(refresh, signal);
  return element;
}
