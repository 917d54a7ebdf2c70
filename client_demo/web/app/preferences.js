// The visitor's choices. The look is set as attributes on <html>; `?lang=` and `?theme=` win for one visit.

import { SUIT_COUNTS } from "../../js/position.js";
import { pickLanguage, setLanguage } from "../i18n.js";
import { LANGUAGES, SOURCE_LANGUAGE } from "../languages/index.js";
import { site } from "./site.js";
import { recall, remember } from "./storage.js";

Object.assign(LANGUAGES, site.language_names);

/** The first of each is the default. */
export const CHOICES = {
  language: ["auto", ...Object.keys(LANGUAGES)],
  theme: ["auto", "light", "dark"],
  deck: ["two", "four"],
  back: ["red", "blue", "plum", "black"],
  felt: ["green", "blue", "wine", "slate"],
  hand: ["right", "left"],
  sound: ["on", "off"],
  finish: ["itself", "myself"],
  race: ["lively", "calm"],
  reactions: ["on", "off"],
  suits: SUIT_COUNTS,
  spectate: ["blind", "open"],
};

/** @typedef {keyof typeof CHOICES} Name */

const query = new URLSearchParams(location.search);
const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {Partial<Record<Name, unknown>>} */
const forced = { language: pickLanguage([query.get("lang")]), theme: query.get("theme")?.toLowerCase() };

/**
 * @template {Name} K
 * @param {K} name
 * @returns {(typeof CHOICES)[K][number]}
 */
export function preference(name) {
  /** @type {any[]} */
  const allowed = CHOICES[name];
  return [forced[name], recall(name), allowed[0]].find((value) => allowed.includes(value));
}

/**
 * @param {Name} name
 * @param {string | number} value
 */
export function setPreference(name, value) {
  delete forced[name];
  remember(name, value);
  applyPreferences();
}

/** For this visit, as the address can. A value that is no choice counts as none. @param {typeof forced} values */
export function forcePreferences(values) {
  Object.assign(forced, values, "language" in values && { language: pickLanguage([String(values.language)]) });
  return applyPreferences();
}

function applyPreferences() {
  const { dataset } = document.documentElement;
  const theme = preference("theme");
  dataset.theme = theme === "auto" ? (systemDark.matches ? "dark" : "light") : theme;
  for (const name of /** @type {const} */ (["deck", "back", "felt", "hand", "race"])) dataset[name] = preference(name);
  document.dispatchEvent(new Event("preferencechange"));
  return setLanguage(pickLanguage([preference("language"), ...navigator.languages, site.language]) ?? SOURCE_LANGUAGE);
}

/** Resolves once there are texts to draw with. */
export const preferencesApplied = applyPreferences();
systemDark.addEventListener("change", applyPreferences);
addEventListener("storage", applyPreferences);

/** The suit count that the address names, if any. @param {URLSearchParams} query */
export function namedSuits(query) {
  return SUIT_COUNTS.find((suits) => suits === Number(query.get("suits")));
}

/** That, or else the visitor's usual one. @param {URLSearchParams} query */
export function chosenSuits(query) {
  return namedSuits(query) ?? preference("suits");
}
