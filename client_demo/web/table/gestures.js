/** The player's hand on the table: what a press picks up, where it is dropped, and what that is reported as. */

import { movable } from "../../js/position.js";

/**
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("./tableau.js").Cards} Cards
 * @typedef {{type: "tap" | "lift", column: number, count: number}
 *   | {type: "drop", column: number, count: number, target: number | null}
 *   | {type: "column", column: number} | {type: "stock"} | {type: "felt"}} Gesture
 *   `count` is the number of cards from the touched one to the free end. A `lift` always ends in a `drop`.
 *   `column` is a column chosen as a whole: by key, by screen reader, or by a tap on the felt at its end.
 * @typedef {object} Host
 * @property {(gesture: Gesture) => void} report
 * @property {() => {geometry: import("./geometry.js").Geometry, position: import("../../js/position.js").Position} | null} view
 * @property {() => number[]} targets Columns that a drop should prefer.
 * @property {() => void} settle Lays every card where it belongs.
 */

const DOUBLE_TAP_MS = { card: 300, stock: 500 };

export class Gestures {
  /** @type {{point: Point, on: Cards | "stock" | null} | null} */
  #press = null;
  /** @type {{cards: Cards, homes: Point[], target: number | null} | null} */
  #drag = null;
  #lastTap = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY, stock: false };
  /** Whether this drag has been over another column: bringing it back is a change of mind, not a tap. */
  #strayed = false;
  #root;
  #tableau;
  #stockAndRuns;
  #host;

  /** @param {HTMLElement} root @param {import("./tableau.js").Tableau} tableau @param {import("./stock-and-runs.js").StockAndRuns} stockAndRuns @param {Host} host */
  constructor(root, tableau, stockAndRuns, host) {
    this.#root = root;
    this.#tableau = tableau;
    this.#stockAndRuns = stockAndRuns;
    this.#host = host;
  }

  /** @param {Point} point */
  press(point) {
    this.#press = { point, on: this.#find(point) };
  }

  /** @param {Point} offset */
  drag(offset) {
    const view = this.#host.view();
    const on = this.#press?.on;
    if (!view || !on || on === "stock") return;
    if (!this.#drag) {
      // A pull on a buried card takes the run below it, which is what a thumb that lands a little high meant.
      const count = Math.min(on.count, movable(view.position.columns[on.column]));
      if (!count) return;
      const cards = { column: on.column, count };
      this.#tableau.held = this.#tableau.pieces(cards);
      this.#drag = { cards, homes: this.#tableau.held.map((piece) => piece.at), target: null };
      for (const { element } of this.#tableau.held) element.classList.add("is-held");
      this.#root.dataset.cursor = "holding";
      this.#host.report({ type: "lift", ...cards });
      this.#host.settle();
    }
    const drag = this.#drag;
    if (!drag) return;
    this.#tableau.held.forEach((piece, at) => {
      piece.put({ x: drag.homes[at].x + offset.x, y: drag.homes[at].y + offset.y });
    });
    this.#aim(this.#nearest(drag.homes[0].x + offset.x, drag.cards.column, view.geometry));
  }

  /** @param {Point} point @param {boolean} dragged */
  release(point, dragged) {
    const press = this.#press;
    const drag = this.#drag;
    if (!press) return;
    const distance = Math.hypot(point.x - press.point.x, point.y - press.point.y);
    // A quick hand slides a little as it taps.
    const slid =
      distance < Math.min((this.#host.view()?.geometry.width ?? 0) * 0.4, 16) && (drag?.target ?? null) === null;
    this.#drop(drag?.target ?? null);
    if (!dragged || (slid && !this.#strayed) || (press.on === "stock" && this.#stockAndRuns.hit(point)))
      this.#tap(press);
    this.#strayed = false;
    this.hover(point);
  }

  cancel() {
    this.#drop(null);
    this.#strayed = false;
  }

  /** Lets go if the position has changed under the cards that are held. */
  check() {
    const cards = this.#drag?.cards;
    if (!cards) return;
    const now = this.#tableau.pieces(cards);
    if (this.#tableau.held.some((piece, at) => piece !== now[at])) this.cancel();
  }

  /** @param {Point | null} point */
  hover(point) {
    const on = point && this.#find(point);
    const position = this.#host.view()?.position;
    const grabs = on && on !== "stock" && position && on.count > 0 && on.count <= movable(position.columns[on.column]);
    const cursor = on === "stock" && position?.stock ? "stock" : grabs ? "card" : "";
    if (this.#root.dataset.cursor !== cursor) this.#root.dataset.cursor = cursor;
  }

  /** @param {EventTarget | null} target */
  activate(target) {
    if (!(target instanceof Element)) return;
    if (this.#stockAndRuns.stock.contains(target)) this.#host.report({ type: "stock" });
    else if (target.matches(".board-column")) {
      this.#host.report({ type: "column", column: Number(target.getAttribute("data-column")) });
    }
  }

  /** @param {Point} point */
  #find(point) {
    const view = this.#host.view();
    if (!view) return null;
    return this.#stockAndRuns.hit(point) ? "stock" : this.#tableau.hit(point, view.geometry);
  }

  /** @param {{point: Point, on: Cards | "stock" | null}} press */
  #tap({ point, on }) {
    const last = this.#lastTap;
    const stock = on === "stock";
    const time = performance.now();
    const near = stock ? last.stock : Math.hypot(point.x - last.x, point.y - last.y) < 10;
    // The second half of a double tap would deal again, or play the card that the first half uncovered.
    if (near && time - last.time < DOUBLE_TAP_MS[stock ? "stock" : "card"]) return;
    this.#lastTap = { ...point, time, stock };

    const view = this.#host.view();
    const opened = this.#tableau.focus;
    this.#tableau.focus = null;
    if (view && on && !stock && this.#squeezed(on, view)) {
      this.#tableau.focus = { column: on.column, at: this.#tableau.columns[on.column].length - on.count };
      this.#host.settle();
      return;
    }
    if (stock) this.#host.report({ type: "stock" });
    else if (on?.count) this.#host.report({ type: "tap", ...on });
    else this.#host.report(on ? { type: "column", column: on.column } : { type: "felt" });
    if (opened) this.#host.settle();
  }

  /** Whether this is a buried card with too little room. @param {Cards} cards @param {NonNullable<ReturnType<Host["view"]>>} view */
  #squeezed(cards, { geometry, position }) {
    const [piece, next] = this.#tableau.pieces(cards);
    const buried = cards.count > movable(position.columns[cards.column]);
    return buried && !!piece.face && !!next && next.at.y - piece.at.y < geometry.index * 0.92;
  }

  /**
   * The column that cards at `x` would land on: one that takes them if they touch it, else the one that they cover most.
   * @param {number} x @param {number} source @param {import("./geometry.js").Geometry} geometry
   */
  #nearest(x, source, { xs, pitch }) {
    const away = (/** @type {number} */ column) => Math.abs(xs[column] - x);
    const near = xs.map((_, column) => column).filter((column) => away(column) < pitch * 0.9);
    near.sort((a, b) => away(a) - away(b));
    if (away(source) < pitch * 0.45) return null;
    return (
      near.find((column) => this.#host.targets().includes(column)) ?? near.find((column) => column !== source) ?? null
    );
  }

  /** @param {number | null} target */
  #aim(target) {
    if (!this.#drag || target === this.#drag.target) return;
    this.#drag.target = target;
    this.#strayed ||= target !== null;
    this.#root.querySelector(".is-aimed")?.classList.remove("is-aimed");
    if (target === null) return;
    const free = this.#tableau.columns[target].at(-1)?.element;
    (free ?? this.#root.querySelector(`.board-column[data-column="${target}"]`))?.classList.add("is-aimed");
  }

  /** @param {number | null} target */
  #drop(target) {
    const drag = this.#drag;
    this.#aim(null);
    this.#press = this.#drag = null;
    if (!drag) return;
    for (const { element } of this.#tableau.held.splice(0)) element.classList.remove("is-held");
    this.#root.dataset.cursor = "";
    this.#host.report({ type: "drop", ...drag.cards, target });
    this.#host.settle();
  }
}
