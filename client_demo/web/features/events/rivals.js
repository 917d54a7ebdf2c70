// Who is shown beside a player's table: in a tournament those who race now, and otherwise those who played before.

import { serverNow } from "../../app/server-time.js";
import { translator } from "../../i18n.js";
import { everyTick } from "../../ui/clock.js";
import { compareBests } from "../../ui/racers.js";
import { announce } from "../../ui/toast.js";
import { readEvent } from "./data.js";
import { followEvent } from "./follow.js";
import { cutWarning } from "./live.js";
import { reader } from "./redraw.js";

const t = translator("events");

/** @typedef {import("../../app/features.js").RoomView} RoomView */
/** @typedef {(field: import("../../app/features.js").Field) => void} Show */
/** @typedef {{player: string, name: string, kind: any, status: any, ms: number, steps: number[][]}} Recorded */

/** Few enough that the moments of each are told. */
const SHOWN = 3;
/** A screen reader is told of the cut no more often than this. */
const QUIET_MS = 20_000;

/** @param {RoomView} view @param {Show} show */
export function rivals(view, show) {
  /** @type {string | undefined} */
  let start;
  const showLive = live(view, show);
  /** @type {import("./follow.js").Listeners} */
  const listeners = {
    event(event) {
      if (!start && event.start === "own") recorded(view, show);
      start = event.start;
    },
    live: (news) => start === "together" && showLive(news),
  };
  followEvent(view.room.owner.event, listeners, view.signal);
  return null;
}

/** @param {RoomView} view @param {Show} show */
function live({ room: { owner }, me }, show) {
  let [warned, toldAt] = [false, 0];
  /** @param {import("./data.js").Live} news */
  function heard(news) {
    if (news.round !== owner.round || news.season !== owner.season) return;
    const { top, line, place, safe } = news;
    const warning = cutWarning(news, place);
    const others = (/** @type {typeof top} */ rows) => rows.filter(({ player }) => player !== me);
    // The one to catch, or the one to keep behind.
    const nearest = warning
      ? others(line).findLast((it) => it.place <= (safe ?? 0))
      : others(line).find((it) => it.place > (safe ?? 0));
    const leaders = others(top).filter(({ player }) => player !== nearest?.player);
    const shown = nearest ? [...leaders.slice(0, SHOWN - 1), nearest] : leaders.slice(0, SHOWN);
    show({ rivals: shown.map((row) => ({ ...row, warning: cutWarning(news, row.place) })), mine: { place, warning } });
    if (!!warning === warned || serverNow() - toldAt < QUIET_MS) return;
    [warned, toldAt] = [!!warning, serverNow()];
    announce(t(warned ? "belowCut" : "aboveCut"));
  }
  return heard;
}

/** @param {RoomView} view @param {Show} show */
function recorded(view, show) {
  const { signal } = view;
  const { event: code, season, round } = view.room.owner;
  let shown = "";
  /** @param {{rivals: Recorded[]}} answer */
  const play = (answer) =>
    everyTick((now) => {
      const ms = Math.min(now, view.room.ends_at ?? now) - (view.room.starts_at ?? now);
      const rows = answer.rivals.map((rival) => rivalAt(rival, ms));
      if (JSON.stringify(rows) !== shown) show({ rivals: rows });
      shown = JSON.stringify(rows);
    }, signal);
  reader(() => readEvent({ code, season }, `/rounds/${round}/rivals`, { signal }), play, signal).now();
}

/** How far they had come this long after their own start. @param {Recorded} rival @param {number} elapsed */
function rivalAt({ player, name, kind, status, ms, steps }, elapsed) {
  const taken = steps.filter(([at]) => at <= elapsed);
  const reached = taken.map(([at, runs, headway]) => [runs, headway, at]);
  const [runs = 0, headway = 0] = reached.at(-1) ?? [];
  const best = reached.reduce((a, b) => (compareBests(b, a) < 0 ? b : a), [0, 0, 0]);
  const done = elapsed >= Math.max(ms, steps.at(-1)?.[0] ?? 0);
  return { player, name, kind, runs, headway, stock: taken.at(-1)?.[3], best, ms, status: done ? status : "racing" };
}
