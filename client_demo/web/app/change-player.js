// The one way in which a visitor makes this browser another player. The other tabs follow through the storage.

import { translator } from "../i18n.js";
import { confirmDialog } from "../ui/dialog.js";
import { api } from "./api.js";
import { connection } from "./connection.js";
import { framed } from "./framing.js";
import { navigate } from "./router.js";
import { giveUp, nextGuest, setAside } from "./token.js";

const t = translator("app");

/**
 * What would be lost with this browser's player.
 * @returns {Promise<{results: boolean, account?: boolean, recovery_code?: boolean}>} `results` counts a game under way
 */
export async function atStake() {
  const { token } = connection;
  if (!token) return { results: false };
  try {
    const [ways, { rooms }] = await Promise.all([api("me/signin", { token }), api("me/rooms", { token })]);
    const playing = rooms.some((/** @type {{phase: string}} */ room) => room.phase !== "lobby");
    return { ...ways, results: ways.lasts || playing };
  } catch (/** @type {any} */ error) {
    if (!["bad_token", "banned"].includes(error.code)) throw error;
    return { results: false };
  }
}

/**
 * @param {object} change
 * @param {"forgotten" | "waits" | "ended"} change.present what becomes of the player of now. `forgotten` asks first if
 *   anything is at stake. One who `waits` comes back when the next has gone. `ended` is for one whom `work` deals with.
 * @param {() => Promise<string | void>} change.work gives the next token; with none, a guest who waits or a new one is next
 * @param {string} [change.path] the page to show next. It counts as not clicked, so it joins no queue.
 * @param {AbortSignal} [change.signal] aborting it answers the question with no
 * @returns {Promise<boolean>} false if the visitor said no, and then `work` has not run
 */
export async function changePlayer({ present, work, path, signal }) {
  const { token } = connection;
  if (present === "forgotten" && !(await mayForget(signal))) return false;
  // This is read before the work, since another tab that hears of the token's end moves on by itself.
  const guest = nextGuest(token);
  await connection.become(async () => {
    const next = await work();
    if (token) (present === "waits" ? setAside : giveUp)(token);
    return next || guest;
  });
  // A frame may have been using the token of the browser's own player, which is not the frame's to end.
  if (present === "forgotten" && token && !framed) api("me/signin", { method: "DELETE", token }).catch(() => {});
  if (path !== undefined) navigate(path, { replace: true, clicked: false });
  return true;
}

/** @param {AbortSignal} [signal] */
async function mayForget(signal) {
  const { results, account, recovery_code } = await atStake();
  if (!results) return true;
  const { name } = await connection.greeted();
  const safe = account || recovery_code;
  const text = t(account ? "leave.account" : recovery_code ? "leave.code" : "leave.lost", { name });
  const kind = safe ? "primary" : "danger";
  return confirmDialog({ title: t("leave.title", { name }), text, yes: t("leave.yes"), kind, signal });
}
