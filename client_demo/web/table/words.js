/** Cards and columns in words, for screen readers and notices. */

import { height, linked, rank, suit } from "../../js/position.js";
import { translator } from "../i18n.js";

const t = translator("table");

/** @typedef {import("../../js/position.js").Card} Card */

/** @param {number} value 1 for an ace. */
export const rankName = (value) => t("ranks").split(",")[value - 1];

/** @param {Card | null | undefined} card */
export const cardName = (card) =>
  card ? t("card", { rank: rankName(rank(card)), suit: t(suit(card)) }) : t("turning");

/** Cards in order, each run of one suit said as one: "9 through 7 of spades, 6 of hearts". @param {(Card | null)[]} cards */
export function cardsName(cards) {
  const parts = [];
  for (let start = 0, end = 0; start < cards.length; start = ++end) {
    while (linked(cards[end], cards[end + 1])) end++;
    const [first, last] = [cards[start], cards[end]];
    if (start === end || !first || !last) parts.push(cardName(first));
    else parts.push(t("run", { from: rankName(rank(first)), to: rankName(rank(last)), suit: t(suit(first)) }));
  }
  return parts.join(", ");
}

/** @param {import("../../js/position.js").Column} column @param {number} index */
export function columnName(column, index) {
  const parts = [column.down && t("down", { n: column.down }), cardsName(column.up)].filter(Boolean);
  return t("column", { n: index + 1, cards: height(column) ? parts.join(", ") : t("empty") });
}
