// The player's notices as this tab knows them, and their words.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { translator } from "../../i18n.js";

/**
 * @typedef {object} Notice
 * @property {string} id
 * @property {keyof typeof KINDS} kind
 * @property {string} topic
 * @property {number} at
 * @property {string} path
 * @property {boolean} read
 * @property {string} text
 * @property {Record<string, any>} facts
 */

const KINDS = {
  starting: { order: 20, icon: "clock" },
  invitation: { order: 20, icon: "friends" },
  closing: { order: 30, icon: "clock" },
  round: { order: 30, icon: "cards" },
  daily: { order: 65, icon: "calendar" },
  result: { order: 50, icon: "trophy" },
};

/** @type {Notice[]} newest first */
export let notices = [];
/** Fires `change`. */
export const changes = new EventTarget();
let turn = 0;

/** @param {Notice[]} next */
function keep(next) {
  turn++;
  notices = next;
  changes.dispatchEvent(new Event("change"));
}

/** @returns {Promise<Notice[]>} */
export async function load() {
  const asked = turn;
  const answer = await api("me/notices", { token: connection.token });
  // What has been heard meanwhile is newer, and may be missing from the answer.
  if (asked !== turn) return load();
  if (JSON.stringify(answer.notices) !== JSON.stringify(notices)) keep(answer.notices);
  return notices;
}

/** @param {Notice[]} some */
export async function markRead(some) {
  const ids = some.filter(({ read }) => !read).map(({ id }) => id);
  if (!ids.length) return;
  await api("me/notices/read", { method: "POST", body: { ids }, token: connection.token });
  keep(notices.map((notice) => (ids.includes(notice.id) ? { ...notice, read: true } : notice)));
}

/** Whether it is news, or still asks for something. @param {Notice} notice */
export function waits({ read, kind, facts }) {
  return !read || kind === "invitation" || Boolean(facts.closes_at ?? facts.starts_at);
}

/** @param {Notice} notice @returns {import("../../ui/errands.js").Errand} */
export function errandOf({ kind, text, path, facts }) {
  const [section, ...key] = text.split(".");
  const [title, body] = ["title", "body"].map((part) => translator(section)([...key, part].join("."), facts));
  const { order, icon } = KINDS[kind];
  const times = facts.urgent ? { order: 5 } : { closesAt: facts.closes_at, startsAt: facts.starts_at };
  return { order, icon, title, text: body, href: path, ...times };
}

const others = (/** @type {string} */ topic) => notices.filter((notice) => notice.topic !== topic);
connection.on("notice", (notice) => keep([notice, ...others(notice.topic)].sort((a, b) => b.at - a.at)));
connection.on("notice_gone", ({ topic }) => keep(others(topic)));
connection.on("switched", () => keep([]));
