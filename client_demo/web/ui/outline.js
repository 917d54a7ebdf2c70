// A small picture of how tall somebody's columns are, and of the deals that they have left. It shows no card.

import { COLUMNS } from "../../js/position.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";

const t = translator("table");

/** @typedef {{heights: number[], stock: number, runs: number}} Outline */

/** A column of this many cards fills the picture, until one is taller. */
const TALL = 12;

export function outline() {
  const columns = Array.from({ length: COLUMNS }, () => h("i"));
  const deals = h("span", { class: "outline-stock" });
  const element = h("div", { class: "outline", role: "img" }, h("span", { class: "outline-columns" }, columns), deals);
  return {
    element,
    /** @param {Outline} picture */
    draw({ heights, stock, runs }) {
      element.ariaLabel = t("summary", { cards: heights.reduce((sum, n) => sum + n), runs, stock });
      element.style.setProperty("--tallest", String(Math.max(TALL, ...heights)));
      for (const [at, column] of columns.entries()) column.style.setProperty("--cards", String(heights[at]));
      fill(
        deals,
        Array.from({ length: stock }, () => h("i")),
      );
    },
  };
}
