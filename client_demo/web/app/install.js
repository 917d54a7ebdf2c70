// Installing the site as an app.

import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button } from "../ui/controls.js";
import { framed } from "./framing.js";

const t = translator("app");

/** @type {(Event & {prompt(): Promise<unknown>}) | undefined} only Chromium's browsers make one, and it serves once */
let offer;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault(); // or the browser's own banner may cover a race
  offer = /** @type {any} */ (event);
});

/** A button where the browser lets a page ask, and otherwise on a phone the way through its menu. */
export function installOffer() {
  if (framed || matchMedia("(display-mode: standalone)").matches) return null;
  if (!offer) return matchMedia("(hover: none)").matches && h("p", { class: "help" }, t("installHelp"));
  const onclick = () => {
    const asked = offer?.prompt();
    offer = undefined;
    return asked;
  };
  return button(t("install"), { icon: "download", key: "install", onclick });
}
