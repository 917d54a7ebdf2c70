/** The cards of the ten columns. It works out what moved by comparing positions, so any two animate sensibly. */

import { COLUMNS, movable, rank } from "../../js/position.js";
import { DrawnCard } from "./drawn-card.js";
import { spread } from "./geometry.js";

/**
 * @typedef {import("./geometry.js").Geometry} Geometry
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {{column: number, count: number}} Cards The last `count` cards of a column.
 */

const IN_THE_HAND = 500;
const DEAL_STAGGER_MS = 28;
const RUN_STAGGER_MS = 22;

export class Tableau {
  /** @type {DrawnCard[][]} */
  columns = Array.from({ length: COLUMNS }, () => []);
  /** Cards in the player's hand, which are left where they are. @type {DrawnCard[]} */
  held = [];
  /** The card around which a squeezed column is opened. @type {{column: number, at: number} | null} */
  focus = null;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Cards} cards */
  pieces({ column, count }) {
    return count > 0 ? this.columns[column].slice(-count) : [];
  }

  /**
   * @param {Position} position
   * @param {Geometry} geometry
   * @param {{before: Position | null, action?: import("../../js/position.js").Action | null, animate: boolean}} options
   * @returns {number} Milliseconds until the last card of a completed run reaches its slot.
   */
  draw(position, geometry, { before, action, animate }) {
    const faces = position.columns.map(({ down, up }) => [...Array(down).fill(undefined), ...up]);
    const loose = this.#loosen(faces);
    const dealt = !before || position.stock < before.stock;
    const returned = !!before && position.runs < before.runs;

    faces.forEach((cards, column) => {
      const pieces = this.columns[column];
      const edges = spread(
        position.columns[column],
        geometry,
        this.focus?.column === column ? this.focus.at : undefined,
      );
      const free = cards.length - Math.max(movable(position.columns[column]), 1);
      cards.forEach((card, at) => {
        const point = { x: geometry.xs[column], y: Math.round(edges[at] * 2) / 2 };
        const stays = at < pieces.length;
        const found = stays || !card ? -1 : loose.findIndex(({ piece }) => piece.face === card);
        const fresh = !stays && found < 0;
        if (!stays) pieces.push(fresh ? new DrawnCard() : loose.splice(found, 1)[0].piece);
        const piece = pieces[at];
        const covered = at < cards.length - 1 && (!this.held.length || pieces[at + 1] !== this.held[0]);
        const fit = card && covered ? (edges[at + 1] - edges[at]) / geometry.index : 1;
        piece.turn(card, geometry.design, animate && !fresh);
        piece.stack(at + 1 + (this.held.includes(piece) ? IN_THE_HAND : 0), Math.min(Math.round(fit * 50) / 50, 1));
        piece.element.classList.toggle("is-buried", !!card && covered && at < free);
        const under = cards[at - 1];
        piece.element.classList.toggle("is-break", !!card && !!under && rank(under) !== rank(card) + 1);
        piece.element.classList.toggle("is-covered", covered);
        if (!stays) piece.element.dataset.column = String(column);
        if (fresh) this.#element.append(piece.element);

        if (this.held.includes(piece)) return;
        if (!animate || (fresh && !dealt && !returned)) piece.put(point);
        else if (!fresh) piece.glide(point, { lift: !stays || piece.at.x !== point.x });
        else {
          piece.put(dealt ? geometry.stock[Math.min(position.stock, 4)] : geometry.slots[position.runs]);
          const delay = before ? (dealt ? column * DEAL_STAGGER_MS : 0) : (at * COLUMNS + column) * 7;
          piece.glide(point, { delay, duration: 260, lift: true, hidden: true });
        }
      });
    });

    if (animate && before) return this.#clear(loose, before, position, geometry, action);
    for (const { piece } of loose) piece.element.remove();
    return 0;
  }

  /** Takes from each column the pieces that no longer belong to it. @param {import("./drawn-card.js").Face[][]} faces */
  #loosen(faces) {
    return this.columns.flatMap((pieces, column) => {
      const cards = faces[column];
      const same = (/** @type {number} */ at) => !pieces[at].face || !cards[at] || pieces[at].face === cards[at];
      let kept = 0;
      while (kept < pieces.length && kept < cards.length && same(kept)) kept++;
      return pieces.splice(kept).map((piece) => ({ piece, column }));
    });
  }

  /**
   * Sends the pieces that are left over to a run's slot or back to the stock.
   * @param {{piece: DrawnCard, column: number}[]} loose
   * @param {Position} before
   * @param {Position} position
   * @param {Geometry} geometry
   * @param {import("../../js/position.js").Action | null} [action]
   */
  #clear(loose, before, position, geometry, action) {
    const move = action?.type === "move" ? action : null;
    if (position.runs <= before.runs) {
      loose.forEach(({ piece, column }, order) => {
        if (position.stock !== before.stock + 1) piece.element.remove();
        else piece.leave(geometry.stock[before.stock], { delay: (COLUMNS - column) * 10, order });
      });
      return 0;
    }
    // The moved cards land on the rest of their run before it leaves.
    const landing = move ? loose.filter(({ column }) => column === move.source) : [];
    const run = [...loose.filter((each) => !landing.includes(each)), ...landing];
    const base = run[run.length - landing.length - 1]?.piece.at;
    const step = base
      ? Math.min(geometry.index, (geometry.bottom - geometry.index - base.y) / (landing.length || 1))
      : 0;
    const slots = [...new Set(run.map(({ column }) => column))];
    const times = run.map((each, at) => {
      const place = landing.indexOf(each);
      const via = base && place >= 0 ? { x: base.x, y: base.y + (place + 1) * step } : move ? each.piece.at : undefined;
      const order = (run.length - 1 - at) % 13;
      const slot = Math.min(before.runs + (move ? 0 : slots.indexOf(each.column)), position.runs - 1);
      each.piece.stack(at + 1, 1);
      return each.piece.leave(geometry.slots[slot], {
        via,
        delay: order * RUN_STAGGER_MS,
        order,
        scale: geometry.slotScale,
      });
    });
    return Math.max(0, ...times);
  }

  /**
   * The cards under a point, as a count from the free end: 0 for the felt just below them.
   * It goes by where cards will land, so an animation never makes a touch miss.
   * @param {import("./geometry.js").Point} point
   * @param {Geometry} geometry
   * @returns {Cards | null}
   */
  hit({ x, y }, geometry) {
    const column = geometry.xs.findIndex((left) => Math.abs(x - left - geometry.width / 2) <= geometry.pitch / 2 + 0.5);
    if (column < 0) return null;
    const pieces = this.columns[column];
    const end = (pieces.at(-1)?.at.y ?? geometry.top) + geometry.height;
    if (y > end + geometry.width * 0.15)
      return y < Math.min(end + geometry.height, geometry.bottom) ? { column, count: 0 } : null;
    const above = pieces.filter((piece) => piece.at.y <= y).length;
    return { column, count: Math.min(pieces.length - above + 1, pieces.length) };
  }
}
