// A score in words, and a rival as a row of a list.

import { keepFresh } from "../../app/fresh.js";
import { pause } from "../../app/timers.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { challengeButton } from "../../ui/challenge.js";
import { badge, panel } from "../../ui/controls.js";
import { avatar } from "../../ui/racers.js";
import { readRival } from "./data.js";

const t = translator("rivals");

/** @typedef {import("./data.js").Rival} Rival */

/** A race is counted a moment after its end, or some seconds after if a server dies on it. */
const SETTLING_PAUSES_MS = [200, 400, 800, 1600, 3200];

/** "You lead Bo 7–5", or without the name "You lead 7–5". @param {Rival} rival @param {boolean} named */
function scoreText({ name, won, lost, drawn }, named) {
  const side = won > lost ? "lead" : won < lost ? "trail" : "level";
  const text = t(named ? `${side}Name` : side, { name, won, lost });
  return drawn ? `${text} · ${t("draws", { n: drawn })}` : text;
}

/** The oldest comes first, as in a football table. @param {Rival} rival */
function lastResults({ last }) {
  const outcomes = last.toReversed();
  const label = t("last", { results: outcomes.map((outcome) => t(outcome)).join(", ") });
  const marks = outcomes.map((outcome) => h("i", { "data-outcome": outcome }, t(`${outcome}Mark`)));
  return h("span", { class: "rival-last", role: "img", "aria-label": label, title: label }, marks);
}

/** Nothing for two who have not met. @param {Rival} rival @param {boolean} [named] */
export function score(rival, named = true) {
  const words = h("span", null, scoreText(rival, named));
  return rival.met_at !== null && h("p", { class: "rival-score" }, words, lastResults(rival));
}

/** @param {Rival} rival */
export function presence({ online, blocked }) {
  return blocked ? badge(t("blocked"), "bad") : online && badge(t("online"), "good");
}

/** @param {Rival} rival @param {import("../../dom.js").Child} [action] */
export function rivalRow(rival, action = rival.invitable && challengeButton(rival)) {
  const link = h("a", { href: `player/${rival.player}`, "data-key": rival.player }, h("bdi", null, rival.name));
  const name = h("p", { class: "rival-name" }, link, presence(rival));
  return h("li", { class: "rival" }, avatar(rival), name, h("div", null, action), score(rival, false));
}

/** @param {import("../../dom.js").Child} rows */
export const rivalList = (rows) => h("ul", { class: "rival-list" }, rows);

/** @param {Rival[]} rivals */
export function latestPanel(rivals) {
  const head = h("div", { class: "row spread" }, h("h2", null, t("title")), h("a", { href: "rivals" }, t("all")));
  return panel("", head, rivalList(rivals.map((rival) => rivalRow(rival))));
}

/**
 * Draws the score against one player, and keeps it true.
 * @param {string} player
 * @param {(rival: Rival) => unknown} draw
 * @param {AbortSignal} signal
 * @param {number} [endedAt] of a race between the two, which is waited for so that the old score is not shown first
 */
export function followScore(player, draw, signal, endedAt = 0) {
  const pauses = [...SETTLING_PAUSES_MS];
  /** @returns {Promise<Rival>} */
  async function read() {
    const rival = await readRival(player, signal);
    if ((rival.met_at ?? 0) >= endedAt || !pauses.length) return rival;
    await pause(pauses.shift() ?? 0);
    return read();
  }
  const { refresh } = keepFresh({ read, draw }, signal);
  refresh();
  return refresh;
}
