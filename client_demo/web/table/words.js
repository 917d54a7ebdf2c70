/** Cards and columns in words, for screen readers and notices. */

import { translator } from "../i18n.js";
import { height, linked, rank, suit } from "./position.js";

export const t = translator({
  en: {
    ranks: "ace,2,3,4,5,6,7,8,9,10,jack,queen,king",
    S: "spades",
    H: "hearts",
    D: "diamonds",
    C: "clubs",
    card: "{rank} of {suit}",
    run: "{from} through {to} of {suit}",
    turning: "a card that is turning",
    column: "Column {n}: {cards}",
    empty: "empty",
    down: "{n} face down",
    cards: { one: "1 card", other: "{n} cards" },
    table: "Card table",
    summary: "Card table. Cards: {cards}. Runs: {runs} of 8. Deals left: {stock}.",
    stock: { one: "Stock: 1 deal left", other: "Stock: {n} deals left" },
    runs: "Runs completed: {n} of 8",
  },
  nb: {
    ranks: "ess,2,3,4,5,6,7,8,9,10,knekt,dame,konge",
    S: "spar",
    H: "hjerter",
    D: "ruter",
    C: "kløver",
    card: "{suit} {rank}",
    run: "{suit} {from} til {to}",
    turning: "et kort som snus",
    column: "Kolonne {n}: {cards}",
    empty: "tom",
    down: "{n} med baksiden opp",
    cards: { one: "1 kort", other: "{n} kort" },
    table: "Kortbord",
    summary: "Kortbord. Kort: {cards}. Serier: {runs} av 8. Utdelinger igjen: {stock}.",
    stock: { one: "Trekkbunke: 1 utdeling igjen", other: "Trekkbunke: {n} utdelinger igjen" },
    runs: "Fullførte serier: {n} av 8",
  },
  da: {
    ranks: "es,2,3,4,5,6,7,8,9,10,knægt,dame,konge",
    S: "spar",
    H: "hjerter",
    D: "ruder",
    C: "klør",
    card: "{suit} {rank}",
    run: "{suit} {from} til {to}",
    turning: "et kort, der vendes",
    column: "Kolonne {n}: {cards}",
    empty: "tom",
    down: "{n} med bagsiden opad",
    cards: { one: "1 kort", other: "{n} kort" },
    table: "Kortbord",
    summary: "Kortbord. Kort: {cards}. Serier: {runs} af 8. Givninger tilbage: {stock}.",
    stock: { one: "Bunke: 1 givning tilbage", other: "Bunke: {n} givninger tilbage" },
    runs: "Færdige serier: {n} af 8",
  },
});

/** @typedef {import("./position.js").Card} Card */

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

/** @param {import("./position.js").Column} column @param {number} index */
export function columnName(column, index) {
  const parts = [column.down && t("down", { n: column.down }), cardsName(column.up)].filter(Boolean);
  return t("column", { n: index + 1, cards: height(column) ? parts.join(", ") : t("empty") });
}
