/** The buttons beside the table, and the two dialogs that they open. */

import { h, svg } from "../dom.js";
import { t } from "./strings.js";

const ICONS = {
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9.5 21h5M9 17.5c0-3-3.2-4-3.2-8.3a6.2 6.2 0 0 1 12.4 0c0 4.3-3.2 5.3-3.2 8.3Z",
  restart: "M5 5v14M19 5.5v13L9 12Z",
  keys: "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2ZM6.5 10h.01M10.2 10h.01M13.8 10h.01M17.5 10h.01M8 14.2h8",
};
const SHORTCUTS = { undo: "Control+Z", hint: "H", restart: null, keys: "?" };

/** @typedef {keyof typeof ICONS} Name */

export class Controls {
  element = h("div", { class: "game-controls", role: "group" });
  /** @type {Map<Name, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #host;

  /**
   * @param {HTMLElement} host Where dialogs go.
   * @param {import("./rules.js").Rules} rules Buttons that these rules never allow are left out.
   * @param {Record<"undo" | "hint" | "restart", () => void>} actions
   */
  constructor(host, { undo = "free" }, actions) {
    this.#host = host;
    if (undo !== "off") this.#add("undo", actions.undo);
    this.#add("hint", actions.hint);
    if (undo === "free") this.#add("restart", () => this.#confirm(actions.restart));
    this.#add("keys", () => this.showKeys());
    this.translate();
  }

  translate() {
    this.element.setAttribute("aria-label", t("controls"));
    for (const [name, button] of this.#buttons) {
      const shortcut = SHORTCUTS[name]?.replace("Control", "Ctrl");
      button.title = shortcut ? `${t(name)} (${shortcut})` : t(name);
      button.setAttribute("aria-label", t(name));
      button.querySelector("span")?.replaceChildren(t(name));
    }
  }

  /** A button that cannot be used keeps its focus, so that undoing to the start does not lose it. @param {Partial<Record<Name, boolean>>} usable */
  enable(usable) {
    for (const [name, button] of this.#buttons) button.setAttribute("aria-disabled", String(usable[name] === false));
  }

  showKeys() {
    /** @type {[string[], string][]} */
    const rows = [
      [["1", "…", "9", "0"], "keyColumns"],
      [["3", "3"], "keyTwice"],
      [["↑", "↓"], "keyCount"],
      [["←", "→"], "keyWalk"],
      [["Esc"], "keyCancel"],
      [["D", t("space")], "keyDeal"],
      [["Ctrl+Z", "U"], "undo"],
      [["H"], "keyHint"],
      [["R"], "keyRead"],
      [["?"], "keyList"],
    ];
    const list = rows.map(([keys, text]) => [
      h("dt", null, keys.map((key) => (key === "…" ? key : h("kbd", null, key)))),
      h("dd", null, t(text)),
    ]);
    this.#open(t("keysTitle"), [h("p", null, t("gestures")), h("dl", { class: "game-keys" }, list)], t("close"));
  }

  close() {
    this.#dialog?.close();
  }

  /** @param {() => void} restart */
  #confirm(restart) {
    const onclick = () => {
      this.close();
      restart();
    };
    const yes = h("button", { type: "button", class: "game-yes", onclick }, t("restart"));
    this.#open(t("restartTitle"), [h("p", null, t("restartText"))], t("restartNo"), yes);
  }

  /** @param {string} title @param {Node[]} content @param {string} dismiss @param {Node} [accept] */
  #open(title, content, dismiss, accept) {
    this.close();
    const no = h("button", { type: "button", onclick: () => dialog.close() }, dismiss);
    const body = h("div", null, h("h2", null, title), content, h("footer", null, no, accept));
    const dialog = h("dialog", { class: "game-dialog", "aria-label": title, tabindex: 0 }, body);
    dialog.addEventListener("close", () => dialog.remove());
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
    this.#dialog = dialog;
    this.#host.append(dialog);
    dialog.showModal();
    no.focus({ preventScroll: true });
    dialog.scrollTop = 0;
  }

  /** @param {Name} name @param {() => void} action */
  #add(name, action) {
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
    const button = h(
      "button",
      {
        type: "button",
        class: `game-control game-control-${name}`,
        "aria-keyshortcuts": SHORTCUTS[name],
        onclick: () => button.getAttribute("aria-disabled") !== "true" && action(),
        // A click leaves the focus where it was, so that Space still deals afterwards.
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      },
      icon,
      h("span"),
    );
    this.#buttons.set(name, button);
    this.element.append(button);
  }
}
