import { formatNumber } from "../app/format.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button } from "./controls.js";

const t = translator("leaderboard");

/**
 * @param {{offset: number, total: number, size: number, label?: string, mine?: number | null}} page `mine` is the
 *   reader's place, which gets a button of its own
 * @param {(offset: number) => unknown} turnTo
 * @param {() => unknown} [toMine] for a list in which so many share a place that it does not tell the page
 */
export function pager({ offset, total, size, label = t("pages"), mine }, turnTo, toMine) {
  if (!offset && total <= size) return null;
  /** @type {(key: string, icon: string, onclick: () => unknown, disabled?: boolean) => HTMLElement} */
  const control = (key, icon, onclick, disabled) =>
    button(t(key), { key, icon, iconOnly: true, size: "small", disabled, onclick });
  /** @type {(key: string, icon: string, to: number) => HTMLElement} */
  const step = (key, icon, to) => control(key, icon, () => turnTo(to), to === offset || to >= total);
  const myPage = size * Math.floor(((mine ?? 1) - 1) / size);
  return h(
    "nav",
    { class: "row end", dir: "ltr", "aria-label": label }, // as its arrows and its range run
    h("span", { class: "help" }, `${formatNumber(offset + 1)}–${formatNumber(Math.min(offset + size, total))}`),
    !!mine && (toMine ? control("toMe", "person", toMine) : step("toMe", "person", myPage)),
    step("top", "previous", 0),
    step("higher", "back", Math.max(0, offset - size)),
    step("lower", "arrow", offset + size),
  );
}
