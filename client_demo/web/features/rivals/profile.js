// On another's page: the score against them, Challenge and Block. On one's own: the way to the list.

import { connection } from "../../app/connection.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { challengeButton } from "../../ui/challenge.js";
import { button, panel } from "../../ui/controls.js";
import { confirmDialog } from "../../ui/dialog.js";
import { setBlocked } from "./data.js";
import { followScore, presence, score } from "./rows.js";

const t = translator("rivals");

/** @type {import("../../app/features.js").ProfileHook} */
export function panels({ own }) {
  return own && h("div", { class: "row" }, button(t("own"), { icon: "friends", href: "rivals" }));
}

/** @type {import("../../app/features.js").ProfileHook} */
export function top({ profile: { player, name }, signal }) {
  const element = h("div", { class: "contents" });

  /** @param {import("./data.js").Rival} rival */
  function draw(rival) {
    if (player === connection.me?.player) return;
    const turn = async () => {
      const question = { title: t("blockTitle", { name }), text: t("blockText"), yes: t("block"), signal };
      if (!rival.blocked && !(await confirmDialog(question))) return;
      await setBlocked(player, !rival.blocked);
      await refresh();
    };
    const block = button(t(rival.blocked ? "unblock" : "block"), {
      kind: "quiet",
      size: "small",
      key: "block",
      onclick: turn,
    });
    if (rival.met_at === null && !rival.invitable)
      return fill(element, h("div", { class: "row end" }, presence(rival), block));
    const head = h("div", { class: "row" }, h("h2", null, t("score")), presence(rival));
    const actions = h(
      "div",
      { class: "row spread" },
      rival.invitable && challengeButton(rival, { kind: "primary" }),
      block,
    );
    fill(
      element,
      panel("", head, score(rival) || h("p", null, t("notMet")), h("p", { class: "help" }, t("private")), actions),
    );
  }

  const refresh = followScore(player, draw, signal);
  return element;
}
