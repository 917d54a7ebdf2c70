// A long list that shows a few of its rows, until the reader asks for all.

import { formatNumber } from "../../app/format.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";

const t = translator("clubs");

/** The names of those that are unfolded, so that fresh rows do not fold one again. */
const unfolded = new Set();

/**
 * @template T
 * @param {string} name
 * @param {T[]} all
 * @param {T[]} few
 * @param {(rows: T[]) => HTMLElement} draw
 */
export function folded(name, all, few, draw) {
  if (few.length === all.length) return draw(all);
  const element = h("div", { class: "stack tight" });
  function show() {
    const isOpen = unfolded.has(name);
    const onclick = () => {
      if (!unfolded.delete(name)) unfolded.add(name);
      show();
      if (isOpen) element.scrollIntoView({ block: "nearest" });
    };
    const label = isOpen ? t("showFewer") : t("showAll", { n: formatNumber(all.length) });
    fill(
      element,
      draw(isOpen ? all : few),
      button(label, { kind: "quiet", size: "small", key: `all-${name}`, onclick }),
    );
  }
  show();
  return element;
}
