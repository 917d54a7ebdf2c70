/** Where everything lies on a table of a given size. Pure; lengths are CSS pixels from the table's top left. */

import { COLUMNS, height, movable, RUNS } from "../../js/position.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Geometry
 * @property {number} width Of a card.
 * @property {number} height Of a card.
 * @property {"bold" | "full"} design
 * @property {number} index How much of a card must show for its index to have its full size.
 * @property {number[]} xs Each column's left edge.
 * @property {number} pitch From one column to the next.
 * @property {number} top Where columns begin.
 * @property {number} bottom Where they must end.
 * @property {Point[]} stock One place for each deal; the last one left is the first.
 * @property {Point[]} slots One for each run: where a card lies that shrinks about its middle to fill the slot.
 * @property {number} slotScale
 * @property {boolean} wide Whether stock and runs are at the side, so that a long column may run off the foot.
 */

export const CARD_RATIO = 1.4;

/** Cards narrower than this get the bold design. */
export const BOLD_BELOW = 62;

/** How much of a card must show, in card widths, for its index to be whole. */
export const INDEX_HEIGHT = { bold: 0.5, full: 0.32 };

const WIDEST_CARD = 190;

/**
 * A tall table has stock and runs along the bottom, under the thumb; a wide one has them down the side.
 * @param {number} across
 * @param {number} down
 * @param {{leftHanded?: boolean, numbered?: boolean}} [options] `numbered` leaves room for a key above each column.
 * @returns {Geometry}
 */
export function measure(across, down, { leftHanded = false, numbered = false } = {}) {
  const wide = across > down * 1.2;
  const gap = across < 480 ? 0.06 : across < 760 ? 0.08 : 0.12;
  const lanes = wide ? COLUMNS + 1 : COLUMNS;
  const apart = wide ? gap * 1.5 : 0;
  const fits = Math.min(across / (lanes + (lanes + 1) * gap + apart), down / (wide ? 6.2 : 7.4), WIDEST_CARD);
  const width = Math.max(fits > 24 ? Math.floor(fits) : fits, 1);
  const tall = width * CARD_RATIO;
  const space = Math.min((across - width * (lanes + apart)) / (lanes + 1), width * 0.24);
  const pitch = width + space;
  const left = (across - lanes * pitch + space - apart * width) / 2;
  const right = across - left - width;
  const edge = Math.max(Math.min(space, 16), width * 0.12);
  const top = numbered ? Math.max(edge, 20) : edge;
  const first = wide && leftHanded ? left + pitch + apart * width : left;
  const design = width < BOLD_BELOW ? "bold" : "full";
  const floor = down - edge - tall;
  /** @param {number} x */
  const handed = (x) => (leftHanded ? across - width - x : x);
  /** @param {number} length @param {(at: number) => Point} place */
  const row = (length, place) => Array.from({ length }, (_, at) => place(at));

  const stockStep = width * (wide ? 0.14 : 0.3);
  const slotScale = wide ? 0.47 : 0.82;
  const [slotWidth, slotGap] = [width * slotScale, width * (wide ? 0.06 : 0.08)];
  const slotsLeft = wide ? handed(right) : leftHanded ? right + width - RUNS * (slotWidth + slotGap) + slotGap : left;
  /** @param {number} at */
  const slot = (at) => ({
    x: slotsLeft + (wide ? at % 2 : at) * (slotWidth + slotGap) - (width - slotWidth) / 2,
    y: wide
      ? top + Math.floor(at / 2) * (tall * slotScale + slotGap) - (tall * (1 - slotScale)) / 2
      : floor + tall * 0.09,
  });
  return {
    wide,
    width,
    height: tall,
    design,
    index: width * INDEX_HEIGHT[design],
    xs: Array.from({ length: COLUMNS }, (_, at) => Math.round(first + at * pitch)),
    pitch,
    top,
    bottom: wide ? down - 2 : floor - edge,
    stock: row(5, (at) =>
      wide ? { x: handed(right), y: floor - at * stockStep } : { x: handed(right - at * stockStep), y: floor },
    ),
    slots: row(RUNS, slot),
    slotScale,
  };
}

/**
 * The top edge of each card of a column, and then where the column ends. A long column gives up room in this order:
 * its face-down cards, its spare spacing, the foot of its last card, its buried cards, and last the run that can move.
 * @param {import("../../js/position.js").Column} column
 * @param {Geometry} geometry
 * @param {number} [focus] A card to open the column around, by its place from the deepest.
 */
export function spread(column, { width, height: tall, index, top, bottom, wide }, focus) {
  const total = height(column);
  const free = total - movable(column);
  const roomy = wide ? index * 1.06 : index * 1.44;
  /** Each card's share at each stage of squeezing. @param {number} at */
  const stages = (at) => {
    if (at === total - 1) return wide ? [tall, tall, tall * 0.8, index, index, index] : Array(6).fill(tall);
    if (at < column.down) return [wide ? 0.15 : 0.24, 0.07, 0.05, 0.04, 0.03, 0.001].map((share) => share * width);
    if (focus !== undefined && Math.abs(at - focus) <= 3) return [roomy, index, index, index, index, index * 0.1];
    const least = focus !== undefined ? 0.1 : at >= free ? 0.5 : 0.38;
    return [roomy, index, index * 0.86, index * (at >= free ? 0.8 : 0.7), index * least, index * 0.001];
  };
  const shares = Array.from({ length: total }, (_, at) => stages(at));
  /** @param {number} stage */
  const need = (stage) => shares.reduce((sum, share) => sum + share[stage], 0);

  const room = bottom - top;
  let stage = 0;
  while (stage < 4 && need(stage + 1) > room) stage++;
  const slack = need(stage) - need(stage + 1);
  const squeeze = slack > 0 ? Math.min(Math.max((need(stage) - room) / slack, 0), 1) : 0;
  const edges = [top];
  for (const share of shares)
    edges.push(edges[edges.length - 1] + share[stage] + (share[stage + 1] - share[stage]) * squeeze);
  return edges;
}
