// Stands in for a page in another site's frame, until the visitor asks for it.

import { contributed } from "../app/features.js";
import { showAnew } from "../app/router.js";
import { url } from "../app/site.js";
import { fill } from "../dom.js";
import { translator } from "../i18n.js";
import { button } from "../ui/controls.js";
import { poster } from "../ui/poster.js";

const t = translator("embed");

/** @param {import("../app/router.js").Page} page */
export function show({ root }) {
  const tile = contributed("tiles").find(({ href }) => href && url(href) === location.origin + location.pathname);
  const open = button(t("open"), { kind: "primary", size: "large", icon: "play", onclick: showAnew });
  fill(root, poster(tile?.title() ?? t("title"), tile?.text() ?? t("text"), open));
}
