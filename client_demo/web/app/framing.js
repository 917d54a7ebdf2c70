// Whether this page is inside another site's. There it is asleep until the visitor acts: it stores nothing, and makes no guest.

export const framed = window.parent !== window;

/** In the frame that `<spider-race>` makes, as against an iframe that a site has written itself. */
export const inElement = framed && window.name === "spider-race:element";

/** What stands for the front page. In an element, that is its view. */
export const start = { path: "./" };

const waking = new AbortController();

export const asleep = () => framed && !waking.signal.aborted;

export const wake = () => waking.abort();

/** Calls back as the frame wakes, or at once. @param {() => void} listener */
export function whenAwake(listener) {
  if (asleep()) waking.signal.addEventListener("abort", listener);
  else listener();
}

/** A key that presses a control makes a click too. @param {Event} event */
function wakeOnControl({ target }) {
  if (target instanceof Element && target.closest("a, button, input, label, summary")) wake();
}

if (framed) addEventListener("click", wakeOnControl, { capture: true, signal: waking.signal });
