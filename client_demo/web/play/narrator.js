/** Tells the player what happened: a notice on the table for everyone, and a running commentary for screen readers. */

import { height, RUNS, rank } from "../../js/position.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { cardName, cardsName, rankName } from "../table/words.js";

const t = translator("play");

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 */

const KEPT_LINES = 6;

export class Narrator {
  #notice = h("p", { class: "game-notice", hidden: true, "aria-hidden": true });
  #log = h("div", { class: "game-log sr-only", role: "log", "aria-live": "polite" });
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    element.append(this.#notice, this.#log);
  }

  /** For screen readers only. @param {string} text */
  say(text) {
    if (!text) return;
    this.#log.append(h("p", null, text));
    while (this.#log.childElementCount > KEPT_LINES) this.#log.firstElementChild?.remove();
  }

  /** @param {string} text @param {{stay?: boolean}} [options] `stay` keeps it up until the next action. */
  notice(text, { stay = false } = {}) {
    this.clear();
    this.#notice.textContent = text;
    this.#notice.hidden = false;
    this.say(text);
    if (!stay) this.#timer = window.setTimeout(() => this.clear(), 2200 + 40 * text.length);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#notice.hidden = true;
  }
}

/** The free card of every column, left to right. @param {Position} position */
export const freeCards = ({ columns }) =>
  t("free", { cards: columns.map(({ up }) => (up.length ? cardName(up.at(-1)) : t("emptyColumn"))).join(", ") });

/** The cards of a move, and its columns as people count them. @param {Position} position @param {import("../../js/position.js").Move} move */
export const moveWords = (position, { source, target, count }) => ({
  cards: cardsName(position.columns[source].up.slice(-count)),
  to: target + 1,
});

/** Why a card does not go where it was put. @param {string} card */
export const needs = (card) =>
  rank(card) === 13 ? t("king") : t("wrong_rank", { card: cardName(card), rank: rankName(rank(card) + 1) });

/**
 * What changed, in words. Without an action, it is the server's answer that has shown some cards.
 * @param {Position} before
 * @param {Position} now
 * @param {Action | null} action
 */
export function commentary(before, now, action) {
  if (action?.type === "undo") return t("undone");
  if (action?.type === "restart") return t("restarted");
  const parts = [];
  if (action?.type === "move") parts.push(t("moved", moveWords(before, action)));
  if (action?.type === "deal") parts.push(t("dealt", { n: now.stock }));
  if (now.runs > before.runs) parts.push(now.runs === RUNS ? t("won") : t("completed", { n: now.runs }));

  const shown = now.columns.flatMap((column, at) => {
    const was = before.columns[at];
    const card = column.up.at(-1);
    const fresh = action ? action.type === "deal" || column.down < was.down : was.up.at(-1) === null;
    return card && fresh ? [t("turned", { n: at + 1, card: cardName(card) })] : [];
  });
  parts.push(...(shown.length > 2 ? [freeCards(now)] : shown));
  now.columns.forEach((column, at) => {
    if (!height(column) && height(before.columns[at]) && now.runs < RUNS) parts.push(t("emptied", { n: at + 1 }));
  });
  return parts.join(" ");
}
