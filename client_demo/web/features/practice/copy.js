// Keeps a copy of a practice game that the server runs, so that the game can go on here at any moment.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { navigate, prefetch } from "../../app/router.js";
import { serverNow } from "../../app/server-time.js";
import { everyTick } from "../../ui/clock.js";
import { drop, keep, kept, MOST_ACTIONS } from "./kept.js";
import { numberOf } from "./numbers.js";

/**
 * The game moves here once something is played while the link is down. A break with no move in it changes nothing.
 * @param {import("../../app/features.js").RoomView} view
 * @param {import("../../play/game.js").Game} game
 * @returns {() => Promise<void>} brings the copy up to date, or rejects with a `Refusal`
 */
export function keepCopy(view, game) {
  const { me, signal } = view;
  const { code, rules, starts_at, named, deal_name } = view.room;
  const elapsed = () => Math.max(1, Math.round(serverNow() - (starts_at ?? 0)));
  /** @type {import("./kept.js").Kept["layout"] | undefined} */
  let layout;
  /** It has gaps where the server has yet to say what was played before. @type {[number, number][]} */
  const actions = [];
  let left = false;

  function save() {
    if (signal.aborted || (kept(code)?.state ?? "copy") !== "copy") return;
    if (left || view.room.phase === "finished" || actions.length > MOST_ACTIONS) return drop(code);
    if (!layout || Object.keys(actions).length < actions.length) return;
    // The server's times and ours differ a little, and must not go backwards.
    for (const [at, action] of actions.entries()) action[0] = Math.max(action[0], actions[at - 1]?.[0] ?? 0);
    const seed = named === "seed" ? deal_name : undefined;
    const ms = Math.max(elapsed(), actions.at(-1)?.[0] ?? 0);
    keep({ id: code, state: "copy", rules, layout, seed, actions, ms, room: code, player: me });
  }

  game.watch((pending) => {
    actions.length = game.seq;
    for (const action of pending) {
      if (actions[action.seq - 1]?.[1] !== numberOf(action)) actions[action.seq - 1] = [elapsed(), numberOf(action)];
    }
    save();
  });

  view.onRoom(save);
  addEventListener("pagehide", save, { signal });
  const noteLeaving = () => {
    left = true;
    save();
  };
  connection.on("left", noteLeaving, signal);

  async function fetchCopy() {
    await prefetch(`practice/${code}`); // Plain HTTP has no service worker to serve it later.
    const { actions: played, ...cards } = await api(`practice/games/${code}`, { token: connection.token, signal });
    layout = cards;
    game.know(cards);
    Object.assign(actions, played);
    save();
  }
  connection.whenOnline(() => fetchCopy().catch(() => {}), signal);

  const moved = new AbortController();
  const moveIfCutOff = () => {
    if (connection.state !== "offline" || !(game.unanswered || game.stopping) || !kept(code)) return;
    moved.abort();
    save();
    navigate(`practice/${code}`, { replace: true });
  };
  everyTick(moveIfCutOff, AbortSignal.any([signal, moved.signal]));

  return async () => (kept(code) && layout ? save() : fetchCopy());
}
