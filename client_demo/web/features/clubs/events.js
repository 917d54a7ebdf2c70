// What waits for a member, and the club's other events.

import { formatNumber, formatSuits } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { errandList } from "../../ui/errands.js";
import { placeOf } from "../../ui/leaderboard.js";
import { amHost, isMe } from "./data.js";

const t = translator("clubs");
const events = translator("events");

/** @typedef {import("./data.js").Club} Club */

/** @param {import("./data.js").Event} event @returns {import("../../ui/errands.js").Errand} */
function errandOf({ code, title, phase, entrants, placed, closes_at, next_at, me }) {
  const text = me.place && me.played ? placeOf(me.place, placed) : events("entrants", { n: formatNumber(entrants) });
  const time = closes_at ? { closesAt: closes_at } : { startsAt: next_at };
  const note = phase === "finished" ? events("finished") : undefined;
  return { order: 0, icon: me.can_play ? "cards" : "trophy", title, text, href: `e/${code}`, note, ...time };
}

/** @param {Club} club @param {AbortSignal} signal */
export function waitingPanel(club, signal) {
  const lobbies = club.lobbies.map((lobby) => ({
    order: 0,
    icon: "bolt",
    title: isMe(lobby) ? t("yourLobby") : t("lobbyOf", { name: lobby.name }),
    text: `${formatSuits(lobby.suits)} · ${t("freeSeats", { n: lobby.free })}`,
    href: `r/${lobby.code}`,
  }));
  const all = [...lobbies, ...club.events.filter(({ me }) => me.can_play).map(errandOf)];
  return all.length > 0 && panel(t("waits"), errandList(all, signal));
}

/** @param {Club} club @param {AbortSignal} signal */
export function eventsPanel(club, signal) {
  const others = club.events.filter(({ me }) => !me.can_play).map(errandOf);
  if (!others.length && !amHost(club)) return null;
  return panel(
    t("events"),
    others.length > 0 && errandList(others, signal),
    club.events.length === 0 && h("p", { class: "soft" }, t("eventsHelp")),
    amHost(club) && button(t("hostEvent"), { icon: "trophy", href: `events?club=${club.code}`, key: "event" }),
  );
}
