// Stands in for a page that needs the server while that is out of reach.

import { withoutServer } from "../app/features.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { errandList } from "../ui/errands.js";

const t = translator("app");

/** @param {import("../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  setTitle(t("needsServer"));
  const heading = [h("h1", null, t("needsServer")), h("p", { class: "soft" }, t("needsServerText"))];
  fill(root, h("div", { class: "page narrow" }, heading, errandList(withoutServer(), signal)));
}
