// The choices of a game's rules that a room, an event and the daily have in common.

import { formatDuration } from "../app/format.js";
import { translator } from "../i18n.js";
import { segmented, select } from "./controls.js";

const t = translator("settings");

/** @typedef {import("../../js/types.js").Rules["undo"]} Undo */

export const LIMITS = [180, 300, 600, 900, 1200, 1800, 2700, 3600, 7200, 21_600, 86_400];
const DELAYS = [0, 15, 30, 60, 120, 300, 600];

/**
 * The usual choices, and the room's own if a program set another.
 * @template {number | null} T
 * @param {T[]} usual
 * @param {T} value
 * @param {string} [none] the label for zero or null
 */
export function durations(usual, value, none = "") {
  return [...new Set([...usual, value])]
    .sort((a, b) => (a ?? 0) - (b ?? 0))
    .map((seconds) => ({ value: seconds, label: seconds ? formatDuration(seconds) : none }));
}

/**
 * @param {Undo} value
 * @param {(undo: Undo) => void} onchange
 */
export function undoPicker(value, onchange) {
  const options = /** @type {const} */ (["free", "safe", "off"]).map((it) => ({ value: it, label: t(`undo_${it}`) }));
  return segmented({ label: t("undo"), key: "undo", value, options, help: t(`undo_${value}_help`), onchange });
}

/** @param {string} label @param {number} value @param {(delay: number) => void} onchange */
export function delayPicker(label, value, onchange) {
  return select({ label, key: "delay", value, options: durations(DELAYS, value, t("none")), onchange });
}
