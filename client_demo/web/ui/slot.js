import { fill, h } from "../dom.js";

/**
 * A part of a page that is drawn anew only when its facts differ, so that no button is replaced in mid-click.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [element]
 */
export function slot(signal, element = h("div", { class: "contents" })) {
  let drawn = "";
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());
  return {
    element,
    /**
     * @param {unknown} facts
     * @param {(signal: AbortSignal) => import("../dom.js").Child} draw its signal aborts when that drawing goes
     */
    show(facts, draw) {
      if (JSON.stringify([facts]) === drawn || signal.aborted) return;
      drawn = JSON.stringify([facts]);
      life.abort();
      life = new AbortController();
      fill(element, draw(life.signal));
    },
  };
}
