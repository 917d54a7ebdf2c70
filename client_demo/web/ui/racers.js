// Racers as they go: place, name, eight slots for runs and a headway bar.

import { FULL_HEADWAY, RUNS } from "../../js/position.js";
import { formatPlace, formatTime } from "../app/format.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { icon } from "./icons.js";
import { calm } from "./motion.js";

const t = translator("ui");

/** @typedef {Pick<import("../../js/types.js").Racer, "player" | "name" | "runs" | "headway"> & Partial<import("../../js/types.js").Racer> & {warning?: string}} Racer */

/** @param {Racer} racer */
export const bestOf = ({ best, runs, headway }) => best ?? [runs, headway, 0];

/** Below zero if `a` is better: more runs, then more headway, then sooner. @param {number[]} a @param {number[]} b */
export const compareBests = (a, b) => b[0] - a[0] || b[1] - a[1] || a[2] - b[2];

/**
 * Places as they would be if the race ended now, so by each racer's best position. Decided ones stay, and ties share.
 * @template {Racer} T
 * @param {T[]} racers
 * @returns {(T & {place: number})[]} best first
 */
export function rank(racers) {
  const finish = (/** @type {T} */ racer) => (racer.status === "won" ? (racer.ms ?? 0) : Number.MAX_SAFE_INTEGER);
  /** @type {(a: T, b: T) => number} */
  const compare = (a, b) => finish(a) - finish(b) || compareBests(bestOf(a), bestOf(b));
  return racers
    .map((racer) => ({ ...racer, place: racer.place ?? 1 + racers.filter((it) => compare(it, racer) < 0).length }))
    .sort((a, b) => a.place - b.place);
}

/**
 * A name for use in a sentence. The server names a bot, and a recording before the start, in English.
 * @param {{player?: string, name: string}} racer
 */
export function nameOf({ player, name }) {
  if (player === "ghost" && name === "Recorded player") return t("unnamed");
  const bot = botOf(player);
  return bot ? botName(bot.strength) : name;
}

/** @param {number} [strength] of the honest player; the bot that knows the deal has none */
export const botName = (strength = 0) => t("botNames").split(",")[strength];

/**
 * What the id of one of the server's bots says. Only the honest player has a strength.
 * @param {string} [player]
 */
export function botOf(player) {
  const [, pace, strength] = player?.match(/^bot-(beginner|casual|skilled|expert)(?:-(\d))?$/) ?? [];
  return pace ? { pace, strength: Number(strength) || undefined } : undefined;
}

/** @param {string} pace */
export const paceName = (pace) => t(pace);

/**
 * A name that cannot disturb the text around it, with a label for whoever is not a person.
 * @param {{player?: string, name: string, kind?: string, person?: string, rating?: number}} racer
 * @param {string} [me]
 */
export function racerName({ player, name, kind = "human", person, rating }, me) {
  const bot = botOf(player);
  return h(
    "span",
    { class: "who" },
    h("bdi", { title: nameOf({ player, name }) }, nameOf({ player, name })),
    person && rating !== undefined && h("span", { class: "who-rating" }, rating),
    kind !== "human" && h("span", { class: "badge", title: t(bot?.strength ? "honestHelp" : `${kind}Help`) }, t(kind)),
    me !== undefined && player === me && h("span", { class: "badge badge-accent who-me" }, t("you")),
  );
}

/** The address of a racer's own page. A bot has none, and nor has a ghost in practice. @param {Racer} racer */
export function pageOf(racer) {
  const id = isRecorded(racer) ? racer.person : racer.player;
  return id && `player/${id}`;
}

/**
 * A disc with an initial, in a colour that follows from the player's id.
 * @param {{player: string, name: string, kind?: string}} racer
 */
export function avatar({ player, name, kind }) {
  const hue = [...player].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 7);
  const face = kind === "ghost" ? icon("ghost") : kind && kind !== "human" ? icon("bot") : [...name][0]?.toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, style: { "--hue": hue } }, face);
}

/** @param {number} runs */
export function runSlots(runs) {
  const slots = Array.from({ length: RUNS }, (_, index) => h("i", { class: index < runs && "is-full" }));
  return h("span", { class: "run-slots", "aria-hidden": true }, slots);
}

/** @param {number} headway */
export function headwayBar(headway) {
  return h("span", { class: "headway-bar", "aria-hidden": true, style: { "--part": headway / FULL_HEADWAY } }, h("i"));
}

/** How a racer is doing, and the icon for it if that needs one. @param {Racer} racer */
export function statusOf(racer) {
  const away = racer.online === false && racer.status === "racing" && !isRecorded(racer);
  const status = /** @type {NonNullable<Racer["status"]> | "offline"} */ (
    away ? "offline" : (racer.status ?? "racing")
  );
  return { status, mark: { offline: "unplugged", stopped: "stop", won: "trophy", racing: "", waiting: "" }[status] };
}

/**
 * One racer. `update` changes it in place, so that the bar glides.
 * @param {Racer} racer
 * @param {string} [me]
 */
export function racerRow(racer, me) {
  const place = h("span", { class: "racer-place", "aria-hidden": true });
  const name = h("span", { class: "racer-name" });
  const state = h("span", { class: "racer-state", "aria-hidden": true });
  const spoken = h("span", { class: "sr-only" });
  const slots = runSlots(0);
  const bar = headwayBar(0);
  const element = h("li", { class: ["racer", racer.player === me && "is-me"] }, place, name, state, slots, bar, spoken);
  let drawn = "";

  /** @param {Racer} now */
  function update(now) {
    const { status, mark } = statusOf(now);
    const words = {
      offline: t("offline"),
      stopped: t("stopped"),
      won: formatTime(now.ms ?? 0),
      racing: "",
      waiting: "",
    };
    const look = [now.name, now.person, status, words[status], now.warning, t("you")].join();
    if (look !== drawn) {
      fill(name, racerName(now, me));
      fill(state, !!now.warning && icon("scissors"), mark && [icon(mark), h("span", null, words[status])]);
    }
    drawn = look;
    Object.assign(element.dataset, { player: now.player, status, runs: now.runs, headway: now.headway });
    element.classList.toggle("is-warned", !!now.warning);
    setText(place, now.place ?? "");
    for (const [index, slot] of [...slots.children].entries()) slot.classList.toggle("is-full", index < now.runs);
    bar.style.setProperty("--part", String(now.headway / FULL_HEADWAY));
    bar.style.setProperty("--best", String(bestOf(now)[1] / FULL_HEADWAY));
    const progress = t("progress", { runs: now.runs, headway: now.headway });
    const parts = [
      now.place && formatPlace(now.place),
      progress,
      bestOf(now)[1] > now.headway && t("bestHeadway", { n: bestOf(now)[1] }),
      status === "won" && t("won"),
      words[status],
      now.warning,
    ];
    setText(spoken, parts.filter(Boolean).join(", "));
  }

  update(racer);
  return { element, update };
}

/**
 * A live ranking. Give `update` the room's `players`, and `progress` each `progress` message.
 * @param {string} [me]
 * @param {(ranked: (Racer & {place: number})[]) => void} [onDraw]
 */
export function racerList(me, onDraw) {
  const element = h("ol", { class: "racers", "aria-label": t("standings") });
  /** @type {Map<string, ReturnType<typeof racerRow>>} */
  const rows = new Map();
  /** @type {Racer[]} */
  let racers = [];
  let frame = 0;

  function draw() {
    cancelAnimationFrame(frame);
    frame = 0;
    const ranked = rank(racers);
    const order = ranked.map((racer) => {
      const row = rows.get(racer.player) ?? racerRow(racer, me);
      rows.set(racer.player, row);
      row.update(racer);
      return row.element;
    });
    for (const [player, row] of rows) if (!order.includes(row.element)) rows.delete(player);
    if (order.length !== element.children.length || order.some((row, index) => row !== element.children[index])) {
      reorder(element, order);
    }
    onDraw?.(ranked);
  }

  return {
    element,
    /** The racers as last heard of, best first. */
    ranked: () => rank(racers),
    /** @param {Racer[]} players */
    update(players) {
      // A room can be older than the last `progress`; once a racer is done, it has the last word.
      racers = players.map((player) => {
        const known = racers.find((racer) => racer.player === player.player);
        if (!known || player.status !== "racing" || (known.seq ?? 0) <= (player.seq ?? 0)) return { ...player };
        return {
          ...player,
          seq: known.seq,
          runs: known.runs,
          headway: known.headway,
          stock: known.stock,
          best: known.best,
        };
      });
      element.ariaLabel = t("standings");
      draw();
    },
    /** @param {{player: string, seq: number, runs: number, headway: number, stock: number, best: number[]}} progress */
    progress({ player, seq, runs, headway, stock, best }) {
      const racer = racers.find((it) => it.player === player);
      if (!racer || racer.status === "won" || racer.status === "stopped") return;
      const known = bestOf(racer);
      Object.assign(racer, { seq, runs, headway, stock, best: compareBests(best, known) < 0 ? best : known });
      frame ||= requestAnimationFrame(draw);
    },
  };
}

/**
 * Puts rows in a new order, and slides each from where it was.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
function reorder(list, rows) {
  const before = rows.map((row) => (row.isConnected ? row.getBoundingClientRect() : undefined));
  list.replaceChildren(...rows);
  if (calm()) return;
  for (const [index, row] of rows.entries()) {
    const [from, to] = [before[index], row.getBoundingClientRect()];
    if (from)
      row.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, { duration: 260, easing: "ease" });
  }
}

/**
 * Whether this racer is a log played against the clock, and so is never away and never waited for.
 * @param {{kind?: string}} racer
 */
export function isRecorded({ kind }) {
  return kind === "bot" || kind === "ghost";
}
