// Buttons, panels and form controls. A `key` lets `fill` keep the focus on one across a redraw.

import { SUIT_COUNTS } from "../../js/position.js";
import { formatSuits } from "../app/format.js";
import { inElement } from "../app/framing.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { icon } from "./icons.js";
import { toastError } from "./toast.js";

/** @typedef {import("../dom.js").Child} Child */

const t = translator("app");

let ids = 0;

export function uniqueId() {
  return `ui-${++ids}`;
}

/**
 * A click handler that marks its element busy while `action` runs, ignores clicks meanwhile, and shows a failure.
 * @param {(event: Event) => unknown} action
 */
export function busyWhile(action) {
  return async (/** @type {Event} */ event) => {
    const element = /** @type {HTMLElement} */ (event.currentTarget);
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    try {
      await action(event);
    } catch (error) {
      toastError(error);
    } finally {
      element.ariaBusy = null;
    }
  };
}

/** As `busyWhile`, for a form's `onsubmit`. @param {() => unknown} action */
export function submitting(action) {
  const run = busyWhile(action);
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    return run(event);
  };
}

/**
 * A button, or with `href` a link that looks like one.
 * @param {string} label
 * @param {object} [options]
 * @param {"primary" | "quiet" | "danger"} [options.kind]
 * @param {"small" | "large"} [options.size]
 * @param {string} [options.icon]
 * @param {boolean} [options.iconOnly]
 * @param {string} [options.href]
 * @param {string | boolean} [options.download]
 * @param {(event: Event) => unknown} [options.onclick] may be async; see `busyWhile`
 * @param {boolean} [options.disabled]
 * @param {boolean} [options.submit]
 * @param {string} [options.key]
 * @returns {HTMLElement}
 */
export function button(label, options = {}) {
  const { kind, size, iconOnly, href, download, onclick, disabled, submit, key } = options;
  const props = {
    class: ["btn", kind && `btn-${kind}`, size && `btn-${size}`, iconOnly && "btn-icon"],
    "aria-label": iconOnly ? label : null,
    title: iconOnly ? label : null,
    "data-key": key,
    onclick: onclick && busyWhile(onclick),
  };
  const content = [options.icon && icon(options.icon), !iconOnly && h("span", null, label)];
  if (href !== undefined) return h("a", { ...props, href, download }, content);
  return h("button", { ...props, type: submit ? "submit" : "button", disabled }, content);
}

/**
 * An element has no front page. The strip under it has the way back to its first view.
 * @param {"primary" | "quiet"} [kind]
 */
export function homeButton(kind) {
  return Object.assign(button(t("home"), { href: "./", kind }), { hidden: inElement });
}

/**
 * A sheet of paper, with a heading unless `title` is empty.
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel stack" }, title && h("h2", null, title), ...children);
}

/**
 * A whole page that says one thing.
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function notice(title, text, ...actions) {
  const row = h("div", { class: "row" }, ...actions);
  return h("section", { class: "notice" }, h("h1", null, title), text && h("p", { class: "soft" }, text), row);
}

/** @param {string} text */
export function waiting(text) {
  return h("p", { class: "waiting", role: "status" }, h("span", { class: "spinner" }), text);
}

/** Where a form says what is wrong. */
export function problemLine() {
  return h("p", { class: "problem", role: "alert" });
}

/**
 * @param {string} text
 * @param {"good" | "bad" | "accent"} [tone]
 */
export function badge(text, tone) {
  return h("span", { class: ["badge", tone && `badge-${tone}`] }, text);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  control.id ||= uniqueId();
  const note = help && h("p", { class: "help", id: uniqueId() }, help);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

/**
 * @template T
 * @typedef {object} Choice
 * @property {string} label
 * @property {T} value
 * @property {{value: T, label: string}[]} options
 * @property {(value: T) => void} onchange
 * @property {string} [help]
 * @property {string} [key]
 */

/**
 * A few choices side by side; also serves as tabs.
 * @template T
 * @param {Choice<T> & {hideLabel?: boolean}} choice
 */
export function segmented({ label, value, options, onchange, help, key, hideLabel }) {
  const name = uniqueId();
  const choices = options.map((option) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name,
        checked: option.value === value,
        "data-key": key && `${key}-${option.value}`,
        onchange: () => onchange(option.value),
      }),
      h("span", null, option.label),
    ),
  );
  return h(
    "fieldset",
    { class: "field", "aria-describedby": help ? `${name}-help` : null },
    h("legend", { class: hideLabel && "sr-only" }, label),
    h("div", { class: "segmented" }, choices),
    help && h("p", { class: "help", id: `${name}-help` }, help),
  );
}

/**
 * One, two or four suits.
 * @param {Omit<Choice<number>, "options"> & {hideLabel?: boolean}} choice
 */
export function suitsPicker(choice) {
  const options = SUIT_COUNTS.map((value) => ({ value, label: formatSuits(value) }));
  return segmented({ key: "suits", ...choice, options });
}

/**
 * Many choices in a drop-down list.
 * @template T
 * @param {Choice<T>} choice
 */
export function select({ label, value, options, onchange, help, key }) {
  const list = h(
    "select",
    { "data-key": key },
    options.map((option) => h("option", { selected: option.value === value }, option.label)),
  );
  list.addEventListener("change", () => onchange(/** @type {{value: T}} */ (options[list.selectedIndex]).value));
  return field(label, list, help);
}

/** @param {Omit<Choice<boolean>, "options">} choice */
export function toggle({ label, value, onchange, help, key }) {
  const input = h("input", { type: "checkbox", role: "switch", class: "switch", checked: value, "data-key": key });
  input.addEventListener("change", () => onchange(input.checked));
  const element = field(label, input, help);
  element.classList.add("field-switch");
  return element;
}
