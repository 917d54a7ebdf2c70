import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { field } from "../../ui/controls.js";
import { deedButton, wordsOf } from "./parts.js";

const t = translator("console");

/** @param {{code: string, title: string, note: string}} event */
export function retitleButton({ code, title, note }) {
  const more = () => wordsFields("title", t("retitle.newTitle"), title, note);
  return deedButton({ ...wordsOf("retitle", { title }), path: `events/${code}/title`, more, mild: true });
}

/**
 * What a host has written, for the operator to change.
 * @param {"title" | "name"} key
 * @param {string} label
 * @param {string} value
 * @param {string} note
 */
export function wordsFields(key, label, value, note) {
  const [first, second] = [h("input", { value, required: true }), h("input", { value: note })];
  return {
    fields: [field(label, first), field(t("retitle.newNote"), second)],
    body: () => ({ [key]: first.value, note: second.value }),
  };
}
