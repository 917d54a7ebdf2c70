// The two dialogs that any page can open: the player's name, and the preferences.

import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { LANGUAGES } from "../languages/index.js";
import { drawFan } from "../table/card.js";
import { button, field, problemLine, segmented, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { connection } from "./connection.js";
import { errorText } from "./errors.js";
import { contributed } from "./features.js";
import { installOffer } from "./install.js";
import { CHOICES, preference, setPreference } from "./preferences.js";
import { loadCss } from "./router.js";

const t = translator("app");
const guests = translator("guests");

const MOST_SIDE_BY_SIDE = 4;

const LONGEST_NAME = 32;

export function askName() {
  nameDialog(t("yourName"));
}

/**
 * Before joining a group, asks a player who still has a suggested name for the one that the others know.
 * @returns {Promise<boolean>} whether to go on
 */
export async function introduce() {
  const { name } = await connection.greeted();
  const has = (/** @type {string} */ list) =>
    guests(list)
      .split(",")
      .some((word) => name.includes(word.trim()));
  if (!has("moods") || !has("animals")) return true;
  const text = h("p", null, h("strong", null, t("elsewhere")), " ", t("elsewhereHelp"));
  return nameDialog(t("knownAs"), text);
}

/**
 * @param {string} title
 * @param {HTMLElement} [advice]
 * @returns {Promise<boolean>} whether a name was saved
 */
function nameDialog(title, advice) {
  let saved = false;
  const input = h("input", { value: connection.me?.name ?? "", autocomplete: "nickname", spellcheck: "false" });
  const problem = problemLine();
  /** @param {Event} event */
  const save = async (event) => {
    event.preventDefault();
    const name = input.value.trim();
    if (!name || [...name].length > LONGEST_NAME) {
      problem.textContent = t("nameLength", { n: LONGEST_NAME });
      return;
    }
    try {
      await connection.request({ type: "rename", name });
      saved = true;
      box.close();
    } catch (error) {
      problem.textContent = errorText(error);
    }
  };
  const links = contributed("account").map(({ href, label }) => h("a", { href }, label()));
  const box = dialog(
    title,
    h(
      "form",
      { class: "stack", onsubmit: save },
      field(t("name"), input, t("nameHelp")),
      problem,
      advice,
      h(
        "div",
        { class: "row spread" },
        h("div", { class: "row" }, links),
        button(t("save"), { kind: "primary", submit: true }),
      ),
    ),
  );
  input.focus();
  input.select();
  return new Promise((resolve) => box.signal.addEventListener("abort", () => resolve(saved)));
}

/**
 * The player's name in a sentence, with a way to change it.
 * @param {AbortSignal} signal
 */
export function playingAs(signal) {
  const element = h("p", { class: "playing-as" });
  const draw = () => {
    const change = h("button", { type: "button", "data-key": "name", onclick: askName }, t("change"));
    fill(element, connection.me && [t("playingAs"), " ", h("bdi", null, connection.me.name), " ", change]);
  };
  draw();
  connection.on("welcome", draw, signal);
  return element;
}

export function showPreferences() {
  const body = h("div", { class: "stack" });
  const box = dialog(t("preferences"), body);
  const draw = () => {
    box.setTitle(t("preferences"));
    fill(
      body,
      /** @type {const} */ (["language", "theme", "sound", "race", "reactions", "hand", "finish"]).map(picker),
      sample,
      /** @type {const} */ (["deck", "back", "felt"]).map(picker),
      installOffer(),
    );
  };
  const sample = h("div", { class: "felt card-sample", "aria-hidden": true });
  loadCss("table/table.css").then(
    () => fill(sample, drawFan([null, null, "AS", "KH", "QC", "JD"], { width: 52, shape: "row" })),
    () => {},
  );
  draw();
  document.addEventListener("languagechange", draw, { signal: box.signal });
}

/** @param {Exclude<keyof typeof CHOICES, "suits">} name */
function picker(name) {
  return (CHOICES[name].length > MOST_SIDE_BY_SIDE ? select : segmented)({
    label: t(name),
    key: name,
    value: preference(name),
    options: CHOICES[name].map((value) => ({ value, label: LANGUAGES[value] ?? t(value) })),
    onchange: (value) => setPreference(name, value),
  });
}
