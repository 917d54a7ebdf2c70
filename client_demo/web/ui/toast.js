// Passing messages: shown, or only spoken.

import { errorText } from "../app/errors.js";
import { h } from "../dom.js";

const SHOWN_MS = 4500;
const MOST = 3;
const LIFT_STEP_PX = 8;

const shelf = h("div", { class: "toasts", role: "status", "aria-atomic": false });
const spoken = h("div", { class: "sr-only", role: "log" });
document.body.append(shelf, spoken);

/**
 * @param {string} text
 * @param {{tone?: "bad", signal?: AbortSignal}} [options] with a signal it stays, with a spinner, until that aborts
 */
export function toast(text, { tone, signal } = {}) {
  if (signal?.aborted) return;
  // Whatever is outside an open dialog lies behind it, and is hidden from screen readers.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (shelf.parentNode !== host) host.append(shelf);
  for (const old of [...shelf.children]) if (old.textContent === text) old.remove();
  const element = h(
    "p",
    { class: ["toast", tone && `toast-${tone}`] },
    signal && h("span", { class: "spinner" }),
    text,
  );
  shelf.append(element);
  if (shelf.children.length > MOST) shelf.firstElementChild?.remove();
  // By the next frame, the page has also drawn the change that the toast is about.
  requestAnimationFrame(liftOffControls);
  if (signal) signal.addEventListener("abort", () => element.remove());
  else setTimeout(() => element.remove(), SHOWN_MS + 30 * text.length);
}

/** Moves the toasts up to the lowest place where they hide no control, if the screen has one. */
function liftOffControls() {
  shelf.style.translate = "";
  const boxes = (/** @type {Iterable<Element>} */ all) => [...all].map((it) => it.getBoundingClientRect());
  const controls = boxes(
    shelf.parentElement?.querySelectorAll(".btn, a, input, select, summary, .game-control, .reaction") ?? [],
  );
  const toasts = boxes(shelf.children);
  const inTheWay = controls.filter(({ left, right }) => toasts.some((it) => left < it.right && right > it.left));
  const { top, bottom } = shelf.getBoundingClientRect();
  for (let lift = 0; lift <= top; lift += LIFT_STEP_PX) {
    if (inTheWay.some((control) => control.top < bottom - lift && control.bottom > top - lift)) continue;
    shelf.style.translate = `0 ${-lift}px`;
    return;
  }
}

/** @param {any} error a `Refusal` or an `error` message; anything else is a fault of ours, and is reported too */
export function toastError(error) {
  if (error?.code === "cancelled") return;
  if (typeof error?.code !== "string") reportError(error);
  toast(errorText(error), { tone: "bad" });
}

/**
 * Tells screen readers, and shows nothing.
 * @param {string} text
 */
export function announce(text) {
  spoken.append(h("p", null, text));
  if (spoken.children.length > MOST) spoken.firstElementChild?.remove();
}
