// A race on the felt, from its lobby to its result, for whoever has no game to play in it.

import { connection } from "../../app/connection.js";
import { formatDate, formatDuration, formatNumber, formatTime, formatTimeLeft } from "../../app/format.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { countdown, roomTitle, ruleBadges } from "../../room/parts.js";
import { everyTick } from "../../ui/clock.js";
import { badge } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { avatar, nameOf, racerName, rank } from "../../ui/racers.js";
import { announce } from "../../ui/toast.js";
import { named } from "../../ui/track.js";
import { boards } from "./boards.js";
import { commentary } from "./commentary.js";
import { standing } from "./standing.js";

const t = translator("watch");

/**
 * @typedef {import("./race.js").WatchedRace} WatchedRace
 * @typedef {import("../../../js/types.js").Room} Room
 * @typedef {import("../../dom.js").Child} Child
 */

/** The time left is shown from here on. */
const HURRY_MS = 120_000;

/** @param {Room} room */
export function raceTitle(room) {
  const [a, b] = room.players;
  if (room.players.length !== 2 || room.phase === "lobby") return roomTitle(room);
  return t("versus", { a: named(a), b: named(b) });
}

/** @param {Room} room */
function verdict(room) {
  const [first, second] = rank(room.players);
  if (!first) return "";
  if (second?.place === 1) return t("tie");
  const facts = { name: nameOf(first), time: formatTime(first.ms ?? 0, 1), n: first.runs };
  return t(first.status === "won" ? "wins" : second ? "winsOnProgress" : "stoppedAt", facts);
}

/**
 * @param {WatchedRace} race
 * @param {object} [options]
 * @param {Child} [options.actions] buttons for the heading
 * @param {Child} [options.afterwards] buttons for the result
 * @param {string} [options.without] a racer whose own board is left out
 * @param {boolean} [options.keyed] the visitor came by a caster link
 * @param {boolean} [options.rerun] the TV shows it after its end
 * @param {"h1" | "h2"} [options.heading]
 */
export function stage(race, { actions, afterwards, without, keyed = false, rerun = false, heading = "h1" } = {}) {
  const { signal } = race;
  const title = h(heading, { class: "watch-title" });
  const rules = h("p", { class: "row watch-rules" });
  const crowd = h("p", { class: "watch-crowd" });
  const status = h("p", { class: "watch-status" });
  const outcome = h("strong");
  const result = h("div", { class: "watch-result" }, icon("trophy"), outcome, h("div", { class: "row" }, afterwards));
  const body = h("div", { class: "watch-body" });
  const mark = h("strong", { class: "watch-rerun" }, icon("repeat"), t("replayBadge"));
  const head = h(
    "div",
    { class: "watch-head" },
    h("div", { class: "watch-name" }, mark, title, rules),
    h("div", { class: "watch-facts" }, crowd, raceClock(race), actions),
  );
  const element = h("section", { class: "watch-stage felt on-felt" }, head, status, result, standing(race), body);

  let scene = "";
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  function drawScene() {
    const { room } = race;
    const next = race.started ? (race.blind ? "blind" : "boards") : room.phase;
    if (next === "lobby") fill(body, gathering(room));
    if (next === scene) return;
    life.abort();
    life = new AbortController();
    scene = next;
    element.dataset.scene = scene;
    if (scene === "boards") fill(body, boards(race, life.signal, without));
    if (scene === "blind") fill(body, commentary(race, life.signal), boards(race, life.signal, without));
    if (scene === "countdown") {
      const view = /** @type {any} */ ({ room, signal: life.signal, onRoom() {} });
      fill(body, h("div", { class: "watch-gathering" }, countdown(view), names(room)));
    }
  }

  function draw() {
    const { room, spectators } = race;
    // A rerun keeps its result back until it has been played.
    const over = room.phase === "finished" && !(rerun && (race.replaying || !race.sight));
    Object.assign(element.dataset, { code: room.code, phase: room.phase, sight: race.sight ?? "" });
    setText(title, raceTitle(room));
    const round = room.round > 1 && raceTitle(room) !== roomTitle(room) && badge(t("round", { n: room.round }));
    fill(rules, race.caster && badge(t("caster"), "accent"), round, ruleBadges(room));
    fill(crowd, !!spectators && [icon("eye"), t("watching", { n: formatNumber(spectators) })]);
    setText(status, connection.state === "offline" ? t("reconnecting") : explanation(race, keyed, rerun));
    if (over && result.hidden) announce(verdict(room));
    result.hidden = !over;
    mark.hidden = !rerun && !race.replaying;
    // The count comes after the first boards, so that they and their ranking show at once.
    body.classList.toggle("is-arriving", race.started && spectators === undefined);
    setText(outcome, over ? verdict(room) : "");
    drawScene();
  }

  race.on("change", draw);
  connection.on("state", draw, signal);
  draw();
  return element;
}

/**
 * Why the visitor sees less than the racers do, or what they should know about them.
 * @param {WatchedRace} race
 * @param {boolean} keyed
 * @param {boolean} rerun
 */
function explanation({ room, sight, caster }, keyed, rerun) {
  const late = room.delay > 0 && t("delayed", { time: formatDuration(room.delay) });
  const parts = [
    rerun && t("rerun", { when: formatDate(room.starts_at ?? 0) }),
    keyed && caster === false && room.phase !== "finished" && t("deadKey"),
    sight === "progress" && t("secretDaily"),
    sight === "outlines" && t(room.spectate === "blind" && !caster ? "blind" : "stillRacing"),
    (sight === "delayed" || sight === "outlines") && late,
    room.players.length > 0 && room.players.every(({ kind }) => kind === "bot") && t("onlyBots"),
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {WatchedRace} race */
function raceClock(race) {
  const time = h("span", { class: "clock", role: "timer" });
  const left = h("span", { class: "watch-left" });
  const element = h("p", { class: "watch-clock" }, time, left);
  everyTick((now) => {
    const { phase, ends_at, starts_at, rules } = race.room;
    const remaining = (ends_at ?? now) - now;
    const shortened = (ends_at ?? 0) - (starts_at ?? 0) < 1000 * rules.time_limit;
    const hurry = phase === "racing" && (shortened || remaining < HURRY_MS);
    element.hidden = !race.started;
    setText(time, formatTime(race.elapsed(now)));
    setText(left, hurry ? t("left", { time: formatTimeLeft(remaining) }) : "");
  }, race.signal);
  return element;
}

/** @param {Room} room */
function gathering(room) {
  const ready = room.players.filter((racer) => racer.ready).length;
  return h(
    "div",
    { class: "watch-gathering" },
    h("p", { class: "watch-soon" }, t("soon")),
    h("p", { class: "soft" }, t("readyCount", { ready, n: room.players.length, seats: room.seats })),
    names(room),
  );
}

/** @param {Room} room */
function names({ players, phase }) {
  const mark = [icon("check"), h("span", { class: "sr-only" }, t("ready"))];
  /** @param {import("../../../js/types.js").Racer} racer */
  const chip = (racer) =>
    h(
      "li",
      null,
      avatar(racer),
      racerName(racer),
      phase === "lobby" && racer.ready && mark.map((it) => it.cloneNode(true)),
    );
  return h("ul", { class: "watch-names" }, players.map(chip));
}
