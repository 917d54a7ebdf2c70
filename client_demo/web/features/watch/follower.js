// Keeps the connection on the race that a page wants: through lost links, rematches and, for the TV, race after race.

import { backoff } from "../../../js/socket.js";
import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { TEMPORARY_ERRORS, UNANSWERED } from "../../app/errors.js";
import { isRecorded } from "../../ui/racers.js";
import { WatchedRace } from "./race.js";

/**
 * @typedef {import("../../../js/types.js").Room} Room
 * @typedef {import("../../../js/types.js").Message} Message
 * @typedef {object} Screen
 * @property {(race: WatchedRace) => void} show the race's `signal` aborts when the next one comes
 * @property {(error: {code: string}) => void} fail
 * @property {boolean} [lead] whether it draws the chart
 */

/** A result stays this long before the next race takes its place. */
const RESULT_MS = 8000;
const LOOK_AROUND_MS = 10_000;
/** An overlay has nobody to press reload. */
const AFTER_FAILURE_MS = 30_000;

class RaceFollower {
  /** @type {WatchedRace | undefined} */
  race;
  #life = new AbortController();
  #timer = 0;
  #failures = 0;
  #choose;
  #signal;
  #screen;

  /**
   * @param {() => Promise<Message | undefined> | Message} choose the message that leads to the right race, if need be
   * @param {Screen} screen
   * @param {AbortSignal} signal
   * @param {() => void} changed
   */
  constructor(choose, screen, signal, changed) {
    this.#choose = choose;
    this.#signal = signal;
    this.#screen = screen;
    /** @param {Room} room */
    const heard = (room) => {
      if (room.code !== this.race?.room.code) {
        this.#drop();
        this.race = new WatchedRace(room, this.#life.signal, { lead: screen.lead ?? false });
        this.race.on("change", changed);
        screen.show(this.race);
        changed();
      }
    };
    connection.on("room", heard, signal);
    connection.on("unclaimed", ({ code }) => code === "no_such_room" && this.#lost(), signal);
    connection.on("state", (state) => state === "banned" && screen.fail({ code: state }), signal);
    signal.addEventListener("abort", () => {
      this.#drop();
      connection.reset();
    });
  }

  start() {
    connection.whenOnline(() => this.#follow(), this.#signal);
  }

  /** Chooses again after a while, unless that is planned already. @param {number} ms */
  chooseAgainIn(ms) {
    this.#timer ||= window.setTimeout(() => this.#follow(), ms);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  async #follow() {
    this.cancel();
    if (connection.state !== "online") return;
    try {
      const message = await this.#choose();
      // These pages go on projectors, so the link decides what they show, and not whose browser it is.
      if (message && !this.#signal.aborted) await connection.request({ ...message, by_key: true });
      this.#failures = 0;
    } catch (/** @type {any} */ error) {
      if (this.#signal.aborted) return;
      if (typeof error?.code !== "string") throw error;
      const passing = TEMPORARY_ERRORS.has(error.code) || UNANSWERED.has(error.code) || error.code === "no_deal";
      if (!passing) {
        this.#drop();
        this.#screen.fail(error);
      }
      this.chooseAgainIn(passing ? backoff(this.#failures++) : AFTER_FAILURE_MS);
    }
  }

  /** A rematch that nobody played has expired. */
  #lost() {
    this.#drop();
    this.#follow();
  }

  #drop() {
    this.cancel();
    this.#life.abort();
    this.#life = new AbortController();
    this.race = undefined;
  }
}

/**
 * Follows a series from any of its rooms' codes.
 * @param {string} code
 * @param {string | undefined} key
 * @param {Screen} screen
 * @param {AbortSignal} signal
 * @returns {{stay(): void, goOn(): void}} `stay` keeps the finished race on the screen
 */
export function followSeries(code, key, screen, signal) {
  /** @type {string | undefined} */
  let stayAt;
  /** @type {string | null} the rematch that was last looked for, which may have expired */
  let sought = null;
  const choose = () => {
    sought = follower.race?.room.next ?? null;
    return { type: "watch", code: stayAt ?? follower.race?.room.code ?? code, key, newest: !stayAt };
  };
  /** @type {RaceFollower} */
  const follower = new RaceFollower(choose, screen, signal, () => {
    const next = follower.race?.room.next;
    if (next && next !== sought && !stayAt) follower.chooseAgainIn(RESULT_MS);
  });
  follower.start();
  return {
    stay() {
      stayAt = follower.race?.room.code;
      follower.cancel();
    },
    goOn() {
      stayAt = undefined;
      follower.cancel();
      follower.chooseAgainIn(0);
    },
  };
}

/**
 * Follows the most interesting race to its end. While no people race, it replays each of their finished races once,
 * and then shows bots.
 * @param {Screen} screen
 * @param {AbortSignal} signal
 */
export function followTv(screen, signal) {
  /** @param {Room} room */
  const playing = ({ players }) => players.filter((it) => it.online && ["waiting", "racing"].includes(it.status));
  /** @param {Room} room */
  const hasPeople = (room) => playing(room).some((racer) => !isRecorded(racer));

  /** @param {Room} room */
  const wasContested = ({ players }) => players.filter((racer) => !isRecorded(racer) && racer.seq > 0).length > 1;

  let ended = "";
  /** @type {Set<string>} the races that have been on */
  const shown = new Set();

  async function choose() {
    const now = follower.race?.room;
    if (now && hasPeople(now)) return connection.room ? undefined : { type: "watch", code: now.code };
    /** @type {Record<"running" | "finished", {room: Room}[]>} */
    const { running, finished } = await api("races", { signal });
    const better = running.find(({ room }) => room.code !== now?.code && hasPeople(room));
    if (now) shown.add(now.code);
    if (better) return { type: "watch", code: better.room.code };
    if (!follower.race?.replaying) {
      const rerun = finished.find(({ room }) => !shown.has(room.code) && wasContested(room));
      if (rerun) return { type: "watch", code: rerun.room.code };
      if (!now || !playing(now).length || !connection.room) return { type: "watch_bots" };
    }
    follower.chooseAgainIn(LOOK_AROUND_MS);
    return undefined;
  }

  /** @type {RaceFollower} */
  const follower = new RaceFollower(choose, screen, signal, () => {
    const room = follower.race?.room;
    if (!room || hasPeople(room)) return;
    if (room.phase === "finished" && room.code !== ended) {
      ended = room.code;
      follower.cancel(); // a look around must not cut the result short
    }
    follower.chooseAgainIn(room.phase === "finished" ? RESULT_MS : LOOK_AROUND_MS);
  });
  follower.start();
}
