// One field that finds players, rooms, events and clubs. Left empty, it lists the events that are under way.

import { formatDate, formatNumber } from "../../app/format.js";
import { navigate } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, panel } from "../../ui/controls.js";
import { dataTable } from "../../ui/standings.js";
import { announce } from "../../ui/toast.js";
import { clubList } from "./clubs.js";
import { deedButton, playerLink, screen, wordsOf } from "./parts.js";
import { playerBadges } from "./player.js";
import { retitleButton } from "./retitle.js";
import { roomTitle } from "./room.js";
import { admin } from "./session.js";

const t = translator("console");

/** @template T @typedef {import("../../ui/standings.js").Column<T>} Column */

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { query, signal } = page;
  const [text, banned] = [query.get("text")?.trim() ?? "", query.has("banned")];
  const [found, listed, { clubs, more }] = await Promise.all([
    admin("find", { query: { text, banned }, signal }),
    banned ? { events: [] } : admin("events", { query: { text }, signal }),
    text ? admin("clubs", { query: { text }, signal }) : { clubs: [] },
  ]);
  const count = found.players.length + found.rooms.length + listed.events.length + clubs.length;
  const outcome = text || banned ? t("find.count", { n: count }) : t("find.underWay", { n: count });
  screen(
    page,
    t("screens.find"),
    form(text),
    h("p", { class: "soft" }, outcome, (found.more || listed.more || more) && ` ${t("find.more")}`),
    found.rooms.length > 0 && rooms(found.rooms),
    found.players.length > 0 && players(found.players),
    listed.events.length > 0 && events(listed.events),
    clubs.length > 0 && clubList(clubs),
  );
  if (page.clicked) announce(outcome);
}

/** @param {string} text */
function form(text) {
  const input = h("input", { type: "search", value: text, maxlength: 300, spellcheck: "false" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    navigate(`admin/find?${new URLSearchParams({ text: input.value })}`);
  };
  const buttons = [
    button(t("find.search"), { kind: "primary", submit: true }),
    button(t("find.banned"), { href: "admin/find?banned", kind: "quiet" }),
  ];
  return h(
    "form",
    { class: "panel stack", role: "search", onsubmit },
    field(t("find.label"), input, t("find.help")),
    h("div", { class: "row" }, buttons),
  );
}

/** @param {import("../../../js/types.js").Room[]} rows */
function rooms(rows) {
  const links = rows.map((room) => h("p", null, h("a", { href: `admin/rooms/${room.code}` }, roomTitle(room))));
  return panel(t("find.rooms"), links);
}

/** @param {{player: string, name: string, bot: boolean, banned: boolean}[]} rows */
function players(rows) {
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    { label: t("name"), main: true, cell: (row) => [playerLink(row.player, row.name), " ", playerBadges(row)] },
    { label: t("id"), cell: (row) => h("code", null, row.player) },
  ];
  return panel(t("today.players"), dataTable(t("today.players"), columns, rows));
}

/**
 * @param {{code: string, title: string, host: string | null, host_name: string | null, phase: string,
 *   entrants: number, ends_at: number, note: string}[]} rows
 */
function events(rows) {
  const items = rows.map(({ code, title, host, host_name, phase, entrants, ends_at, note }) => {
    const state = t(phase === "finished" ? "find.ended" : "find.endsBy", { when: formatDate(ends_at) });
    const deeds = [false, true].map((cancel) =>
      deedButton({
        ...wordsOf(cancel ? "cancelEvent" : "endEvent", { title }),
        path: `events/${code}/end`,
        more: () => ({ body: () => ({ cancel }) }),
      }),
    );
    return h(
      "li",
      { class: "row spread" },
      h(
        "div",
        null,
        h("a", { href: `e/${code}` }, h("bdi", null, title)),
        h("p", { class: "help" }, `${t("find.entrants", { n: formatNumber(entrants) })} · ${state}`),
        host && host_name && h("p", { class: "help" }, `${t("find.host")} `, playerLink(host, host_name)),
      ),
      h("div", { class: "row" }, retitleButton({ code, title, note }), phase !== "finished" && deeds),
    );
  });
  return panel(t("today.events"), h("ul", { class: "console-list" }, items));
}
