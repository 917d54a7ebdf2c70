// Translation. Each module keeps its own texts and makes its own `t`; the language is the `lang` of <html>.

/** @typedef {"en" | "nb" | "da"} Language */
/** @typedef {string | {one: string, other: string}} Text */
/** @typedef {Record<string, string | number>} Params */

/** @type {Record<Language, string>} */
export const LANGUAGES = { en: "English", nb: "Norsk", da: "Dansk" };

/** Every set of texts loaded so far, so that a test can check that each language has each key. */
export const catalogues = /** @type {Record<Language, Record<string, Text>>[]} */ ([]);

/**
 * The first of these language tags that we speak. Norwegian of any kind gets Bokmål.
 * @param {readonly (string | null | undefined)[]} tags
 * @returns {Language | undefined}
 */
export function pickLanguage(tags) {
  for (const tag of tags) {
    const base = tag?.trim().toLowerCase().split(/[-_]/)[0];
    if (base === "en" || base === "da") return base;
    if (base === "nb" || base === "no" || base === "nn") return "nb";
  }
  return undefined;
}

/** @returns {Language} */
export function language() {
  return pickLanguage([document.documentElement.lang]) ?? "en";
}

/**
 * Switches language, and fires `languagechange` on `document`.
 * @param {Language} next
 */
export function setLanguage(next) {
  if (document.documentElement.lang === next) return;
  document.documentElement.lang = next;
  document.dispatchEvent(new Event("languagechange"));
}

/**
 * Makes `t(key, params)`, which fills each `{name}` from `params`. A text may be `{one, other}`, chosen by `params.n`.
 * @template {Record<string, Text>} Texts
 * @param {{en: Texts, nb: Record<keyof Texts, Text>, da: Record<keyof Texts, Text>}} texts
 * @returns {(key: (keyof Texts & string) | (string & {}), params?: Params) => string}
 */
export function translator(texts) {
  catalogues.push(texts);
  return (key, params = {}) => {
    /** @type {Text} */
    const text = texts[language()][key] ?? texts.en[key] ?? key;
    const form = typeof text === "string" ? text : Number(params.n) === 1 ? text.one : text.other;
    return form.replace(/\{(\w+)\}/g, (whole, name) => String(params[name] ?? whole));
  };
}
