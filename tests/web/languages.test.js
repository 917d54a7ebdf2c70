import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { pickLanguage } from "../../client_demo/web/i18n.js";
import { LANGUAGES, SOURCE_LANGUAGE } from "../../client_demo/web/languages/index.js";

const WEB = new URL("../../client_demo/web/", import.meta.url);
const PLURAL = /_(zero|one|two|few|many|other)$/;

const read = (path) => readFileSync(new URL(path, WEB), "utf8");
const flatten = (texts, prefix = "") =>
  Object.entries(texts).flatMap(([key, text]) =>
    typeof text === "string" ? [[prefix + key, text]] : flatten(text, `${prefix}${key}.`),
  );
const catalogue = (code) =>
  ["", "features/console/"].flatMap((folder) => flatten(JSON.parse(read(`${folder}languages/${code}.json`))));

/** Each text's placeholders, with its plural forms taken together. */
function placeholders(code) {
  const found = {};
  for (const [path, text] of catalogue(code)) {
    const key = path.replace(PLURAL, "");
    if (text) found[key] = new Set([...(found[key] ?? []), ...(text.match(/\{+\w+\}+/g) ?? [])]);
  }
  return found;
}

const english = placeholders(SOURCE_LANGUAGE);

for (const code of Object.keys(LANGUAGES)) {
  test(`${code} has every text, with the placeholders of English and each of its own plural forms`, () => {
    assert.deepEqual(placeholders(code), english);
    const paths = catalogue(code).map(([path]) => path);
    const forms = new Intl.PluralRules(code).resolvedOptions().pluralCategories;
    for (const [path] of catalogue(SOURCE_LANGUAGE).filter(([path]) => PLURAL.test(path))) {
      for (const form of forms) assert.ok(paths.includes(path.replace(PLURAL, `_${form}`)), `${path}: no ${form}`);
    }
  });
}

test("no text hides the plural forms of another with its name", () => {
  const paths = catalogue(SOURCE_LANGUAGE).map(([path]) => path);
  assert.deepEqual(
    paths.filter((path) => paths.includes(`${path}_other`)),
    [],
  );
});

test("every text is named by the code, by a key that it builds, or by a word that the server sends", () => {
  const sources = (folder, ending) =>
    readdirSync(new URL(folder, WEB), { recursive: true })
      .filter((name) => name.endsWith(ending))
      .map((name) => read(folder + name));
  const scripts = sources("./", ".js");
  const words = new Set([...scripts, ...sources("../../server/", ".py")].join().match(/[\w-]+/g));
  const isUsed = (path) => {
    const [section, ...steps] = path.split(".");
    if (steps.every((step) => words.has(step))) return true;
    // A key such as `undo_${rule}` fits whatever has a known word in each gap.
    const own = scripts.filter((source) => source.includes(`translator("${section}")`)).join();
    return (own.match(/`[\w.]*(\$\{[^}`]+\}[\w.]*)+`/g) ?? []).some((template) => {
      const fixed = template.slice(1, -1).split(/\$\{[^}]+\}/);
      const gaps = steps.join(".").match(new RegExp(`^${fixed.join("([a-z]+|.+)")}$`));
      return gaps?.slice(1).every((gap) => words.has(gap));
    });
  };
  assert.deepEqual(
    Object.keys(english).filter((path) => !isUsed(path)),
    [],
  );
});

test("every key that the code spells out is in the catalogue", () => {
  const used = [];
  for (const path of readdirSync(WEB, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    const source = read(path);
    const section = source.match(/const t = translator\("(\w+)"\)/)?.[1];
    // The first argument of each call, and in it each string that is all of it or a branch of `? :`.
    for (const [, argument] of source.matchAll(/\bt\(([^,()]*)/g)) {
      for (const [, key] of argument.matchAll(/(?:^|[?:])\s*"([\w.]+)"/g)) used.push([path, `${section}.${key}`]);
    }
  }
  assert.ok(used.length > 400);
  assert.deepEqual(
    used.filter(([, key]) => !(key in english)),
    [],
  );
});

test("a browser gets the language that is written in its own script", () => {
  Object.assign(LANGUAGES, { "zh-Hans": "", "zh-Hant": "", sr: "", "sr-Latn": "" });
  const picked = ["zh-TW", "zh-HK", "zh", "zh-SG", "sr-ME", "sr-RS", "no such"].map((tag) => pickLanguage([tag]));
  for (const code of ["zh-Hans", "zh-Hant", "sr", "sr-Latn"]) delete LANGUAGES[code];
  assert.deepEqual(picked, ["zh-Hant", "zh-Hant", "zh-Hans", "zh-Hans", "sr-Latn", "sr", undefined]);
});
