// What the leaderboards of a shared deal have in common: replays, gaps, and a player's own result.

import { RUNS } from "../../js/position.js";
import { formatNumber, formatPlace, formatTime } from "../app/format.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button } from "./controls.js";
import { copyButton } from "./copy.js";

const t = translator("leaderboard");

/** @typedef {import("./standings.js").Standing & {ms: number, code: string | null}} Entry */

/** @param {Pick<Entry, "status" | "ms" | "runs" | "headway">} entry */
export function outcome({ status, ms, runs, headway }) {
  return status === "won" ? t("won", { time: formatTime(ms, 1) }) : t("stopped", { n: runs, headway });
}

/** @param {number} place @param {number} total */
export function placeOf(place, total) {
  return t("placeOf", { place: formatPlace(place), total: formatNumber(total) });
}

/**
 * @param {Entry} entry
 * @param {number} total
 * @param {string | false} [note]
 */
export function ownResult(entry, total, note) {
  return h(
    "div",
    { class: "own-result" },
    entry.place !== null && h("p", { class: "own-place" }, placeOf(entry.place, total)),
    h("p", null, h("strong", null, outcome(entry))),
    note && h("p", { class: "soft" }, note),
  );
}

/** @param {number} runs */
export function runSquares(runs) {
  return "🟩".repeat(runs) + "⬜".repeat(RUNS - runs);
}

/**
 * Copies how far the player came, and nothing of the cards.
 * @param {Entry} entry
 * @param {{total: number, heading: string, link: string}} about
 */
export function copyResultButton(entry, { total, heading, link }) {
  const lines = [
    heading,
    runSquares(entry.runs),
    [outcome(entry), entry.place !== null && placeOf(entry.place, total)].filter(Boolean).join(" · "),
    link,
  ];
  return copyButton(t("share"), lines.join("\n"), { kind: "primary", icon: "share", key: "share" });
}

/** For a deal that has become public. @param {Entry | null | undefined} mine @param {"small"} [size] */
export function reviewButton(mine, size) {
  if (!mine?.code) return null;
  return button(t("review"), { icon: "eye", size, href: `review/${mine.code}/${mine.player}`, key: "review" });
}

/** @returns {import("./standings.js").Column<Entry>} */
export function replayColumn() {
  const cell = (/** @type {Entry} */ { code, name, player, seq }) =>
    code &&
    seq > 0 &&
    button(t("replayOf", { name }), {
      href: `replay/${code}?player=${player}`,
      icon: "play",
      iconOnly: true,
      kind: "quiet",
      size: "small",
      key: `replay-${player}`,
    });
  return { label: t("replay"), cell, buttons: true };
}

/**
 * Shows that rows are left out above this one.
 * @param {HTMLTableElement} table
 * @param {number} row
 */
export function markGap(table, row) {
  const cell = h("td", { colspan: table.rows[0].cells.length }, h("span", null, "⋮"));
  table.tBodies[0].rows[row]?.before(h("tr", { class: "is-gap", "aria-hidden": true }, cell));
}
