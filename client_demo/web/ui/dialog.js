import { errorText } from "../app/errors.js";
import { h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { button, problemLine, submitting, uniqueId } from "./controls.js";
import { toast } from "./toast.js";

const t = translator("ui");

/**
 * Opens a modal dialog. Escape, a click outside, following a link in it and going back all close it.
 * @param {string} title
 * @param {...import("../dom.js").Child} children
 * @returns {{element: HTMLDialogElement, signal: AbortSignal, close(): void, setTitle(title: string): void}}
 */
export function dialog(title, ...children) {
  const open = new AbortController();
  const opener = document.activeElement;
  const heading = h("h2", { id: uniqueId() }, title);
  const cross = button(t("close"), { icon: "close", iconOnly: true, kind: "quiet", onclick: () => close() });
  const sheet = h(
    "div",
    { class: "dialog-sheet stack" },
    h("div", { class: "dialog-head" }, heading, cross),
    ...children,
  );
  const element = h("dialog", { class: "dialog", "aria-labelledby": heading.id }, sheet);
  const close = () => {
    element.close();
    document.body.append(...element.querySelectorAll(":scope > .toasts"));
    element.remove();
    if (!open.signal.aborted) refocus(opener);
    open.abort();
  };
  let pressedOutside = false;
  element.addEventListener("close", close);
  element.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = target === element;
  });
  element.addEventListener("click", ({ target }) => {
    if (target === element ? pressedOutside : target instanceof Element && target.closest("a[href]")) close();
  });
  // The table listens for keys on the document.
  element.addEventListener("keydown", (event) => event.stopPropagation());
  addEventListener("popstate", close, { signal: open.signal });
  document.body.append(element);
  element.showModal();
  return { element, close, signal: open.signal, setTitle: (text) => heading.replaceChildren(text) };
}

/** The browser gives the focus back to what opened a dialog, unless that has been drawn anew. @param {Element | null} opener */
function refocus(opener) {
  const key = opener instanceof HTMLElement && !opener.isConnected && opener.dataset.key;
  const successor = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Asks before something that cannot be taken back.
 * @param {{title: string, text: string, yes: string, kind?: "primary" | "danger", signal?: AbortSignal}} question
 *   `kind` is `primary` where yes begins something; aborting `signal` answers no
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, yes, kind = "danger", signal }) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      box.close();
    };
    const no = button(t("cancel"), { onclick: () => box.close() });
    const row = h("div", { class: "row end" }, no, button(yes, { kind, onclick: agree }));
    const box = dialog(title, h("p", null, text), row);
    box.signal.addEventListener("abort", () => resolve(false));
    signal?.addEventListener("abort", box.close, { signal: box.signal });
    no.focus();
  });
}

/**
 * A form in a dialog, which stays open and says why if it is refused.
 * @param {object} form
 * @param {string} form.title
 * @param {string} form.yes
 * @param {() => Promise<unknown>} form.save
 * @param {() => string} [form.fault] says what is wrong, before anything is sent
 * @param {(error: any) => string} [form.explain] words a refusal
 * @param {string} [form.done] is said once it has closed
 * @param {import("../dom.js").Child} [form.below]
 * @param {...import("../dom.js").Child} fields
 * @returns {HTMLElement} the line that says what is wrong
 */
export function formDialog({ title, yes, save, fault, explain = errorText, done, below }, ...fields) {
  const problem = problemLine();
  const saved = () => {
    box.close();
    if (done) toast(done);
  };
  const onsubmit = submitting(async () => {
    problem.textContent = fault?.() ?? "";
    if (!problem.textContent) await save().then(saved, (error) => setText(problem, explain(error)));
  });
  const row = h("div", { class: "row end" }, button(yes, { kind: "primary", submit: true }));
  const box = dialog(title, h("form", { class: "stack", onsubmit }, ...fields, problem, row), below);
  /** @type {HTMLElement} */ (box.element.querySelector("input, select")).focus();
  return problem;
}
