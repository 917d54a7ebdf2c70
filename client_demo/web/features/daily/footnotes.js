// For the curious and for site owners: the deal's commitment, and the code that embeds the leaderboard.

import { shareUrl, site } from "../../app/site.js";
import { h } from "../../dom.js";
import { language } from "../../i18n.js";
import { copyField } from "../../ui/copy.js";
import { t } from "./texts.js";

/** @param {string} title @param {...import("../../dom.js").Child} children */
const footnote = (title, ...children) =>
  h(
    "details",
    { class: "panel daily-note" },
    h("summary", null, title),
    h("div", { class: "stack tight" }, ...children),
  );

/** @param {import("./data.js").Board} board */
export function proof({ commitment, seed }) {
  if (!commitment) return null;
  return footnote(
    t("proof"),
    h("p", { class: "help" }, t("proofHelp")),
    h("strong", null, t("commitment")),
    copyField(t("commitment"), commitment),
    seed && [h("strong", null, t("seed")), copyField(t("seed"), seed)],
  );
}

/** Only where the operator has allowed some other site. @param {number} suits */
export function embedding(suits) {
  if (!site.embed_origins.length) return null;
  const src = shareUrl(`embed/daily?suits=${suits}&lang=${language()}`);
  const frame = h("iframe", { title: t("title"), width: 400, height: 640, frameborder: 0 });
  const code = frame.outerHTML.replace("<iframe", () => `<iframe src="${src.replaceAll("&", "&amp;")}"`);
  return footnote(t("embed"), h("p", { class: "help" }, t("embedHelp")), copyField(t("embed"), code));
}
