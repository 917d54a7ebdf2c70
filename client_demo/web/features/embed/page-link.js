// The frame's line to its `<spider-race>`, which is element.js. Whatever is told here, the other site can read.

import { inElement } from "../../app/framing.js";

/** Browsers show the frame only on allowed sites, so its parent is one. @param {string} type @param {object} [fields] */
export function tell(type, fields) {
  if (inElement) window.parent.postMessage({ type: `spider-race:${type}`, ...fields }, "*");
}

/** @param {string} type @param {(fields: any) => void} listener */
export function hear(type, listener) {
  addEventListener("message", ({ source, data }) => {
    if (source === window.parent && data?.type === `spider-race:${type}`) listener(data);
  });
}
