// A club's name and pinned note, for starting one and for changing them.

import { errorText } from "../../app/errors.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, problemLine, submitting } from "../../ui/controls.js";

const t = translator("clubs");

const LONGEST_NAME = 60;
const LONGEST_NOTE = 300;

/**
 * @param {{name: string, note: string}} before
 * @param {string} label of the button
 * @param {(words: {name: string, note: string}) => Promise<unknown>} save
 */
export function wordsForm(before, label, save) {
  const typing = { autocomplete: "off", dir: "auto" };
  const example = { placeholder: t("example"), required: true };
  const name = h("input", { ...typing, ...example, value: before.name, maxlength: LONGEST_NAME });
  const note = h("textarea", { ...typing, value: before.note, maxlength: LONGEST_NOTE, rows: 2 });
  const problem = problemLine();
  const onsubmit = submitting(async () => {
    problem.textContent = "";
    await save({ name: name.value, note: note.value }).catch((error) => {
      problem.textContent = errorText(error);
      (error.details?.field === "note" ? note : name).focus();
    });
  });
  return h(
    "form",
    { class: "stack", onsubmit },
    field(t("name"), name),
    field(t("note"), note, t("noteHelp")),
    problem,
    button(label, { kind: "primary", submit: true }),
  );
}
