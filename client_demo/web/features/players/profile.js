// The page `player/ID`, and the parts of it that a player's own page has too.

import { api } from "../../app/api.js";
import { formatDate, formatNumber, formatPlace, formatSuits, formatTime } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { profilePanels } from "../../app/profile-panels.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge, homeButton, notice } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { avatar } from "../../ui/racers.js";
import { ratingText } from "../../ui/ratings.js";
import { racesPanel } from "./races.js";

const t = translator("players");

/**
 * @typedef {object} SuitRecord
 * @property {number} suits
 * @property {number} races
 * @property {number} wins
 * @property {number | null} best_ms
 * @property {{rating: number, provisional: boolean, place: number, matches: number, wins: number} | null} rated
 */

/**
 * @typedef {object} Profile
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {number} created_at
 * @property {SuitRecord[]} records
 * @property {{current: number, best: number}} [streak]
 */

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, params, signal, setTitle }) {
  const id = encodeURIComponent(params.id ?? "");
  try {
    const [profile, races] = await Promise.all([api(`players/${id}`, { signal }), racesPanel(id, signal)]);
    setTitle(profile.name);
    const page = { profile, own: false, signal };
    const [top, added] = [profilePanels(page, "top"), profilePanels(page)];
    root.append(h("div", { class: "page narrow" }, heading(profile), top, records(profile, signal), added, races));
  } catch (error) {
    if (/** @type {any} */ (error).status !== 404) throw error;
    setTitle(t("nobody"));
    root.append(notice(t("nobody"), t("nobodyText"), homeButton("primary")));
  }
}

/**
 * @param {Profile} profile
 * @param {...import("../../dom.js").Child} actions
 */
export function heading({ player, name, bot, created_at, streak }, ...actions) {
  const since = formatDate(created_at, { dateStyle: "long" });
  const run = streak?.best ? `${t("streak", { n: streak.current })} · ${t("bestStreak", { n: streak.best })}` : "";
  return h(
    "header",
    { class: "profile-head" },
    avatar({ player, name, kind: bot ? "program" : "human" }),
    h(
      "div",
      { class: "stack tight" },
      h("div", { class: "row" }, h("h1", null, h("bdi", null, name)), bot && badge(t("program")), ...actions),
      h("p", { class: "soft" }, t("since", { date: since })),
      run && h("p", { class: "profile-streak" }, icon("flame"), run),
    ),
  );
}

/** A recording can be raced, and move a rating, while the page is open. @param {Profile} first @param {AbortSignal} signal */
export function records(first, signal) {
  const element = h("div", { class: "profile-records" }, recordCards(first));
  const read = () => api(`players/${first.player}`, { signal });
  keepFresh({ read, draw: (profile) => fill(element, recordCards(profile)) }, signal);
  return element;
}

/** @param {Profile} profile */
function recordCards({ player, records: all }) {
  /** @type {(label: string, value: string) => HTMLElement} */
  const fact = (label, value) => h("div", null, h("dt", null, t(label)), h("dd", null, value));
  /** @type {(n: number, total: number) => string} */
  const share = (n, total) => (total ? t("share", { n: formatNumber(n), total: formatNumber(total) }) : "–");
  return all.map(({ suits, races, wins, best_ms, rated }) =>
    h(
      "section",
      { class: ["panel profile-record", !races && "is-empty"] },
      h("h2", { class: "eyebrow" }, formatSuits(suits)),
      rated
        ? h(
            "p",
            { class: "profile-rating" },
            ratingText(rated),
            h(
              "a",
              { href: `ratings?suits=${suits}&around=${player}`, "data-key": suits },
              t("placed", { place: formatPlace(rated.place) }),
            ),
          )
        : h("p", { class: "profile-rating soft" }, t("unrated")),
      h(
        "dl",
        null,
        fact("matchesWon", share(rated?.wins ?? 0, rated?.matches ?? 0)),
        fact("dealsWon", share(wins, races)),
        fact("bestTime", best_ms === null ? "–" : formatTime(best_ms, 1)),
      ),
    ),
  );
}
