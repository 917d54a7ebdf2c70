import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { field } from "../../ui/controls.js";
import { deedButton, wordsOf } from "./parts.js";

const t = translator("console");

/** @param {{code: string, title: string, note: string}} event */
export function retitleButton({ code, title, note }) {
  const [newTitle, newNote] = [h("input", { value: title, required: true }), h("input", { value: note })];
  return deedButton({
    ...wordsOf("retitle", { title }),
    path: `events/${code}/title`,
    fields: [field(t("retitle.newTitle"), newTitle), field(t("retitle.newNote"), newNote)],
    body: () => ({ title: newTitle.value, note: newNote.value }),
    mild: true,
  });
}
