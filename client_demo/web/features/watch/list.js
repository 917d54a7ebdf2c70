// The page watch: the races that are on, and those just finished.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { panelsOn } from "../../app/features.js";
import { formatDuration, formatNumber, formatSuits } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { navigate } from "../../app/router.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { roomTitle } from "../../room/parts.js";
import { clock } from "../../ui/clock.js";
import { badge, button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { nameOf, racerRow, rank } from "../../ui/racers.js";

const t = translator("watch");

/** @typedef {{spectators: number, room: import("../../../js/types.js").Room}} Listing */

const REFRESH_MS = 4000;
const RACERS_SHOWN = 3;

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, signal, setTitle }) {
  setTitle(t("watch"));
  const lists = h("div", { class: "contents" });
  const problem = h("p", { class: "problem", role: "status" });
  const offer = nothingOn(signal);

  async function read() {
    const races = await api("races", { signal });
    setText(problem, "");
    return races;
  }

  /** @param {{running: Listing[], finished: Listing[]}} races @param {AbortSignal} life */
  function draw({ running, finished }, life) {
    /** @param {string} title @param {Listing[]} listings */
    const section = (title, listings) =>
      listings.length > 0 && [
        h("h2", null, title),
        h(
          "ul",
          { class: "watch-cards" },
          listings.map((listing) => card(listing, life)),
        ),
      ];
    offer.hidden = running.length > 0;
    fill(lists, section(t("onNow"), running), section(t("justFinished"), finished));
  }

  const failed = (/** @type {any} */ error) => setText(problem, errorText(error));
  await keepFresh({ read, draw, failed, everyMs: REFRESH_MS }, signal).load();
  const tv = button(t("tv"), { icon: "tv", kind: "primary", href: "tv" });
  const intro = h("div", { class: "stack tight" }, h("h1", null, t("watch")), h("p", { class: "soft" }, t("intro")));
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h("div", { class: "row spread" }, intro, tv),
      problem,
      panelsOn("watch", signal),
      offer,
      lists,
    ),
  );
}

/** @param {AbortSignal} signal */
function nothingOn(signal) {
  async function start() {
    const { code } = await connection.request({ type: "watch_bots" });
    if (!signal.aborted) navigate(`watch/${code}`);
  }
  return h(
    "section",
    { class: "panel watch-empty" },
    icon("tv"),
    h("h2", null, t("nothingOn")),
    h("p", { class: "soft" }, t("nothingOnHelp")),
    button(t("watchBots"), { icon: "bot", onclick: start }),
  );
}

/** @param {Listing} listing @param {AbortSignal} signal */
function card({ room, spectators }, signal) {
  const over = room.phase === "finished";
  const ranked = rank(room.players);
  const title = ranked.every(({ kind }) => kind === "bot") ? t("botRace") : roomTitle(room);
  const href = `${over ? "replay" : "watch"}/${room.code}`;
  const more = ranked.length - RACERS_SHOWN;
  const time = clock((now) => (over ? (room.ends_at ?? now) : now) - (room.starts_at ?? now), signal);
  const label = `${title}: ${ranked.slice(0, RACERS_SHOWN).map(nameOf).join(", ")}`;
  return h(
    "li",
    { class: "panel watch-card" },
    h(
      "div",
      { class: "row spread" },
      h("h3", null, h("a", { href, "data-key": href, "aria-label": label }, title)),
      time,
    ),
    h(
      "ol",
      { class: "racers" },
      ranked.slice(0, RACERS_SHOWN).map((racer) => racerRow(racer).element),
    ),
    h(
      "p",
      { class: "row watch-card-foot" },
      more > 0 && badge(t("more", { n: more })),
      room.ranked && badge(t("ranked"), "accent"),
      badge(formatSuits(room.rules.suits)),
      !over && room.spectate === "blind" && badge(t("progressOnly")),
      !over && room.delay > 0 && badge(t("late", { time: formatDuration(room.delay) })),
      over && badge(t("replayBadge"), "good"),
      !over &&
        spectators > 0 &&
        h("span", { class: "help" }, icon("eye"), t("watching", { n: formatNumber(spectators) })),
    ),
  );
}
