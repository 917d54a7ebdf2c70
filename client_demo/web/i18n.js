// Translation. The texts are in languages/CODE.json, and the language is the `lang` of <html>.

import { FULL_HEADWAY, RUNS } from "../js/position.js";
import { LANGUAGES, SOURCE_LANGUAGE, STAND_INS } from "./languages/index.js";

/** @typedef {Record<string, string | number>} Params */

/** @type {Params} what any text may use without being given it */
const CONSTANTS = { RUNS, FULL_HEADWAY };

/** @type {Map<string, {texts: any, plurals: Intl.PluralRules}>} */
const catalogues = new Map();
/** @type {Map<string, any>} sections that only one entry page needs, by language */
const added = new Map();
let wanted = SOURCE_LANGUAGE;

/**
 * The first of these language tags that we speak.
 * @param {readonly (string | null | undefined)[]} tags
 */
export function pickLanguage(tags) {
  return tags.map((tag) => nearest((tag ?? "").trim().toLowerCase().split(/[-_]/))).find(Boolean);
}

/**
 * For pt-PT that is pt-PT, else pt, else pt-BR. One in the same script goes first, so zh-TW gets zh-Hant.
 * @param {string[]} parts of a tag
 */
function nearest(parts) {
  const names = [...parts.map((_, cut) => parts.slice(0, parts.length - cut).join("-")), STAND_INS[parts[0]]];
  const codes = Object.keys(LANGUAGES);
  const same = names.flatMap((name) => codes.filter((code) => code.toLowerCase() === name));
  const kin = [...same, ...codes.filter((code) => code.startsWith(`${parts[0]}-`))];
  return kin.find((code) => scriptOf(code) === scriptOf(parts.join("-"))) ?? kin[0];
}

/** @param {string} tag which may come from an address, and be anything */
function scriptOf(tag) {
  try {
    return new Intl.Locale(tag).maximize().script;
  } catch {
    return undefined;
  }
}

export function language() {
  return document.documentElement.lang;
}

/**
 * Fetches a language, switches to it, and fires `languagechange` on `document`. If the fetch fails, nothing changes.
 * @param {string} code
 */
export async function setLanguage(code) {
  wanted = code;
  const chosen = code === SOURCE_LANGUAGE || load(code).catch(console.warn);
  await Promise.all([load(SOURCE_LANGUAGE), chosen]);
  if (code !== wanted || code === language() || !catalogues.has(code)) return;
  document.documentElement.lang = code;
  document.documentElement.dir = catalogues.get(code)?.texts.language?.direction ?? "ltr";
  document.dispatchEvent(new Event("languagechange"));
}

/** @param {string} code */
async function load(code) {
  if (catalogues.has(code)) return;
  const response = await fetch(new URL(`languages/${code}.json`, import.meta.url));
  catalogues.set(code, { texts: await response.json(), plurals: new Intl.PluralRules(code) });
}

/**
 * Gives a language sections beyond those of its catalogue.
 * @param {string} code
 * @param {object} sections
 */
export function addTexts(code, sections) {
  added.set(code, sections);
}

/**
 * @param {string} path such as `daily.title`
 * @param {number} n chooses among plural forms
 * @returns {string | undefined}
 */
function lookUp(path, n) {
  for (const code of [language(), SOURCE_LANGUAGE]) {
    const catalogue = catalogues.get(code);
    const texts = added.get(code)?.[path.split(".")[0]] ? added.get(code) : catalogue?.texts;
    for (const suffix of ["", `_${catalogue?.plurals.select(n)}`, "_other", "_many"]) {
      const text = `${path}${suffix}`.split(".").reduce((within, step) => within?.[step], texts);
      if (text && typeof text === "string") return text;
    }
  }
  return undefined;
}

/**
 * Makes `t(key, params)` for one section of the catalogues. It fills each `{{name}}` from `params`, and `params.n`
 * chooses among `key_one`, `key_other` and so on; for a fraction, `params.count` does. `t.has(key)` says whether there is
 * such a text.
 * @param {string} section
 */
export function translator(section) {
  /** @param {string} key @param {Params} [params] */
  const t = (key, params = {}) => {
    // A count may come already formatted, and 1.000 is not one.
    const n = Number(params.count ?? (typeof params.n === "string" ? params.n.replace(/\D/g, "") : params.n));
    const text = lookUp(`${section}.${key}`, n) ?? key;
    return text.replace(/\{\{(\w+)\}\}/g, (whole, name) => apart(String(params[name] ?? CONSTANTS[name] ?? whole)));
  };
  t.has = (/** @type {string} */ key) => lookUp(`${section}.${key}`, 0) !== undefined;
  return t;
}

/**
 * Keeps a right-to-left name from drawing the numbers beside it into its own direction.
 * @param {string} value
 */
function apart(value) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(value) ? `\u2068${value}\u2069` : value;
}
