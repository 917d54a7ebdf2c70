// One room: who raced and how it went, with the deeds that its kind allows.

import { api } from "../../app/api.js";
import { formatDate, formatSuits } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { changeBadge } from "../../ui/ratings.js";
import { standingsTable } from "../../ui/standings.js";
import { voidButton } from "./deeds.js";
import { resultActions, resultFacts, roundTitle } from "./evidence.js";
import { facts, playerLink, screen } from "./parts.js";
import { admin } from "./session.js";

const t = translator("console");
const kinds = translator("kinds");
const voids = translator("match");

/** @typedef {import("../../../js/types.js").Room} Room */

/** @param {string} kind */
export function kindName(kind) {
  return kinds(`${kind}.title`);
}

/** @param {Room} room */
export function roomTitle({ kind, code }) {
  return `${kindName(kind)} ${code}`;
}

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { params, signal } = page;
  /** @type {Room} */
  const room = await api(`rooms/${encodeURIComponent(params.code)}`, { signal });
  const finished = room.phase === "finished";
  const round = roundOf(room);
  const rated = room.ranked && !round;
  const result = finished && round && (await resultOf(round, room.players[0].player, signal));
  /** @param {Room["players"][number]} seat */
  const href = ({ player, person, kind }) =>
    person || kind === "human" || kind === "program" ? `admin/players/${person ?? player}` : undefined;
  screen(
    page,
    roomTitle(room),
    panel(
      "",
      facts(
        [t("room.deal"), formatSuits(room.rules.suits)],
        [t("room.state"), t(`room.${room.phase}`)],
        [t("room.start"), room.starts_at ? formatDate(room.starts_at) : "–"],
      ),
      standingsTable(
        room.players.toSorted((a, b) => (a.place ?? 99) - (b.place ?? 99)),
        { href },
      ),
      h(
        "div",
        { class: "row" },
        finished && !result && button(t("room.replay"), { href: `admin/replay/${room.code}`, size: "small" }),
        room.owner && button(t("room.event"), { href: `admin/find?text=${room.owner.event}`, size: "small" }),
      ),
    ),
    result &&
      panel(
        roundTitle(round),
        resultFacts(result, result.signs),
        h("div", { class: "row" }, resultActions(round, result)),
      ),
    rated && settlement(room, await api(`rooms/${room.code}/ratings`, { signal })),
  );
}

/**
 * Null if the attempt has no entry, as when its player is deleted.
 * @param {string} round @param {string} player @param {AbortSignal} signal
 */
function resultOf(round, player, signal) {
  return admin(`rounds/${round}/${player}`, { signal }).catch((error) => {
    if (error.status !== 404) throw error;
    return null;
  });
}

/** @param {Room} room */
function roundOf({ day, owner, rules }) {
  return owner ? `event:${owner.event}:${owner.season}:${owner.round}` : day && `daily:${day}:${rules.suits}`;
}

/**
 * @param {Room} room
 * @param {{settled: boolean, void: string | null, changes: {player: string, before: number, after: number}[]}} found
 */
function settlement({ code, players }, found) {
  const title = t("room.rating");
  if (!found.settled || found.void) return panel(title, h("p", null, found.void ? voids(found.void) : t("room.open")));
  const lines = found.changes.map((change) => {
    const seat = players.find(({ player, person = player }) => person === change.player);
    return [
      playerLink(change.player, seat?.name ?? change.player),
      h("span", null, change.after, " ", changeBadge(change)),
    ];
  });
  return panel(title, facts(...lines), h("div", { class: "row" }, voidButton(code)));
}
