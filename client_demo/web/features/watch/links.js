// The links by which a series is watched. Each lasts through the rematches.

import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { embedLink, keyedLink, overlayLink, spectatorLink } from "../../ui/links.js";

const t = translator("watch");

/** @typedef {import("../../../js/types.js").Room} Room */

/** @param {Room} room @param {string} key */
export function casterLink({ series }, key) {
  return keyedLink(`watch/${series}`, key);
}

/** @param {Room} room */
export function publicLinks({ series }) {
  return [
    spectatorLink(`watch/${series}`),
    overlayLink(`overlay/${series}`),
    embedLink(`embed/race/${series}`, 960, 540),
  ];
}

/** @param {() => Room} room @param {() => string | undefined} [casterKey] only the organiser's own */
export function shareButton(room, casterKey) {
  const onclick = () => {
    const key = casterKey?.();
    dialog(t("links"), key && casterLink(room(), key), publicLinks(room()));
  };
  return button(t("links"), { icon: "share", iconOnly: true, kind: "quiet", onclick });
}
