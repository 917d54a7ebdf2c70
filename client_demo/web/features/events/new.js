// The page events/FORM: making a league, a tournament, or a challenge with settings of one's own.

import { errorText } from "../../app/errors.js";
import { panelsOn } from "../../app/features.js";
import { preference } from "../../app/preferences.js";
import { setAddress } from "../../app/router.js";
import { site } from "../../app/site.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, panel, problemLine, segmented, select, suitsPicker, toggle } from "../../ui/controls.js";
import { delayPicker, durations, LIMITS, undoPicker } from "../../ui/pickers.js";
import { createEvent, LONGEST_NOTE, LONGEST_TITLE } from "./data.js";
import { offeredStart, startFault, startField, startInstant } from "./start.js";
import { DAY, formatPeriod, formatWeekday } from "./words.js";

const t = translator("events");
const settings = translator("settings");

/** @typedef {import("./data.js").Form} Form */
/** @typedef {ReturnType<typeof blank>} Draft */
/** @typedef {(changes: Partial<Draft>) => void} Change */

/** @type {Form[]} */
const FORMS = ["challenge", "league", "tournament"];
const WEEK = [1, 2, 3, 4, 5, 6, 7];
const MOST_ROUNDS = 366;
const SPRINT = /** @type {const} */ ({ suits: 1, limit: 180, pause: 30 });
const LIMIT_FOR_A_SUIT = 900;
const OPEN_FOR = [3600, 6 * 3600, DAY, 3 * DAY, 7 * DAY];
const PAUSES = [15, 30, 60, 120, 300, 600, 1800, 3600];
/** Twelve cuts leave two of the most entrants that there can be, and the rest is room for ties. */
const UNTIL_TWO_ARE_LEFT = 20;

/** What the form holds. Texts are as typed, and a null `limit` follows the suits. @param {Form} form */
function blank(form) {
  return {
    title: "",
    suits: /** @type {number} */ (preference("suits")),
    undo: /** @type {import("../../../js/types.js").Rules["undo"]} */ ("free"),
    limit: /** @type {number | null} */ (null),
    rounds: { challenge: "1", league: "7", tournament: "5" }[form],
    best: "",
    when: offeredStart(form),
    period: DAY,
    pause: 60,
    delay: 30,
    cut: false,
    public: false,
    members: false,
    programs: false,
    note: "",
    weekdays: WEEK,
    .../** @type {{}} */ (form === "tournament" && SPRINT),
  };
}

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, query, signal, setTitle }) {
  const club = query.get("club") ?? undefined;
  let form = FORMS.find((it) => it === params.form?.toLowerCase()) ?? "league";
  const drafts = { challenge: blank("challenge"), league: blank("league"), tournament: blank("tournament") };
  const [main, rest] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const more = h("details", { class: "more" }, h("summary", null, settings("more")), rest);
  const problem = problemLine();
  const create = button(t("create"), { kind: "primary", size: "large", submit: true });

  /** @type {Change} */
  const change = (changes) => {
    Object.assign(drafts[form], changes);
    draw();
  };
  function draw() {
    const draft = drafts[form];
    fill(main, h("p", { class: "soft" }, t(`${form}Help`)), mainFields(form, draft, change));
    fill(rest, moreFields(form, draft, change, !club));
    setText(problem, "");
  }

  /** @param {Form} chosen */
  function choose(chosen) {
    drafts[chosen].title = drafts[form].title;
    form = chosen;
    setAddress(`events/${form}${location.search}`);
    draw();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (create.ariaBusy === "true") return;
    setText(problem, faultOf(drafts[form]));
    if (problem.textContent) return;
    create.ariaBusy = "true";
    const request = { ...requestFor(form, drafts[form]), club };
    await createEvent(form, request).catch((error) => setText(problem, errorText(error)));
    create.ariaBusy = null;
  }

  const options = FORMS.map((value) => ({ value, label: t(value) }));
  const tabs = segmented({ label: t("form"), hideLabel: true, value: form, options, onchange: choose });
  const sheet = panel("", h("form", { class: "stack", onsubmit }, main, more, problem, create));
  // The browser cannot point at a wrong field that is folded away.
  rest.addEventListener("invalid", () => more.setAttribute("open", ""), { capture: true });
  draw();
  setTitle(t("newEvent"));
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", null, t("newEvent")),
      club && h("p", { class: "callout" }, t("forClub")),
      tabs,
      sheet,
      panelsOn("home", signal),
    ),
  );
}

/** @param {Draft} draft */
function faultOf({ when, best, rounds, period, weekdays }) {
  if (period === DAY && !weekdays.length) return t("noWeekdays");
  return startFault(when) || (Number(best) > Number(rounds) ? t("bestTooMany") : "");
}

/** @param {Form} form @param {Draft} draft */
function requestFor(
  form,
  { title, suits, undo, limit, rounds, best, when, period, pause, cut, delay, weekdays, ...who },
) {
  return {
    title: title.trim(),
    rules: { suits, undo, time_limit: limit ?? suits * LIMIT_FOR_A_SUIT },
    rounds: Number(rounds) || UNTIL_TWO_ARE_LEFT,
    best_of: best ? Number(best) : undefined,
    opens_at: startInstant(when),
    ...(form === "tournament" ? { start: "together", pause, cut, delay } : { period }),
    weekdays: period === DAY && weekdays.length < WEEK.length ? weekdays : undefined,
    ...who,
  };
}

/**
 * What is typed goes into the draft with no redraw, which would move the caret.
 * @param {Draft} draft
 * @param {"title" | "note" | "rounds" | "best" | "when"} key
 * @param {import("../../dom.js").Props} props
 */
function typed(draft, key, props) {
  const input = h("input", { ...props, value: draft[key], "data-key": key });
  input.addEventListener("input", () => Object.assign(draft, { [key]: input.value }));
  return input;
}

/** @param {Form} form @param {Draft} draft @param {Change} change */
function mainFields(form, draft, change) {
  const count = { type: "number", inputmode: "numeric", min: form === "league" ? 2 : 1, max: MOST_ROUNDS };
  const rounds = draft.cut
    ? field(t("mostRounds"), typed(draft, "rounds", { ...count, placeholder: t("noLimit") }))
    : field(t("rounds"), typed(draft, "rounds", { ...count, required: true }));
  const setCut = (/** @type {boolean} */ cut) => change({ cut, rounds: cut ? "" : blank(form).rounds, best: "" });
  const title = typed(draft, "title", {
    maxlength: LONGEST_TITLE,
    placeholder: t(`${form}Example`),
    autocomplete: "off",
  });
  const particular = {
    challenge: () =>
      select({
        label: t("openFor"),
        key: "period",
        value: draft.period,
        options: OPEN_FOR.map((value) => ({ value, label: formatPeriod(value) })),
        onchange: (period) => change({ period }),
      }),
    league: () => [
      segmented({
        label: t("newRound"),
        key: "period",
        value: draft.period,
        options: [
          { value: DAY, label: t("daily") },
          { value: 7 * DAY, label: t("weekly") },
        ],
        onchange: (period) => change({ period }),
      }),
      h("div", { class: "pair" }, rounds, bestField(draft)),
      h("p", { class: "help" }, t("bestHelp")),
    ],
    tournament: () => [
      whenField(draft),
      ...presets(draft, change),
      h("div", { class: "pair" }, rounds, pauseField(draft, change)),
      toggle({ label: t("cut"), key: "cut", value: draft.cut, help: t("cutRule"), onchange: setCut }),
    ],
  };
  const suits = suitsPicker({ label: settings("suits"), value: draft.suits, onchange: (n) => change({ suits: n }) });
  return [field(t("title"), title), particular[form](), form !== "tournament" && suits].flat();
}

/** @param {Draft} draft @param {Change} change */
function weekdaysField({ weekdays }, change) {
  const switches = WEEK.map((day) =>
    toggle({
      label: formatWeekday(day),
      key: `weekday-${day}`,
      value: weekdays.includes(day),
      onchange: (on) => change({ weekdays: on ? [...weekdays, day] : weekdays.filter((it) => it !== day) }),
    }),
  );
  return h("fieldset", { class: "field" }, h("legend", null, t("weekdays")), switches);
}

/** @param {Draft} draft */
function bestField(draft) {
  return field(
    t("best"),
    typed(draft, "best", { type: "number", inputmode: "numeric", min: 1, placeholder: t("all") }),
  );
}

/** @param {Draft} draft */
const whenField = (draft) => startField(typed(draft, "when", { type: "datetime-local" }));

/** @param {Draft} draft @param {Change} change */
function pauseField({ pause }, change) {
  const options = durations(PAUSES, pause);
  return select({ label: t("pause"), key: "pause", value: pause, options, onchange: (it) => change({ pause: it }) });
}

/** @param {Draft} draft @param {Change} change */
function presets({ suits, limit }, change) {
  const sprint = limit === SPRINT.limit && suits === SPRINT.suits;
  return [
    segmented({
      label: t("pace"),
      key: "pace",
      value: sprint,
      options: [
        { value: true, label: t("sprint") },
        { value: false, label: t("wholeGames") },
      ],
      help: t(sprint ? "sprintHelp" : "wholeGamesHelp"),
      onchange: (on) => change(on ? SPRINT : { limit: null, pause: 60 }),
    }),
    !sprint && suitsPicker({ label: settings("suits"), value: suits, onchange: (n) => change({ suits: n }) }),
  ];
}

/** @param {Form} form @param {Draft} draft @param {Change} change @param {boolean} mayList */
function moreFields(form, draft, change, mayList) {
  const limit = draft.limit ?? draft.suits * LIMIT_FOR_A_SUIT;
  /** @param {"public" | "members" | "programs"} key */
  const flag = (key) =>
    toggle({ label: t(key), key, value: draft[key], help: t(`${key}Help`), onchange: (on) => change({ [key]: on }) });
  return [
    field(t("note"), typed(draft, "note", { maxlength: LONGEST_NOTE, autocomplete: "off" })),
    form === "league" && draft.period === DAY && weekdaysField(draft, change),
    form === "tournament" ? !draft.cut && bestField(draft) : whenField(draft),
    select({
      label: settings("limit"),
      key: "limit",
      value: limit,
      options: durations(LIMITS, limit),
      onchange: (seconds) => change({ limit: seconds }),
    }),
    undoPicker(draft.undo, (undo) => change({ undo })),
    form === "tournament" && delayPicker(t("delay"), draft.delay, (delay) => change({ delay })),
    mayList && flag("public"),
    flag("programs"),
    (site.jwt || site.oidc) && flag("members"),
  ];
}
