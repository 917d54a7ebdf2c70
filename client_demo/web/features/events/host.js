// The host's controls. Whatever cannot be undone is asked about first.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDuration } from "../../app/format.js";
import { inElement } from "../../app/framing.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, panel } from "../../ui/controls.js";
import { confirmDialog, dialog, formDialog } from "../../ui/dialog.js";
import { keyedLink } from "../../ui/links.js";
import { pager } from "../../ui/pager.js";
import { racerName } from "../../ui/racers.js";
import { dataTable } from "../../ui/standings.js";
import { sheetButton } from "./about.js";
import { formOf, LONGEST_NOTE, LONGEST_TITLE, readEvent } from "./data.js";
import { localTime, offeredStart, startFault, startField, startInstant } from "./start.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */
/** @typedef {import("./data.js").Row} Row */

const PAGE = 50;
const DAY_MS = 86_400_000;
const LONGEST_ROUND_MS = 34 * DAY_MS;
const CROWN = "M5 19h14M5 15.5 3.5 7l5 3.5L12 5l3.5 5.5 5-3.5L19 15.5z";

/**
 * @param {() => Event} newest
 * @param {(event: Event) => void} changed
 * @param {AbortSignal} signal aborts when the controls no longer fit, which also withdraws an open question
 */
export function hostPanel(newest, changed, signal) {
  const event = newest();
  const { code, phase, open, next_at, start } = event;
  /** @type {(route: string, body?: object) => Promise<any>} */
  const post = (route, body = {}) => api(`events/${code}/${route}`, { method: "POST", token: connection.token, body });

  /**
   * @param {string} route
   * @param {object} [body]
   * @param {Record<string, string | number>} [facts]
   */
  async function ask(route, body = {}, facts = {}) {
    const [title, text, yes] = ["Title", "Text", "Yes"].map((part) => t(`host.${route}${part}`, facts));
    const kind = route === "start" ? "primary" : "danger";
    const agreed = await confirmDialog({ title, text, yes, kind, signal });
    if (agreed) changed(await post(route, body));
    return agreed;
  }

  async function showCasterLink() {
    if (newest().me?.entered) return void dialog(t("host.casterYes"), h("p", null, t("host.casterPlays")));
    const { key } = await post("caster");
    const late = h("p", { class: "help" }, t("host.casterDelay", { time: formatDuration(event.delay) }));
    const watch = button(t("host.openCaster"), { icon: "tv", href: `e/${code}/watch#key=${encodeURIComponent(key)}` });
    dialog(t("host.casterYes"), keyedLink(`e/${code}/watch`, key), event.delay > 0 && late, watch);
  }

  /** @type {(key: string, icon: string, onclick: () => unknown, kind?: "primary" | "danger") => HTMLElement} */
  const control = (key, icon, onclick, kind) =>
    button(t(`host.${key}Yes`, { n: open ?? 0 }), { key, icon, kind, size: "small", onclick });
  const again = formOf(event) === "league" ? "season" : "again";

  function rename() {
    const input = h("input", { value: newest().title, required: true, maxlength: LONGEST_TITLE, autocomplete: "off" });
    const save = async () => changed(await post("title", { title: input.value }));
    formDialog({ title: t("host.titleYes"), yes: t("host.save"), save }, field(t("title"), input));
    input.select();
  }

  function changeNote() {
    const input = h("input", { value: newest().note, maxlength: LONGEST_NOTE, autocomplete: "off" });
    const save = async () => changed(await post("note", { note: input.value }));
    formDialog({ title: t("host.noteYes"), yes: t("host.save"), save }, field(t("note"), input));
  }

  function extend() {
    const { round, opens_at, closes_at } = newest().rounds.slice(-1)[0];
    const [min, max] = [closes_at + 60_000, opens_at + LONGEST_ROUND_MS].map(localTime);
    const input = h("input", {
      type: "datetime-local",
      required: true,
      min,
      max,
      value: localTime(closes_at + DAY_MS),
    });
    const save = async () => changed(await post("extend", { round, closes_at: Date.parse(input.value) }));
    const help = newest().next_at === null ? undefined : t("host.extendHelp");
    formDialog({ title: t("host.extendYes"), yes: t("host.save"), save }, field(t("host.extendTo"), input, help));
  }

  function startAgain() {
    const input = h("input", { type: "datetime-local", value: offeredStart(formOf(event)) });
    const save = async () => changed(await post("season", { opens_at: startInstant(input.value) }));
    const form = { title: t(`host.${again}Title`), yes: t(`host.${again}Yes`), fault: () => startFault(input.value) };
    formDialog({ ...form, save }, h("p", null, t(`host.${again}Text`)), startField(input));
  }

  const over = phase === "finished";
  const between = start === "together" && !open && next_at !== null;
  // A challenge has one round, so closing it and ending the event are the same thing.
  const closes = !!open && formOf(event) !== "challenge";
  return panel(
    t("host.heading"),
    h(
      "div",
      { class: "event-controls" },
      over && control(again, "repeat", startAgain, "primary"),
      (phase === "waiting" || between) && control("start", "play", () => ask("start"), "primary"),
      !!open && start === "own" && control("extend", "clock", extend),
      closes && control("close", "stop", () => ask("close", { round: open }, { n: open })),
      control("title", "pencil", rename),
      control("note", "pencil", changeNote),
      control("entrants", "friends", () => showEntrants(event, ask)),
      start === "together" && !over && control("caster", "eye", showCasterLink),
      phase === "running" && control("end", "trophy", () => ask("end")),
      !over && !(event.for_two && event.entrants === 2) && control("cancel", "close", () => ask("cancel"), "danger"),
    ),
    over && sheetButton(event),
    h(
      "p",
      { class: "help" },
      !over && `${t(inElement ? "host.wayBackEmbedded" : "host.wayBack")} `,
      h("a", { href: "me" }, t("host.otherDevice")),
    ),
  );
}

/**
 * @param {Event} event
 * @param {(route: string, body: object, facts: Record<string, string>) => Promise<boolean>} ask
 */
async function showEntrants(event, ask) {
  const body = h("div", { class: "stack" });

  /** @param {number} offset */
  async function turnTo(offset) {
    const { table, entrants } = await readEvent(event, "", { offset, limit: PAGE });
    /** @param {Row} row */
    const actions = ({ player, name }) => {
      const small = /** @type {const} */ ({ size: "small", kind: "quiet", iconOnly: true });
      const handOn = async () => (await ask("host", { player }, { name })) && box.close();
      const remove = async () => (await ask("remove", { player }, { name })) && turnTo(offset);
      return (
        player !== event.host && [
          button(t("host.handTo", { name }), { ...small, icon: CROWN, onclick: handOn }),
          button(t("host.removeName", { name }), { ...small, icon: "trash", onclick: remove }),
        ]
      );
    };
    const columns = [
      { label: t("entered"), cell: (/** @type {Row} */ row) => racerName(row, connection.me?.player), main: true },
      { label: t("host.actions"), cell: actions, buttons: true },
    ];
    fill(
      body,
      entrants ? dataTable(t("entered"), columns, table) : h("p", { class: "soft" }, t("noEntrants")),
      pager({ offset, total: entrants, size: PAGE }, turnTo),
    );
  }

  await turnTo(0);
  const box = dialog(t("host.entrantsYes"), h("p", { class: "help" }, t("host.entrantsHelp")), body);
}
