/** Draws cards. A card is 100 wide and 140 high, in a "bold" design for small sizes and a "full" one with pips. */

import { suit } from "../../js/position.js";
import { h, svg } from "../dom.js";
import { COURTS, PIPS, RANK_STROKES, SUIT_SHAPES } from "./art.js";
import { BOLD_BELOW, INDEX_HEIGHT } from "./geometry.js";
import { cardName } from "./words.js";

/** @typedef {import("../../js/position.js").Card} Card */
/** @typedef {"bold" | "full"} Design */

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/** @param {string} letter @param {number} x @param {number} y @param {number} size @param {string} [paint] */
const pip = (letter, x, y, size, paint = "suit") =>
  svg("path", {
    class: `paint-${paint}`,
    d: SUIT_SHAPES[letter],
    transform: `translate(${x} ${y}) scale(${size / 20})`,
  });

/** @param {Card} card @param {Design} design */
function index(card, design) {
  const [d, width] = RANK_STROKES[card.charAt(0)];
  const [left, top, scale] = design === "bold" ? [11, 10, 1.32] : [10, 7.6, 0.74];
  const mark = design === "bold" ? pip(suit(card), 75, 26, 38) : pip(suit(card), left + width * scale + 15, 16.4, 20);
  return svg(
    "g",
    { class: "card-index" },
    svg("path", { class: "paint-rank", d, transform: `translate(${left} ${top}) scale(${scale})` }),
    mark,
  );
}

/** @param {Card} card @param {Design} design */
function court(card, design) {
  const { layers, badge } = COURTS[card.charAt(0)];
  // The bold design crops the portrait to the head and shoulders.
  const [y, tall] = design === "bold" ? [52, 82] : [36, 96];
  const frame = { x: 8, y, width: 84, height: tall };
  return [
    svg("rect", { ...frame, class: "paint-panel", rx: 3 }),
    svg(
      "svg",
      { ...frame, viewBox: `-42 0 84 ${tall}` },
      layers.map(([paint, d]) => svg("path", { class: `paint-${paint}`, d })),
      design === "full" && pip(suit(card), ...badge, 11, "badge"),
    ),
    svg("rect", { ...frame, class: "paint-frame", rx: 2 }),
  ];
}

/** @param {Card} card @param {Design} design */
function body(card, design) {
  const letter = suit(card);
  const name = card.charAt(0);
  if (name in COURTS) return court(card, design);
  if (design === "bold") return [pip(letter, 50, 93, 64)];
  if (name === "A") return [svg("path", { class: "paint-web", d: web(50, 82, 43) }), pip(letter, 50, 81, 46)];
  const { sides, middle } = PIPS[name];
  const size = sides.length > 3 ? 19 : sides.length > 2 ? 22 : 25;
  const reach = sides.length > 3 ? 37 : 33;
  return [
    ...sides.flatMap((y) => [26, 74].map((x) => pip(letter, x, 83 + y * reach, size))),
    ...middle.map((y) => pip(letter, 50, 83 + y * reach, size)),
  ];
}

/** A spider's web, as path data. @param {number} x @param {number} y @param {number} radius */
export function web(x, y, radius) {
  const spokes = 12;
  /** @param {number} turn @param {number} share */
  const at = (turn, share) => {
    const angle = (2 * Math.PI * turn) / spokes;
    return `${(x + radius * share * Math.sin(angle)).toFixed(1)} ${(y - radius * share * Math.cos(angle)).toFixed(1)}`;
  };
  let d = "";
  for (let spoke = 0; spoke < spokes; spoke++) {
    d += `M${x} ${y}L${at(spoke, 1)}`;
    for (const ring of [0.3, 0.5, 0.7, 0.9])
      d += `M${at(spoke, ring)}Q${at(spoke + 0.5, ring * 0.88)} ${at(spoke + 1, ring)}`;
  }
  return d;
}

/**
 * The printed side of a card, to go inside an element of class `playing-card`.
 * @param {Card} card
 * @param {Design} design
 */
export function face(card, design) {
  let original = drawn.get(card + design);
  if (!original) {
    const props = { class: `card-face is-${design} suit-${suit(card)}`, viewBox: "0 0 100 140", "aria-hidden": true };
    original = svg("svg", props, svg("g", { class: "card-body" }, body(card, design)), index(card, design));
    drawn.set(card + design, original);
  }
  return original.cloneNode(true);
}

/**
 * One card for an illustration; null gives a back. Its width is `width` pixels, or else the inherited `--card-width`.
 * @param {Card | null} card
 * @param {{width?: number, design?: Design}} [options]
 */
export function drawCard(card, { width, design = width && width < BOLD_BELOW ? "bold" : "full" } = {}) {
  const style = width ? { "--card-width": `${width}px` } : null;
  const label = card ? { role: "img", "aria-label": cardName(card) } : { "aria-hidden": true };
  return h("span", { class: ["playing-card", !card && "is-down"], style, ...label }, card && face(card, design));
}

/**
 * A few cards for an illustration: overlapping as in a column, or in a row.
 * @param {(Card | null)[]} cards
 * @param {{width: number, shape?: "column" | "row"}} options
 */
export function drawFan(cards, { width, shape = "column" }) {
  const design = width < BOLD_BELOW ? "bold" : "full";
  const style = { "--card-width": `${width}px`, "--card-step": INDEX_HEIGHT[design] };
  const faces = cards.map((card) => drawCard(card, { design }));
  return h("span", { class: `card-fan card-fan-${shape}`, style }, faces);
}
