// A host's controls of the club itself, and everyone's ways out.

import { navigate } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { reportButton } from "../../ui/report.js";
import { toast } from "../../ui/toast.js";
import { amHost, post } from "./data.js";
import { wordsForm } from "./form.js";

const t = translator("clubs");

/** @typedef {import("./data.js").Club} Club */

/** @param {Club} club @param {import("./page.js").Controls} controls */
export function hostPanel(club, { refresh }) {
  function reword() {
    const form = wordsForm(club, t("save"), async (words) => {
      await post(`/${club.code}/name`, words);
      await refresh();
      box.close();
    });
    const box = dialog(t("reword"), form);
  }
  async function replace() {
    if (!(await confirmDialog({ title: t("replace"), text: t("replaceText"), yes: t("replace") }))) return;
    await post(`/${club.code}/invite`);
    await refresh();
    toast(t("replaced"));
  }
  return panel(
    t("forHosts"),
    h(
      "div",
      { class: "row" },
      button(t("reword"), { icon: "pencil", size: "small", key: "reword", onclick: reword }),
      button(t("replace"), { icon: "repeat", size: "small", key: "replace", onclick: replace }),
    ),
  );
}

/** @param {Club} club */
export function leaveRow(club) {
  const { code, name, members } = club;
  async function onclick() {
    const text = members.length === 1 ? t("leaveLast") : `${t("leaveText")} ${amHost(club) ? t("leaveHost") : ""}`;
    if (!(await confirmDialog({ title: t("leaveTitle", { name }), text, yes: t("leave") }))) return;
    await post(`/${code}/leave`);
    navigate("clubs", { replace: true });
  }
  return h(
    "div",
    { class: "row spread" },
    button(t("leave"), { icon: "exit", kind: "quiet", size: "small", key: "leave", onclick }),
    members.length > 1 && reportButton({ players: [], club: code }),
  );
}
