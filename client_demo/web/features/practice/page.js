// The page practice: a listed deal, a random one, or one that is named. `?seed=` or `?kpatience=` starts it at once.

import { SUIT_COUNTS } from "../../../js/position.js";
import { api } from "../../app/api.js";
import { errorText, Refusal } from "../../app/errors.js";
import { preference, setPreference } from "../../app/preferences.js";
import { prefetch } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { READERS } from "../../room/named-deal.js";
import {
  busyWhile,
  button,
  field,
  notice,
  panel,
  problemLine,
  segmented,
  submitting,
  suitsPicker,
  waiting,
} from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { cleared } from "./cleared.js";
import { startPractice } from "./start.js";

const t = translator("practice");

/** @typedef {import("../../app/router.js").Page} Page */
/** @typedef {{seed: string, grade: string, length: number}} Listed */
/** @typedef {(deal?: object) => Promise<unknown>} Start */

const GRADES = ["easy", "medium", "hard"];
const NAMINGS = ["seed", "kpatience"];
const LONGEST_SEED = 256;

/** @param {Page} page */
export async function show(page) {
  const { root, query, signal } = page;
  page.setTitle(t("title"));
  const naming = NAMINGS.find((name) => query.has(name));
  if (naming) return startLinked(page, naming);

  /** @type {Start} */
  const start = (deal) => startPractice(preference("suits"), deal, { signal });
  const listed = listedDeals(start, signal);
  const onchange = (/** @type {number} */ suits) => {
    setPreference("suits", suits);
    listed.load();
  };
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", null, t("title")),
      h("p", { class: "soft" }, t("lead")),
      h(
        "div",
        { class: "row spread practice-start" },
        suitsPicker({ label: t("suits"), hideLabel: true, value: preference("suits"), onchange }),
        button(t("random"), { kind: "primary", icon: "play", onclick: () => start() }),
      ),
      listed.element,
      namedDeal(start),
    ),
  );
  prefetch("r/-");
  await listed.load();
}

/** @param {string} naming @param {string} text */
function readDeal(naming, text) {
  return [...text].length <= LONGEST_SEED ? READERS[naming]?.(text) : undefined;
}

/** @param {Page} page @param {string} naming */
async function startLinked({ root, query, signal }, naming) {
  const deal = readDeal(naming, query.get(naming) ?? "");
  const suits = Number(query.get("suits") ?? 1);
  if (!deal || !SUIT_COUNTS.includes(suits)) {
    const why = t(deal ? "suitsBad" : `${naming}Bad`);
    return fill(root, notice(t("badLink"), why, button(t("another"), { href: "practice" })));
  }
  fill(root, waiting(t("dealing")));
  await startPractice(suits, deal, { replace: true, signal });
}

/** @param {Start} start @param {AbortSignal} signal */
function listedDeals(start, signal) {
  const grid = h("ul", { class: "deals" });
  const note = h("p", { class: "help", role: "status" });
  let grade = GRADES[0];
  /** @type {Listed[]} */
  let deals = [];

  function draw() {
    const won = cleared(preference("suits"));
    const shown = deals.filter((deal) => deal.grade === grade);
    const cell = (/** @type {Listed} */ { seed, length }) => {
      const [number, done] = [seed.replace(/^practice-/, ""), won.includes(seed)];
      const label = t(done ? "dealWon" : "deal", { number, n: length });
      const props = { type: "button", class: ["deal", done && "is-won"], title: label, "aria-label": label };
      return h(
        "li",
        null,
        h("button", { ...props, onclick: busyWhile(() => start({ seed })) }, number, done && icon("check")),
      );
    };
    fill(grid, shown.map(cell));
    fill(note, t("wonCount", { won: shown.filter(({ seed }) => won.includes(seed)).length, n: shown.length }));
  }

  async function load() {
    const suits = preference("suits");
    try {
      const answer = await api("practice", { query: { suits }, signal });
      if (suits !== preference("suits")) return;
      deals = answer.deals;
      draw();
    } catch (error) {
      fill(grid);
      fill(note, errorText(error));
    }
  }

  const options = GRADES.map((value) => ({ value, label: t(value) }));
  const onchange = (/** @type {string} */ next) => {
    grade = next;
    draw();
  };
  const grades = segmented({ label: t("grade"), hideLabel: true, value: grade, options, onchange });
  return { element: panel(t("listed"), grades, grid, note), load };
}

/** @param {Start} start */
function namedDeal(start) {
  let naming = NAMINGS[0];
  const input = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go" });
  const entry = h("div");
  const problem = problemLine();
  const choose = (/** @type {string} */ next) => {
    naming = next;
    input.inputMode = naming === "kpatience" ? "numeric" : "text";
    fill(entry, field(t(`${naming}Label`), input, t("namedHelp")));
    fill(problem);
  };
  const onsubmit = submitting(async () => {
    const deal = readDeal(naming, input.value.trim());
    if (!deal) return fill(problem, t(`${naming}Bad`));
    await start(deal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      fill(problem, errorText(error));
    });
  });
  choose(naming);
  const options = NAMINGS.map((value) => ({ value, label: t(value) }));
  return h(
    "details",
    { class: "panel more" },
    h("summary", null, t("named")),
    h(
      "form",
      { class: "stack", onsubmit },
      segmented({ label: t("named"), hideLabel: true, value: naming, options, onchange: choose }),
      entry,
      problem,
      h("div", { class: "row" }, button(t("playNamed"), { submit: true })),
    ),
  );
}
