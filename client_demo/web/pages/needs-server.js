// Stands in for a page that needs the server while that is out of reach.

import { withoutServer } from "../app/features.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { homeButton, notice } from "../ui/controls.js";
import { errandList } from "../ui/errands.js";

const t = translator("app");

/** @param {import("../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  setTitle(t("needsServer"));
  const others = h("div", { class: "panel" }, errandList(withoutServer(), signal));
  fill(root, notice(t("needsServer"), t("needsServerText"), homeButton()), h("div", { class: "page narrow" }, others));
}
