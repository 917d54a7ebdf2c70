// One round's results, with its replays and proof once the deal is public.

import { connection } from "../../app/connection.js";
import { formatNumber, formatSuits } from "../../app/format.js";
import { shareUrl, site } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel, select } from "../../ui/controls.js";
import { copyResultButton, markGap, ownResult, replayColumn, reviewButton } from "../../ui/leaderboard.js";
import { pager } from "../../ui/pager.js";
import { proofPanel } from "../../ui/proof.js";
import { racerName } from "../../ui/racers.js";
import { reportButton } from "../../ui/report.js";
import { slot } from "../../ui/slot.js";
import { standingsTable } from "../../ui/standings.js";
import { formOf, readEvent } from "./data.js";
import { reader } from "./redraw.js";
import { formatWhen } from "./words.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */
/** @typedef {import("./data.js").Entry} Entry */
/** @typedef {import("./data.js").Results} Results */

const PAGE = 10;

/** In a tournament's round, those who are still racing may yet pass all who have finished. @param {Results} results */
const isUndecided = ({ starts_at, over }) => starts_at !== null && !over;

/** @param {number} n @param {Event["final"]} final */
const shortName = (n, final) => (n === final ? t("final") : t("round", { n }));

/** @param {Results} results @returns {Results} */
function withoutPlaces(results) {
  const unplaced = (/** @type {Entry} */ entry) => ({ ...entry, place: null });
  return { ...results, entries: results.entries.map(unplaced), me: results.me && unplaced(results.me) };
}

/** @param {Results} results */
export function myResult(results) {
  const { me, total } = results;
  const why = { flagged: t("unplaced"), removed: t("struckOff") }[me?.standing ?? ""];
  return me && ownResult(me, total, why ?? (isUndecided(results) && t("placeToCome")));
}

/** @param {Event} event @param {Results} results */
export function copyResult({ code, title, planned, final, rules }, { me, total, round }) {
  const heading = [site.name, title, planned > 1 && shortName(round, final), formatSuits(rules.suits)];
  return (
    me && copyResultButton(me, { total, heading: heading.filter(Boolean).join(" · "), link: shareUrl(`e/${code}`) })
  );
}

/**
 * It shows the newest round that has results, until the reader picks another.
 * @param {Event} first
 * @param {{only?: {season: number, round: number}, onResults: (results: Results) => void}} options
 * @param {AbortSignal} signal
 */
export function roundPanel(first, { only, onResults }, signal) {
  let [event, offset, picked] = [first, 0, only?.round];
  const [head, body, rest, proof] = Array.from({ length: 4 }, () => slot(signal));
  const element = panel("", h("div", { class: "event-round-head" }, head.element), body.element, rest.element);
  // A tournament's open round is on the live panel.
  const listed = () => event.rounds.filter(({ round }) => event.start === "own" || round !== event.open);
  const number = () => picked ?? listed().length;
  const read = () => readEvent({ ...event, ...only }, `/rounds/${number()}`, { offset, limit: PAGE, signal });
  const { now, soon } = reader(read, show, signal);
  const refresh = () => number() > 0 && soon();

  /** @param {number} to */
  function turnTo(to) {
    offset = to;
    return now();
  }

  /** @param {number} round */
  function pick(round) {
    picked = round;
    turnTo(0);
  }

  /** @param {Results} answer */
  function show(answer) {
    const season = only?.season ?? event.season;
    const calledOff = event.ended === "cancelled" && season === event.season;
    const results = calledOff || isUndecided(answer) ? withoutPlaces(answer) : answer;
    const { round, total, me, seed } = results;
    if (offset > 0 && offset >= total) return void turnTo(0);
    body.show(results, () => [
      total > 0
        ? resultsTable(results, event)
        : h("p", { class: "soft" }, t(results.over ? "nobodyPlayed" : "beFirst")),
      pager({ offset, total, size: PAGE, label: t("roundPages"), mine: me?.place }, turnTo),
      results.playing > 0 && h("p", { class: "help" }, t("unfinished", { n: formatNumber(results.playing) })),
      !only && afterwards(results, event),
      reportButton({ players: results.entries, round: `event:${event.code}:${season}:${round}` }),
    ]);
    proof.show([round, seed], () => proofPanel(results));
    onResults(results);
  }

  /** @param {Event} news */
  function draw(news) {
    event = news;
    const single = event.planned === 1;
    const yetToPlay = formOf(event) === "challenge" && !only ? event.table.filter(({ played }) => !played) : [];
    element.hidden = number() === 0 && yetToPlay.length === 0;
    head.show([listed().length, single], () => {
      if (single || only) return h("h2", null, single ? t("results") : shortName(number(), event.final));
      const options = listed().map(({ round }) => ({ value: round, label: shortName(round, event.final) }));
      const picker = select({ label: t("whichRound"), key: "round", value: number(), options, onchange: pick });
      return [h("h2", null, t("results")), picker];
    });
    rest.show([yetToPlay, event.phase], () => yetToPlay.length > 0 && names(yetToPlay, event));
    refresh();
  }

  return { element, proof: proof.element, draw, refresh };
}

/** @param {Results} results @param {Event} event */
function resultsTable(results, { planned }) {
  const { entries, me, seed } = results;
  const apart = !!me && me.place !== null && !entries.some(({ player }) => player === me.player);
  const above = apart && (me.place ?? 0) < (entries[0]?.place ?? 0);
  const rows = !apart ? entries : above ? [me, ...entries] : [...entries, me];
  const cell = (/** @type {Entry} */ { points }) => formatNumber(points);
  const extra = [
    ...(planned > 1 && !isUndecided(results) ? [{ label: t("pointsColumn"), cell, number: true, wide: true }] : []),
    ...(seed && rows.some(({ code }) => code) ? [replayColumn()] : []),
  ];
  const table = standingsTable(rows, { me: connection.me?.player, label: t("results"), extra });
  if (apart) markGap(table, above ? 1 : entries.length);
  return table;
}

/** @param {Results} results @param {Event} event */
function afterwards({ seed, public_at, total, me }, { rules }) {
  if (!seed) return total > 0 && h("p", { class: "help" }, t("replaysOpen", { when: formatWhen(public_at) }));
  const href = `practice?${new URLSearchParams({ seed, suits: String(rules.suits) })}`;
  const practise = button(t("practise"), { icon: "cards", size: "small", key: "practise", href });
  return h("p", { class: "row" }, reviewButton(me, "small"), practise);
}

/** @param {import("./data.js").Row[]} rows @param {Event} event */
function names(rows, { phase }) {
  const items = rows.map((row) => h("li", null, racerName(row, connection.me?.player)));
  const heading = h("h3", null, t(phase === "finished" ? "didNotPlay" : "yetToPlay"));
  return h("div", { class: "stack tight" }, heading, h("ul", { class: "event-names" }, items));
}
