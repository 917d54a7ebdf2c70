/** The stock and the eight slots for completed runs. */

import { DEALS, RUNS } from "../../js/position.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { face } from "./card.js";
import { translate } from "./drawn-card.js";

const t = translator("table");

export class StockAndRuns {
  #slots = Array.from({ length: RUNS }, () => h("div", { class: "board-slot" }));
  #deals = Array.from({ length: DEALS }, () => h("div", { class: "playing-card is-down" }));
  #count = h("span", { class: "board-stock-count", "aria-hidden": true });
  #runs = h("div", { class: "board-runs", role: "img" }, this.#slots);
  #box = { x: 0, y: 0, width: 0, height: 0 };
  stock;

  /** @param {HTMLElement} element @param {boolean} playable */
  constructor(element, playable) {
    const props = playable ? { type: "button" } : { role: "img" };
    this.stock = h(playable ? "button" : "div", { class: "board-stock", ...props }, this.#deals, this.#count);
    element.append(this.stock, this.#runs);
  }

  /**
   * @param {import("../../js/position.js").Position} position
   * @param {import("./geometry.js").Geometry} geometry
   * @param {number} [wait] Milliseconds until a new run arrives.
   */
  draw({ stock, runs, collected }, geometry, wait = 0) {
    // The whole spread stays the stock's, however few deals are left: it is a bigger thing to aim at.
    const [first, last] = [geometry.stock[0], geometry.stock[DEALS - 1]];
    const [x, y] = [Math.min(first.x, last.x), Math.min(first.y, last.y)];
    const width = Math.abs(first.x - last.x) + geometry.width;
    const height = Math.abs(first.y - last.y) + geometry.height;
    this.#box = { x, y, width, height };
    Object.assign(this.stock.style, { translate: translate({ x, y }), width: `${width}px`, height: `${height}px` });
    /** @param {number} at */
    const place = (at) => translate({ x: geometry.stock[at].x - x, y: geometry.stock[at].y - y });
    this.#deals.forEach((deal, at) => {
      deal.hidden = at >= stock;
      deal.style.translate = place(at);
    });
    this.#count.style.translate = place(Math.max(stock - 1, 0));
    this.#count.dataset.count = String(stock);
    this.stock.classList.toggle("is-empty", !stock);
    this.stock.setAttribute("aria-label", t("stock", { n: stock }));
    this.#runs.setAttribute("aria-label", t("runs", { n: runs }));

    this.#slots.forEach((slot, at) => {
      slot.style.translate = translate(geometry.slots[at]);
      slot.style.scale = String(geometry.slotScale);
      const letter = collected.charAt(at);
      const holds = at < runs ? `K${letter}` : "";
      if (holds === (slot.dataset.holds ?? "")) return;
      slot.dataset.holds = holds;
      slot.replaceChildren();
      if (!holds) return;
      const king = h("div", { class: ["playing-card", !letter && "is-down"] }, letter && face(holds, "bold"));
      slot.append(king);
      if (!wait) return;
      king.animate({ opacity: [0, 0] }, wait - 20);
      king.animate({ scale: [1, 1.14, 1] }, { delay: wait - 20, duration: 260, easing: "ease-out" });
    });
  }

  /** Whether a point is on the stock. @param {import("./geometry.js").Point} point */
  hit(point) {
    const { x, y, width, height } = this.#box;
    return point.x >= x - 2 && point.x <= x + width + 2 && point.y >= y - 2 && point.y <= y + height + 2;
  }
}
