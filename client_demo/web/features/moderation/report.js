// The dialog in which a player reports a name or a result.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, problemLine, segmented, select, submitting } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { reportTitle } from "../../ui/report.js";
import { toast } from "../../ui/toast.js";

const t = translator("moderation");

const LONGEST_NOTE = 200;

/** @param {import("../../ui/report.js").Subject} subject */
export function askReport(subject) {
  const { players, round, room, event, club } = subject;
  let player = players.length === 1 ? players[0].player : "";
  let about = "name";
  const note = h("input", { maxlength: LONGEST_NOTE, autocomplete: "off" });
  const problem = problemLine();
  const onsubmit = submitting(async () => {
    problem.textContent = player || event || club ? "" : t("choose");
    if (problem.textContent) return;
    const body = { player, event, club, note: note.value, ...(about === "result" && { round, room }) };
    try {
      await api("reports", { method: "POST", body, token: (await connection.greeted()).token });
    } catch (error) {
      problem.textContent = errorText(error);
      return;
    }
    box.close();
    toast(t("sent"));
  });
  const options = players.map(({ player, name }) => ({ value: player, label: name }));
  const form = h(
    "form",
    { class: "stack", onsubmit },
    !(event || club) &&
      select({
        label: t("player"),
        value: player,
        options: player ? options : [{ value: "", label: t("choose") }, ...options],
        onchange(value) {
          player = value;
          problem.textContent = "";
        },
      }),
    (round || room) &&
      segmented({
        label: t("about"),
        value: about,
        options: [
          { value: "name", label: t("name") },
          { value: "result", label: t("result") },
        ],
        onchange: (value) => (about = value),
      }),
    field(t("note"), note, t("noteHelp")),
    problem,
    h("div", { class: "row end" }, button(t("send"), { kind: "primary", submit: true })),
  );
  const box = dialog(reportTitle(subject), form);
  (form.querySelector("select") ?? note).focus();
}
