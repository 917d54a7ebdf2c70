// A tap may put another button under the finger: "Wait, not yet" where "I'm ready" was, or a dialog's "Stop".
// The second half of a double tap was not meant for that one.

const DOUBLE_TAP_MS = 450;
const NEAR_PX = 24;

/** Drops such second halves on the whole page. A button that stays the same can be pressed as fast as one likes. */
export function ignoreDoubleTaps() {
  let last = { x: 0, y: 0, at: Number.NEGATIVE_INFINITY, label: "" };
  let byTouch = false;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const { target, detail, clientX: x, clientY: y, timeStamp: at } = event;
    if (!(target instanceof Element) || detail === 0) return;
    // A click on the dialog element itself is on its backdrop, and closes it.
    const pressed = target.matches("dialog") ? target : target.closest(".btn");
    const label = pressed?.ariaLabel ?? pressed?.textContent ?? "";
    // The browser counts a mouse's clicks, but an iPhone reports every tap as a first.
    const soonAfter = at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    if (pressed && label !== last.label && (byTouch ? soonAfter : detail > 1)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { x, y, at, label };
  };
  /** @param {PointerEvent} event */
  const notePointer = (event) => {
    byTouch = event.pointerType === "touch";
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", check, { capture: true });
}
