// The page c/CODE. It opens on today; below are the month, the events, past winners and the members.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { panelsOn } from "../../app/features.js";
import { keepFresh } from "../../app/fresh.js";
import { namedSuits } from "../../app/preferences.js";
import { readCode } from "../../app/rooms.js";
import { prefetch, setAddress } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { invitePanel } from "../../room/invite.js";
import { homeButton, notice, waiting } from "../../ui/controls.js";
import { slot } from "../../ui/slot.js";
import { amHost, read } from "./data.js";
import { eventsPanel, waitingPanel } from "./events.js";
import { heading, offer } from "./hero.js";
import { hostPanel, leaveRow } from "./host.js";
import { membersPanel, onlinePanel } from "./members.js";
import { dayPanel, monthPanel, pastPanel } from "./tables.js";

const t = translator("clubs");

/**
 * @typedef {{suits?: number, date?: string, month?: string}} Choice by default the club's usual suits, and now
 * @typedef {{date: string, ends_at: number, suit_counts: number[], attempts: {date: string, suits: number, phase: string}[]}} Today
 * @typedef {import("./data.js").Club} Club
 * @typedef {{club: Club, today: Today, day: import("./data.js").Day, month: import("./data.js").Month}} Facts
 * @typedef {{refresh(): Promise<void>, choose(choice: Choice): Promise<void>}} Controls
 */

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, query, signal, setTitle }) {
  const code = readCode(params.code ?? "");
  /** @type {Choice} */
  const chosen = { suits: namedSuits(query) };
  chosen.date = query.get("date")?.match(/^\d{4}-\d\d-\d\d$/)?.[0];
  const whole = slot(signal, root);
  /** @type {ReturnType<typeof screen> | undefined} */
  let shown;

  /** @returns {Promise<Facts>} */
  async function readAll() {
    const [club, { date, ends_at, suit_counts, attempts }] = await Promise.all([
      read(`/${code}`, { signal }),
      api("daily/status", { token: connection.token, signal }),
    ]);
    if (chosen.date === date) chosen.date = undefined; // so that the page turns at midnight
    const suits = chosen.suits ?? (suit_counts.includes(club.suits) ? club.suits : suit_counts[0]);
    const [day, month] = await Promise.all([
      read(`/${code}/daily`, { query: { suits, date: chosen.date }, signal }),
      read(`/${code}/month`, { query: { suits, month: chosen.month }, signal }),
    ]);
    return { club, today: { date, ends_at, suit_counts, attempts }, day, month };
  }

  /** @param {Choice} choice */
  function choose(choice) {
    Object.assign(chosen, choice);
    setAddress(`c/${code}${chosen.suits ? `?suits=${chosen.suits}` : ""}`);
    return refresh();
  }

  /** @param {Facts} facts */
  function draw(facts) {
    setTitle(facts.club.name);
    whole.show("club", (life) => {
      shown = screen({ refresh, choose }, life);
      return shown.elements;
    });
    shown?.draw(facts);
    prefetch("r/-");
  }

  /** What is drawn stays through an outage, but not once the visitor is no member. @param {any} error */
  function failed(error) {
    if (error.status === 404 && error.code !== "not_found") {
      setTitle(t("forMembers"));
      const text = `${t("forMembersHelp")} ${t("otherDevice")}`;
      whole.show("outside", () => notice(t("forMembers"), text, homeButton("primary")));
    } else if (!shown) whole.show(error.code, () => notice(t("club"), errorText(error), homeButton("primary")));
  }

  const { refresh } = keepFresh({ read: readAll, draw, failed, everyMs: 20_000 }, signal);
  fill(root, waiting(t("loading")));
  connection.whenOnline(refresh, signal);
  for (const type of ["notice", "notice_gone"]) connection.on(type, refresh, signal);
}

/** Each part is drawn anew only when its own facts change. @param {Controls} controls @param {AbortSignal} signal */
function screen(controls, signal) {
  const parts = Array.from({ length: 13 }, () => slot(signal));
  const [name, action, inviteFirst, waits, daily, online, monthly, events, past, invite, members, host, added] = parts;
  const leave = slot(signal);
  const column = (/** @type {import("../../dom.js").Child[]} */ ...all) => h("div", { class: "stack" }, ...all);
  const elements = [
    h("section", { class: "club-hero banner felt on-felt" }, name.element, action.element),
    h(
      "div",
      { class: "page club" },
      column(
        [inviteFirst, waits, daily, online].map(elementOf),
        panelsOn("waiting", signal),
        [monthly, events, past].map(elementOf),
      ),
      column([invite, members, host, added, leave].map(elementOf)),
    ),
  ];

  /** @param {Facts} facts */
  function draw(facts) {
    const { club, today, day, month } = facts;
    const { code } = club;
    const [alone, hosting] = [club.members.length === 1, amHost(club)];
    name.show([club.name, club.note, club.streak, club.members.length], () => heading(club));
    action.show([today, day.suits], () => offer(facts, controls));
    // Until somebody else has come, a host's first need is to send the link.
    inviteFirst.show(alone && [club.invite, club.name], () => alone && invitation(club));
    invite.show(!alone && [club.invite, club.name], () => !alone && invitation(club));
    waits.show([club.lobbies, club.events], (life) => waitingPanel(club, life));
    daily.show([day, today.date, club.members.map((it) => it.name)], () => dayPanel(facts, controls));
    online.show([club.members, day.suits], () => onlinePanel(club, day.suits));
    monthly.show([month, today.date], () => monthPanel(facts, controls));
    events.show([club.events, hosting], (life) => eventsPanel(club, life));
    past.show(club.past, () => pastPanel(club, controls));
    members.show(club.members, () => membersPanel(club, controls));
    host.show([hosting, club.name, club.note], () => hosting && hostPanel(club, controls));
    added.show(hosting, (life) => panelsOn("club", life, { code, host: hosting }));
    leave.show([alone, hosting, club.name], () => leaveRow(club));
  }
  return { elements, draw };
}

/** @param {{element: HTMLElement}} part */
const elementOf = ({ element }) => element;

/** @param {Club} club */
function invitation({ code, name, invite }) {
  const [path, picture] = [`join/${invite}`, `api/clubs/${code}/invite.svg`];
  return invitePanel({ path, picture, members: true, title: t("invite"), message: () => t("inviteText", { name }) });
}
