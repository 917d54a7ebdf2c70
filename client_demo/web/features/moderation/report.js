// The dialog in which a player reports a name or a result.

import { connection } from "../../app/connection.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { field, segmented, select } from "../../ui/controls.js";
import { formDialog } from "../../ui/dialog.js";
import { reportTitle } from "../../ui/report.js";

const t = translator("moderation");

const LONGEST_NOTE = 200;

/** @param {import("../../ui/report.js").Subject} subject */
export function askReport(subject) {
  const { players, round, room, event, club } = subject;
  let player = players.length === 1 ? players[0].player : "";
  let about = "name";
  const note = h("input", { maxlength: LONGEST_NOTE, autocomplete: "off" });
  const fault = () => (player || event || club ? "" : t("choose"));
  const save = () => {
    const body = { player, event, club, note: note.value, ...(about === "result" && { round, room }) };
    return connection.call("reports", { method: "POST", body });
  };
  const options = players.map(({ player, name }) => ({ value: player, label: name }));
  const problem = formDialog(
    { title: reportTitle(subject), yes: t("send"), fault, save, done: t("sent") },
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
  );
}
