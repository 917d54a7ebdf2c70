/** One card on the table. It keeps its element for as long as it can, and moves by transform alone. */

import { h } from "../dom.js";
import { face } from "./card.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("../../js/position.js").Card | null | undefined} Face Null while it turns; undefined when face down. */

const GLIDE_MS = 190;
export const EASE = "cubic-bezier(.25,.8,.3,1)";
const FLIP_MS = 170;
const IN_THE_AIR = 200;

/** @param {Point} point */
export const translate = ({ x, y }) => `${x}px ${y}px`;

export class DrawnCard {
  element = h("div", { class: "playing-card is-down" });
  /** @type {Face} */
  face = undefined;
  /** Where it lies, or will when it lands. @type {Point} */
  at = { x: Number.NaN, y: Number.NaN };
  #from = this.at;
  #design = "";
  #depth = 0;
  #fit = 1;
  /** @type {Animation[]} */
  #flight = [];

  /** @param {Face} card @param {import("./card.js").Design} design @param {boolean} animate */
  turn(card, design, animate) {
    if (card === this.face && design === this.#design) return;
    const flips = !card !== !this.face;
    this.face = card;
    this.#design = design;
    this.element.replaceChildren(...(card ? [face(card, design)] : []));
    this.element.classList.toggle("is-down", !card);
    this.element.classList.toggle("is-turning", card === null);
    if (card) this.element.dataset.card = card;
    else delete this.element.dataset.card;
    if (flips && animate)
      this.element.animate({ scale: ["0.05 1.04", "1 1"] }, { duration: FLIP_MS, easing: "ease-out" });
  }

  /** @param {number} depth Its place in the column. @param {number} fit The share of its index that has room to show. */
  stack(depth, fit) {
    if (depth !== this.#depth) this.element.style.zIndex = String(depth);
    if (fit !== this.#fit) this.element.style.setProperty("--fit", String(fit));
    this.#depth = depth;
    this.#fit = fit;
  }

  /** Puts it down at once. @param {Point} point */
  put(point) {
    for (const animation of this.#flight.splice(0)) animation.cancel();
    if (point.x !== this.at.x || point.y !== this.at.y) this.element.style.translate = translate(point);
    this.at = point;
  }

  /**
   * Sends it from wherever it is seen now, even in mid-flight.
   * @param {Point} point
   * @param {{delay?: number, duration?: number, lift?: boolean, hidden?: boolean}} [options]
   *   `lift` carries it over the other cards; `hidden` keeps it unseen until it sets off.
   */
  glide(point, { delay = 0, duration = GLIDE_MS, lift = false, hidden = false } = {}) {
    if (point.x === this.at.x && point.y === this.at.y) return;
    const flying = this.#flight.some((animation) => animation.playState === "running");
    const raised = lift || (flying && this.#flight.length > 1);
    this.#from = this.seenAt();
    this.put(point);
    const timing = { delay, duration, fill: /** @type {const} */ ("backwards") };
    this.#flight.push(
      this.element.animate({ translate: [translate(this.#from), translate(point)] }, { ...timing, easing: EASE }),
    );
    const zIndex = IN_THE_AIR + this.#depth;
    if (raised) this.#flight.push(this.element.animate({ zIndex: [zIndex, zIndex] }, timing));
    if (hidden && delay) this.#flight.push(this.element.animate({ opacity: [0, 0] }, delay));
  }

  /** Where it is at this instant. Asking the browser for its style would cost a reflow for each card. @returns {Point} */
  seenAt() {
    const progress = this.#flight[0]?.effect?.getComputedTiming().progress ?? 1;
    const [from, to] = [this.#from, this.at];
    return progress === 1 ? to : { x: from.x + (to.x - from.x) * progress, y: from.y + (to.y - from.y) * progress };
  }

  /**
   * Flies off the table, and is then removed.
   * @param {Point} point
   * @param {{via?: Point, delay: number, order: number, scale?: number}} options It lands on `via` first, and waits there for `delay`.
   */
  leave(point, { via, delay, order, scale = 1 }) {
    const from = translate(this.seenAt());
    const rest = via ? translate(via) : from;
    const landed = via ? GLIDE_MS : 0;
    const duration = landed + delay + 300;
    const zIndex = IN_THE_AIR + this.#depth;
    this.put(point);
    this.element.className = `playing-card is-leaving${this.face ? "" : " is-down"}`;
    delete this.element.dataset.column;
    const setOff = (landed + delay) / duration;
    const frames = [
      { translate: from, zIndex, easing: EASE },
      { translate: rest, zIndex, offset: landed / duration },
      { translate: rest, zIndex, offset: setOff },
      { translate: rest, scale: 1, zIndex: 2 * IN_THE_AIR + order, offset: setOff, easing: "ease-in-out" },
      { translate: translate(point), scale, zIndex: 2 * IN_THE_AIR + order },
    ];
    const flight = this.element.animate(frames, { duration, fill: "forwards" });
    flight.onfinish = flight.oncancel = () => this.element.remove();
    return duration;
  }
}
