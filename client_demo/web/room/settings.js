// A room's settings: a form for the host, and plain sentences for everyone else.

import { formatDuration, formatSuits } from "../app/format.js";
import { setPreference } from "../app/preferences.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { button, panel, select, suitsPicker, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { delayPicker, durations, LIMITS, undoPicker } from "../ui/pickers.js";
import { toast, toastError } from "../ui/toast.js";
import { configure } from "./configure.js";
import { askDeal } from "./named-deal.js";

const t = translator("settings");

/** @typedef {import("../../js/types.js").Room} Room */
/** @typedef {(changes: object) => void} Change */

export const MOST_SEATS = 32;
const GRACES = [null, 1, 30, 60, 120, 300, 600];
const COUNTDOWNS = [0, 3, 5, 10, 30, 60, 120, 300, 600];

/** @param {import("../app/features.js").RoomView} view */
export function settingsPanel(view) {
  const body = h("div", { class: "stack" });
  const rest = h("div", { class: "stack" });
  const more = h("details", { class: "more" }, h("summary", { "data-key": "more" }, t("more")), rest);
  const element = panel(t("settings"), body, more);
  let drawn = "";

  /** @type {Change} */
  const change = (changes) => {
    configure({ ...changes }).catch((error) => {
      toastError(error);
      draw();
    });
  };
  const draw = () => {
    const hosting = view.room.host === view.me;
    more.hidden = !hosting;
    fill(body, hosting ? mainSettings(view.room, change) : rulesInWords(view.room));
    fill(rest, hosting && moreSettings(view.room, view.seat !== undefined, change));
  };
  // Arrivals also change the room, and must not close a list that the host has open.
  const follow = () => {
    const { rules, seats, spectate, delay, named, caster, host } = view.room;
    const terms = JSON.stringify([rules, seats, spectate, delay, view.room.public, named, caster]);
    const state = [terms, host, !view.seat].join("\n");
    if (drawn && !drawn.startsWith(terms) && host !== view.me) toast(t("changed"));
    if (state !== drawn) draw();
    drawn = state;
  };
  follow();
  view.onRoom(follow);
  return element;
}

/** @param {Room} room */
export function rulesInWords(room) {
  const { rules } = room;
  const lines = [
    ["cards", formatSuits(rules.suits), t(`suits${rules.suits}`)],
    ["repeat", t("undo"), t(`undo_${rules.undo}_help`)],
    rules.relaxed && ["check", t("relaxed"), t("relaxedHelp")],
    rules.face_up && ["check", t("face_up"), t("face_upHelp")],
    ["clock", formatDuration(rules.time_limit), `${t("limitHelp")} ${room.seats > 1 ? graceText(rules.grace) : ""}`],
    ["lock", t("deal"), dealText(room)],
    room.seats > 1 && ["eye", t("spectate"), `${spectateText(room)} ${room.public ? t("publicHelp") : ""}`],
  ];
  return h(
    "ul",
    { class: "terms" },
    lines.map(
      (line) =>
        line &&
        h(
          "li",
          null,
          icon(line[0] ?? ""),
          h("p", null, h("strong", null, line[1]), h("span", { class: "help" }, line[2])),
        ),
    ),
  );
}

/** @param {number | null} grace */
function graceText(grace) {
  return grace === null ? t("graceNoneHelp") : t("graceHelp", { time: formatDuration(grace) });
}

/** @param {Room} room */
function dealText({ named }) {
  return named ? `${t(`named_${named}`)} ${t("namedHelp")}` : t("secretHelp");
}

/** @param {Room} room */
function spectateText({ spectate, delay, caster }) {
  const open = delay ? t("openLateHelp", { time: formatDuration(delay) }) : t("openHelp");
  const blind = delay ? `${t("blindHelp")} ${t("blindLateHelp", { time: formatDuration(delay) })}` : t("blindHelp");
  return `${spectate === "blind" ? blind : open}${caster ? ` ${t("casterHelp")}` : ""}`;
}

/**
 * @param {Room} room
 * @param {Change} change
 */
function mainSettings(room, change) {
  const { rules, seats, players, named } = room;
  const setSuits = (/** @type {number} */ suits) => {
    setPreference("suits", suits);
    // A layout's cards decide its suits, so choosing suits gives it up.
    change({ rules: { suits }, ...(named === "layout" && { deal: null }) });
  };
  const setSpectate = (/** @type {boolean} */ open) => {
    const spectate = open ? "open" : "blind";
    setPreference("spectate", spectate);
    change({ spectate });
  };
  const counts = Array.from({ length: MOST_SEATS }, (_, index) => index + 1).filter((n) => n >= players.length);
  return [
    suitsPicker({ label: t("suits"), value: rules.suits, help: t(`suits${rules.suits}`), onchange: setSuits }),
    undoPicker(rules.undo, (undo) => change({ rules: { undo } })),
    h(
      "div",
      { class: "pair" },
      select({
        label: t("seats"),
        key: "seats",
        value: seats,
        options: counts.map((n) => ({ value: n, label: t("racers", { n }) })),
        onchange: (n) => change({ seats: n }),
      }),
      select({
        label: t("limit"),
        key: "limit",
        value: rules.time_limit,
        options: durations(LIMITS, rules.time_limit),
        onchange: (time_limit) => change({ rules: { time_limit } }),
      }),
    ),
    select({
      label: t("grace"),
      key: "grace",
      value: rules.grace,
      options: durations(GRACES, rules.grace, t("graceNone")),
      help: graceText(rules.grace),
      onchange: (grace) => change({ rules: { grace } }),
    }),
    toggle({
      label: t("showCards"),
      key: "spectate",
      value: room.spectate === "open",
      help: spectateText(room),
      onchange: setSpectate,
    }),
  ];
}

/**
 * @param {Room} room
 * @param {boolean} seated
 * @param {Change} change
 */
function moreSettings(room, seated, change) {
  const { rules } = room;
  /** @type {(key: string, value: boolean, changes: (on: boolean) => object) => HTMLElement} */
  const flag = (key, value, changes) =>
    toggle({ label: t(key), key, value, help: t(`${key}Help`), onchange: (on) => change(changes(on)) });
  const secret = () => change({ deal: null });
  return [
    flag("relaxed", rules.relaxed, (relaxed) => ({ rules: { relaxed } })),
    flag("face_up", rules.face_up, (face_up) => ({ rules: { face_up } })),
    flag("public", room.public, (on) => ({ public: on })),
    // A racer who stands in for such a host cannot take their place.
    !(seated && room.caster) && flag("unseated", !seated, (on) => ({ seated: !on })),
    h(
      "div",
      { class: "pair" },
      select({
        label: t("countdown"),
        key: "countdown",
        value: rules.countdown,
        options: durations(COUNTDOWNS, rules.countdown, t("none")),
        onchange: (countdown) => change({ rules: { countdown } }),
      }),
      delayPicker(t("delay"), room.delay, (delay) => change({ delay })),
    ),
    h(
      "div",
      { class: "stack tight" },
      h("strong", null, t("deal")),
      h("p", { class: "help" }, dealText(room)),
      h(
        "div",
        { class: "row" },
        button(t("nameDeal"), { size: "small", key: "deal", onclick: askDeal }),
        room.named && button(t("useSecret"), { size: "small", key: "deal", onclick: secret }),
      ),
    ),
  ];
}
