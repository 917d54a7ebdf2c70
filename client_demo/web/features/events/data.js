// An event's shapes on the wire, and its routes. docs/reference/events.md explains them.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDate } from "../../app/format.js";
import { navigate } from "../../app/router.js";
import { serverNow } from "../../app/server-time.js";
import { translator } from "../../i18n.js";

const t = translator("events");

export const LONGEST_TITLE = 80;
export const LONGEST_NOTE = 300;

/**
 * @typedef {"challenge" | "league" | "tournament"} Form
 * @typedef {{place: number, player: string, name: string, kind: string, points: number, played: number, out: number | null}} Row
 * @typedef {Row & {round_points: (number | null)[], places: (number | null)[]}} HistoryRow
 * @typedef {{total: number, offset: number, table: HistoryRow[], me: HistoryRow | null}} History
 * @typedef {import("../../ui/leaderboard.js").Entry & {points: number, standing?: string}} Entry
 * @typedef {import("../../ui/racers.js").Racer & {place: number}} LiveRow
 * @typedef {object} Me
 * @property {boolean} entered
 * @property {boolean} removed
 * @property {boolean} withdrawn
 * @property {number | null} place
 * @property {number} points
 * @property {number} played
 * @property {number | null} out
 * @property {boolean} can_play
 * @property {"begun" | "done" | null} attempt
 * @typedef {object} Round
 * @property {number} round
 * @property {number} opens_at
 * @property {number | null} starts_at
 * @property {number} closes_at
 * @property {number} public_at
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {boolean} over
 * @typedef {Round & {total: number, offset: number, playing: number, me: Entry | null, entries: Entry[]}} Results
 * @typedef {object} Summary what a list and an event's own page both know
 * @property {string} code
 * @property {string} title
 * @property {number} season
 * @property {string | null} host
 * @property {string | null} host_name
 * @property {import("../../../js/types.js").Rules} rules
 * @property {"own" | "together"} start
 * @property {"waiting" | "running" | "finished"} phase
 * @property {"done" | "host" | "cancelled" | null} ended
 * @property {number} planned
 * @property {number | null} open
 * @property {number} opens_at
 * @property {number | null} next_at
 * @property {number} ends_at
 * @property {number} entrants
 * @property {number} placed
 * @property {number | null} final
 * @property {string | null} club
 * @property {Me | null} me
 * @typedef {Summary & {round: number, closes_at: number | null}} Listed
 * @typedef {object} Details
 * @property {number} period
 * @property {number} pause
 * @property {number | null} best_of
 * @property {boolean} cut
 * @property {boolean} public
 * @property {boolean} members
 * @property {number} delay
 * @property {number[] | null} weekdays
 * @property {boolean} programs
 * @property {boolean} for_two
 * @property {string} note
 * @property {boolean} admits
 * @property {boolean} caster
 * @property {boolean} casting
 * @property {Round[]} rounds
 * @property {Row[]} table
 * @typedef {Summary & Details} Event
 * @typedef {object} Live
 * @property {number} season
 * @property {number} round
 * @property {number} total
 * @property {number} playing
 * @property {LiveRow[]} top
 * @property {LiveRow[]} line
 * @property {number | null} safe
 * @property {number | null} place
 */

/** @param {Summary} event @returns {Form} */
export function formOf({ start, planned }) {
  return start === "together" ? "tournament" : planned > 1 ? "league" : "challenge";
}

/** Whether this player is to be taken into a tournament's rounds. @param {Event} event */
export function isInTournament({ start, phase, me }) {
  return start === "together" && phase !== "finished" && !!me?.entered && me.out === null;
}

/**
 * Reads one of an event's routes, as the player that we are.
 * @param {{code: string, season?: number}} event
 * @param {string} route empty, or such as `/history`
 * @param {{offset?: number, limit?: number, signal?: AbortSignal}} [options]
 */
export function readEvent({ code, season }, route, { offset, limit, signal } = {}) {
  const query = { season, offset, limit };
  return api(`events/${encodeURIComponent(code)}${route}`, { query, token: connection.me?.token, signal });
}

/**
 * Makes an event, and goes to its page.
 * @param {Form} form
 * @param {{title?: string, opens_at?: number, rules: object}} settings without a `title`, it is named for its first day
 */
export async function createEvent(form, settings) {
  const { token } = await connection.greeted();
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  // Not for its host: a rename, a ban or a deletion does not reach a title.
  const date = formatDate(settings.opens_at ?? serverNow(), { day: "numeric", month: "long" });
  const body = {
    programs: false,
    ...settings,
    title: settings.title || t(`${form}Of`, { date }),
    ...(form === "league" && { timezone }),
  };
  const { code } = await api("events", { method: "POST", token, body });
  navigate(`e/${code}`);
}
