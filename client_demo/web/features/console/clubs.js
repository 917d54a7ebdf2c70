// What an operator sees of a club, and can do to one.

import { formatNumber } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { deedButton, playerLink, wordsOf } from "./parts.js";
import { wordsFields } from "./retitle.js";

const t = translator("console");

/** @param {{code: string, name: string, note: string}} club */
export function clubButtons({ code, name, note }) {
  const more = () => wordsFields("name", t("name"), name, note);
  return [
    deedButton({ ...wordsOf("renameClub", { name }), path: `clubs/${code}/name`, more, mild: true }),
    deedButton({ ...wordsOf("closeClub", { name }), path: `clubs/${code}/close` }),
  ];
}

/** @param {{code: string, name: string, note: string, host: string | null, host_name: string | null, members: number}[]} clubs */
export function clubList(clubs) {
  const items = clubs.map((club) => {
    const { code, name, note, host, host_name, members } = club;
    return h(
      "li",
      { class: "row spread" },
      h(
        "div",
        null,
        h("strong", null, h("bdi", null, name)),
        note && h("p", { dir: "auto" }, note),
        h("p", { class: "help" }, `${code} · ${t("find.members", { n: formatNumber(members) })}`),
        host && host_name && h("p", { class: "help" }, `${t("find.host")} `, playerLink(host, host_name)),
      ),
      h("div", { class: "row" }, clubButtons(club)),
    );
  });
  return panel(t("find.clubs"), h("ul", { class: "console-list" }, items));
}
