// Following an event on the socket, through lost links; and being carried into its rounds.

import { connection } from "../../app/connection.js";
import { TEMPORARY_ERRORS } from "../../app/errors.js";
import { keepFollowing, RETRY_MS } from "../../app/following.js";
import { navigate } from "../../app/router.js";
import { playSound } from "../../app/sound.js";
import { keepAwake } from "../../app/wake-lock.js";
import { slot } from "../../ui/slot.js";
import { isInTournament } from "./data.js";

/** @typedef {import("./data.js").Event} Event */

/**
 * @typedef {object} Listeners
 * @property {(event: Event) => void} [event]
 * @property {(live: import("./data.js").Live) => void} [live]
 * @property {(news: any) => void} [boards]
 * @property {(error: any) => void} [refused] for what asking again will not mend
 * @property {string} [key] a caster's
 */

/**
 * @param {string} code
 * @param {Listeners} listeners
 * @param {AbortSignal} signal
 */
export function followEvent(code, { event, live, boards, refused, key }, signal) {
  connection.on("event", (news) => news.code === code && event?.(news), signal);
  connection.on("event_live", (news) => news.event === code && live?.(news), signal);
  connection.on("event_boards", (news) => news.event === code && boards?.(news), signal);
  // A code that is not even well formed is no event either.
  const failed = (/** @type {any} */ error) =>
    refused?.(error.code === "bad_message" ? { code: "no_such_event" } : error);
  keepFollowing({ type: "follow_event", event: code, key }, "unfollow_event", failed, signal);
}

/**
 * Follows an event, and goes to each attempt that the player is given. A tab that is out of sight takes no seat: the
 * player may be at another, and nobody should wait for one who has gone. It comes in when it is looked at.
 * @param {string} code
 * @param {Listeners} listeners
 * @param {AbortSignal} signal
 */
export function attendEvent(code, listeners, signal) {
  const startedIn = connection.room?.code;
  /** @type {Event | undefined} */
  let event;
  /** @type {number | null | undefined} a round that was on before this page was looked at, and is played elsewhere */
  let earlier;
  /** @type {Set<string>} what this socket has asked for */
  const asked = new Set();
  const waiting = slot(signal);

  /** @param {"enter" | "attempt"} type @param {string} what */
  function askOnce(type, what) {
    if (asked.has(what)) return;
    asked.add(what);
    connection.request({ type, event: code }).catch((error) => {
      if (!TEMPORARY_ERRORS.has(error.code) && error.code !== "no_deal") return;
      setTimeout(() => asked.delete(what) && comeIn(), RETRY_MS);
    });
  }

  function comeIn() {
    if (!event || signal.aborted || connection.state !== "online") return;
    if (!isInTournament(event) || document.hidden) return asked.clear();
    const { open, me } = event;
    askOnce("enter", "enter");
    if (!me?.can_play || connection.room?.owner?.round === open) return;
    if (me.attempt === null || open !== earlier) askOnce("attempt", `round ${open}`);
  }

  /** @param {Event} news */
  function heard(news) {
    const opened = event && news.open !== event.open && isInTournament(news) && news.me?.can_play;
    if (opened && document.hidden) playSound("call");
    if (!event || document.hidden) earlier = news.open;
    event = news;
    // A phone that has gone to sleep misses its round.
    waiting.show(isInTournament(news), (life) => void (isInTournament(news) && keepAwake(life)));
    listeners.event?.(news);
    comeIn();
  }

  /** @param {import("../../../js/types.js").Room} room */
  function seated({ owner, code: room }) {
    if (owner?.event === code && room !== startedIn) navigate(`r/${room}`, { replace: !!startedIn });
  }

  function lookedAtOrAway() {
    if (document.hidden && asked.size) connection.send({ type: "follow_event", event: code });
    comeIn();
  }

  connection.on("state", () => asked.clear(), signal);
  connection.on("room", seated, signal);
  document.addEventListener("visibilitychange", lookedAtOrAway, { signal });
  followEvent(code, { ...listeners, event: heard }, signal);
}
