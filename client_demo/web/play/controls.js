/** The buttons beside the table, and the two dialogs that they open. */

import { isSoundOn, toggleSound } from "../app/sound.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { confirmDialog, dialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";

const t = translator("play");

const ICONS = {
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "M15.5 4.5 20 9l-4.5 4.5M20 9H10a5.5 5.5 0 0 0 0 11h4",
  hint: "M9.5 21h5M9 17.5c0-3-3.2-4-3.2-8.3a6.2 6.2 0 0 1 12.4 0c0 4.3-3.2 5.3-3.2 8.3Z",
  restart: "M4.5 12a7.5 7.5 0 1 0 2.6-5.7L4.5 9M4.5 4v5h5M12 12h.01",
  sound: "M3.5 9.5v5h3.5l5 4v-13l-5 4ZM15.5 9a4.5 4.5 0 0 1 0 6M18.3 6.3a8.3 8.3 0 0 1 0 11.4",
  keys: "M4.5 6h15a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-15a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2ZM6.5 10h.01M10.2 10h.01M13.8 10h.01M17.5 10h.01M8 14.2h8",
};
const MUTED = "M3.5 9.5v5h3.5l5 4v-13l-5 4ZM16 9.5l5 5M21 9.5l-5 5";
const SHORTCUTS = { undo: "Control+Z", redo: "Control+Y", hint: "H", restart: null, sound: "M", keys: "?" };

/** @typedef {keyof typeof ICONS} Name */

export class Controls {
  element = h("div", { class: "game-controls", role: "group" });
  /** @type {Map<Name, HTMLButtonElement>} */
  #buttons = new Map();
  #dialogs = new AbortController();

  /**
   * @param {import("../../js/rules.js").Rules} rules Buttons that these rules never allow are left out.
   * @param {Record<"undo" | "redo" | "hint" | "restart", () => void>} actions
   */
  constructor({ undo = "free" }, actions) {
    if (undo !== "off") {
      this.#add("undo", actions.undo);
      this.#add("redo", actions.redo);
    }
    this.#add("hint", actions.hint);
    if (undo === "free") this.#add("restart", () => this.#confirm(actions.restart));
    this.#add("sound", toggleSound);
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
    const sound = this.#buttons.get("sound");
    sound?.setAttribute("aria-pressed", String(isSoundOn()));
    sound?.firstChild?.replaceWith(icon(isSoundOn() ? ICONS.sound : MUTED));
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
      [["Ctrl+Y", "Ctrl+Shift+Z"], "redo"],
      [["M"], "keySound"],
      [["H"], "keyHint"],
      [["R"], "keyRead"],
      [["?"], "keyList"],
    ];
    const list = rows.map(([keys, text]) => [
      h(
        "dt",
        null,
        keys.map((key) => (key === "…" ? key : h("kbd", null, key))),
      ),
      h("dd", null, t(text)),
    ]);
    const box = dialog(t("keysTitle"), h("p", { class: "soft" }, t("gestures")), h("dl", { class: "game-keys" }, list));
    this.#dialogs.signal.addEventListener("abort", box.close, { signal: box.signal });
  }

  /** Closes whatever dialog these buttons opened. */
  close() {
    this.#dialogs.abort();
    this.#dialogs = new AbortController();
  }

  /** @param {() => void} restart */
  async #confirm(restart) {
    const question = { title: t("restartTitle"), text: t("restartText"), yes: t("restart") };
    if (await confirmDialog({ ...question, signal: this.#dialogs.signal })) restart();
  }

  /** @param {Name} name @param {() => void} action */
  #add(name, action) {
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
      icon(ICONS[name]),
      h("span"),
    );
    this.#buttons.set(name, button);
    this.element.append(button);
  }
}
