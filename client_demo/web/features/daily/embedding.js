// For site owners: the code that embeds the leaderboard.

import { shareUrl, site } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { copyField } from "../../ui/copy.js";

const t = translator("daily");

/** Only where the operator has allowed some other site. @param {number} suits */
export function embedding(suits) {
  if (!site.embed_origins.length) return null;
  const script = h("script", { type: "module", src: shareUrl("embed.js") }).outerHTML;
  const code = `${script}<spider-race view="leaderboard" suits="${suits}"></spider-race>`;
  const body = h(
    "div",
    { class: "stack tight" },
    h("p", { class: "help" }, t("embedHelp")),
    copyField(t("embed"), code),
  );
  return h("details", { class: "panel more" }, h("summary", null, t("embed")), body);
}
