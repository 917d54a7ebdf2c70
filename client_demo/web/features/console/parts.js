// What the console's screens share.

import { errorText } from "../../app/errors.js";
import { showAnew } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, problemLine, submitting } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { admin } from "./session.js";

/** @typedef {import("../../dom.js").Child} Child */

const t = translator("console");

const LONGEST_REASON = 500;

/**
 * Draws a screen under its heading.
 * @param {import("../../app/router.js").Page} page
 * @param {string} title
 * @param {...Child} children
 */
export function screen({ root, setTitle }, title, ...children) {
  setTitle(title);
  root.append(h("div", { class: "page stack console" }, h("h1", null, h("bdi", null, title)), ...children));
}

/** @param {...Child[]} rows each a label and a value */
export function facts(...rows) {
  const lines = rows.map(([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value)));
  return h("dl", { class: "console-facts" }, lines);
}

/** @param {string} player @param {string} name */
export function playerLink(player, name) {
  return h("a", { href: `admin/players/${player}` }, h("bdi", null, name));
}

/**
 * The four texts of a deed, which the catalogue has under one key.
 * @param {string} key
 * @param {import("../../i18n.js").Params} [params]
 */
export function wordsOf(key, params) {
  const [label, title, text, done] = ["label", "title", "text", "done"].map((part) => t(`${key}.${part}`, params));
  return { label, title, text, done };
}

/**
 * @typedef {object} Deed
 * @property {string} label of the button
 * @property {string} title of the dialog, naming what it is done to
 * @property {string} text what will happen
 * @property {string} path under `api/admin/`; it is posted `{reason}` and what `more` adds
 * @property {string} done what is said afterwards
 * @property {() => {fields?: Child, body: () => object}} [more] to fill in; made anew each time, so Cancel keeps nothing
 * @property {(answer: any) => void} [afterwards] in place of showing the screen anew
 * @property {boolean} [mild] takes nothing from anyone
 */

/**
 * A button that asks first, with a reason for the log. After the deed, the screen is shown anew.
 * @param {Deed} deed
 */
export function deedButton(deed) {
  const element = button(deed.label, { size: "small", key: deed.path, onclick: () => ask(deed) });
  // Someone who steers by voice says what they see, so the name must hold the label.
  element.ariaLabel = deed.title.includes(deed.label) ? deed.title : `${deed.label}: ${deed.title}`;
  return element;
}

/** @param {Deed} deed */
function ask({ label, title, text, path, done, more, mild, afterwards = () => showAnew() }) {
  const { fields, body } = more?.() ?? {};
  const reason = h("input", { maxlength: LONGEST_REASON, autocomplete: "off" });
  const problem = problemLine();
  const onsubmit = submitting(async () => {
    let answer;
    try {
      answer = await admin(path, { method: "POST", body: { ...body?.(), reason: reason.value } });
    } catch (error) {
      problem.textContent = errorText(error);
      return;
    }
    box.close();
    toast(done);
    afterwards(answer);
    document.querySelector("main")?.focus({ preventScroll: true });
  });
  const buttons = [
    button(t("cancel"), { onclick: () => box.close() }),
    button(label, { kind: mild ? "primary" : "danger", submit: true }),
  ];
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("p", null, text),
    fields,
    field(t("reason"), reason, t("reasonHelp")),
    problem,
    h("div", { class: "row end" }, buttons),
  );
  const box = dialog(title, form);
  /** @type {HTMLElement} */ (form.querySelector("input, select")).focus();
}
