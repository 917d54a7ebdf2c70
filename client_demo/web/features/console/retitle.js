import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { field } from "../../ui/controls.js";
import { deedButton, wordsOf } from "./parts.js";

const t = translator("console");

/** @param {{code: string, title: string, note: string}} event */
export function retitleButton({ code, title, note }) {
  const more = () => {
    const [newTitle, newNote] = [h("input", { value: title, required: true }), h("input", { value: note })];
    return {
      fields: [field(t("retitle.newTitle"), newTitle), field(t("retitle.newNote"), newNote)],
      body: () => ({ title: newTitle.value, note: newNote.value }),
    };
  };
  return deedButton({ ...wordsOf("retitle", { title }), path: `events/${code}/title`, more, mild: true });
}
