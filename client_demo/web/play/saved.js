// Keeps the last few tables in the browser's storage, with their unanswered actions and their undos.
// All tabs share that storage. Each therefore writes a copy of its own, and never over another's unsent moves.

import { INSTANCE } from "../app/instance.js";
import { recall, remember } from "../app/storage.js";

/** @typedef {import("./prediction.js").Saved & {tab: string}} Copy */

const MOST_TABLES = 6;
/** Tables with something unsent are kept for longer than the others. */
const MOST_WITH_UNSENT = 24;

/** @param {Copy} copy */
const hasUnsent = ({ pending, stopping }) => pending.length > 0 || stopping;
/** @param {Copy} copy */
const matters = (copy) => hasUnsent(copy) || copy.late > 0;
/** @param {Copy} copy */
const isOwn = ({ tab }) => tab === INSTANCE;

/**
 * @param {string} id names one seat in one race
 * @returns {Copy[]} the one that was saved last comes first
 */
export function savedCopies(id) {
  return [recall(`table.${id}`) ?? []].flat();
}

/** @param {string} id @param {import("./prediction.js").Saved} saved */
export function saveTable(id, saved) {
  const others = savedCopies(id).filter((copy) => !isOwn(copy) && matters(copy));
  if (recall("tables")?.[0] !== id) makeRoomFor(id);
  remember(`table.${id}`, [{ ...saved, tab: INSTANCE }, ...others]);
}

/**
 * Takes over the copy to go on from: the newest that has something unsent, or else the newest.
 * @param {string} id
 */
export function takeTable(id) {
  const copies = savedCopies(id);
  const taken = copies.find(hasUnsent) ?? copies[0];
  if (!taken) return undefined;
  // What this tab saved earlier gives up its name, so that the next save does not replace it.
  const others = copies.filter((copy) => copy !== taken).map((copy) => (isOwn(copy) ? { ...copy, tab: "" } : copy));
  remember(`table.${id}`, [{ ...taken, tab: INSTANCE }, ...others]);
  return taken;
}

/**
 * Takes back this tab's unsent stop, since the player has gone on elsewhere.
 * @param {string} id
 * @returns {Copy | undefined} this tab's copy as it was
 */
export function cancelStop(id) {
  const own = savedCopies(id).find(isOwn);
  if (own?.stopping) saveTable(id, { ...own, stopping: false });
  return own;
}

/** @param {string} id */
function makeRoomFor(id) {
  /** @type {string[]} */
  const ids = [...new Set([id, ...(recall("tables") ?? [])])];
  const kept = ids.filter((it, age) => age < MOST_TABLES || (age < MOST_WITH_UNSENT && savedCopies(it).some(matters)));
  for (const it of ids) if (!kept.includes(it)) remember(`table.${it}`, undefined);
  remember("tables", kept);
}
