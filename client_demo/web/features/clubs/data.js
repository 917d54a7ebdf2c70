// A club's shapes on the wire, and its routes. docs/reference/clubs.md explains them.

import { connection } from "../../app/connection.js";

/**
 * @typedef {{player: string, name: string, host: boolean, online: boolean}} Member
 * @typedef {{place: number, player: string, name: string, points: number, played: number}} Row
 * @typedef {import("../../ui/leaderboard.js").Entry & {points: number, counts: boolean}} Entry
 * @typedef {{date: string, suits: number, entries: Entry[]}} Day
 * @typedef {{month: string, suits: number, final: boolean, table: Row[]}} Month
 * @typedef {{current: number, best: number}} Streak
 * @typedef {object} Event
 * @property {string} code
 * @property {string} title
 * @property {"waiting" | "running" | "finished"} phase
 * @property {number} entrants
 * @property {number} placed
 * @property {number | null} closes_at
 * @property {number | null} next_at
 * @property {{can_play: boolean, place: number | null, played: number}} me
 * @typedef {object} Club
 * @property {string} code
 * @property {string} name
 * @property {string} note
 * @property {string} invite
 * @property {Member[]} members
 * @property {Event[]} events
 * @property {{code: string, player: string, name: string, suits: number, free: number}[]} lobbies
 * @property {Streak} streak
 * @property {number} suits
 * @property {{month: string, suits: number, winners: Row[]}[]} past
 * @typedef {object} OwnClub
 * @property {string} code
 * @property {string} name
 * @property {number} members
 * @property {Streak} streak
 * @property {number} suits
 * @property {number} played
 * @property {number | null} place
 */

/** @param {string} path under `api/clubs` @param {Parameters<typeof connection.call>[1]} [options] */
export function read(path, options) {
  return connection.call(`clubs${path}`, options);
}

/** @param {string} path under `api/clubs` @param {object} [body] */
export function post(path, body) {
  return read(path, { method: "POST", body });
}

/**
 * @param {{date?: string, suits?: number}} [query]
 * @returns {Promise<OwnClub[]>}
 */
export async function ownClubs(query) {
  return (await connection.call("me/clubs", { query })).clubs;
}

/** @param {{player: string}} row */
export const isMe = ({ player }) => player === connection.me?.player;

/** @param {Club} club */
export const amHost = ({ members }) => members.some((member) => member.host && isMe(member));
