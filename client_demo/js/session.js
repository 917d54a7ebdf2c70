// A program's connection. It returns to the room after each break, and lets callers wait for what they need.

import { Connection } from "./connection.js";
import { Mirror } from "./mirror.js";
import { Refusal, refusalOf, TEMPORARY_ERRORS, UNANSWERED } from "./refusal.js";

/** @typedef {import("./types.js").Message} Message */

/**
 * @typedef {object} Options
 * @property {string} [name]
 * @property {string} [token] an earlier client's, to be that player again
 * @property {boolean} [bot] whether a program chooses the moves
 * @property {number} [patience] how many seconds to go on trying after a break; 120 by default
 */

export class Session extends Connection {
  mirror = new Mirror();
  /** Whether it is connected and back in the room. */
  settled = false;
  /** How often the link has been lost. */
  breaks = 0;

  #site;
  #options;
  /** Tells this client from the player's other devices. */
  #instance = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** @type {Refusal | undefined} why it has ended for good */
  #failure;
  /** @type {Set<() => void>} */
  #waiting = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} runs out with the patience */
  #deadline;
  #setbacks = 0;

  /** @param {string} site @param {Options} options */
  constructor(site, options) {
    super(site);
    this.#site = site;
    this.#options = options;
    this.on("online", () => this.#resume());
    this.on("state", (state) => state === "offline" && this.#lost());
    this.reset();
  }

  /** @param {Refusal} failure what every call gets from now on */
  end(failure) {
    this.#failure ??= failure;
    this.settled = false;
    clearTimeout(this.#deadline);
    this.socket.close();
    this.setState("idle");
    this.#wake();
  }

  /**
   * @template T
   * @param {() => T} check
   * @param {AbortSignal} [signal]
   * @returns {Promise<Exclude<T, false | null | undefined>>}
   */
  until(check, signal) {
    return new Promise((resolve, reject) => {
      const look = () => {
        try {
          signal?.throwIfAborted();
          const found = check();
          if (found) resolve(/** @type {any} */ (found));
          else if (this.#failure) throw this.#failure;
          else return;
        } catch (error) {
          reject(error);
        }
        this.#waiting.delete(look);
        signal?.removeEventListener("abort", look);
      };
      this.#waiting.add(look);
      signal?.addEventListener("abort", look);
      look();
    });
  }

  /** @protected */
  greet() {
    const { name, token, bot } = this.#options;
    const who = this.me ? { token: this.me.token } : { name: name || undefined, token: token || undefined };
    // A new connection is told again if the notice stands.
    this.mirror.restartAt = null;
    this.socket.send({ type: "hello", ...who, bot, instance: this.#instance });
  }

  /** @protected @param {Message} error */
  greetingRefused(error) {
    if (this.me && TEMPORARY_ERRORS.has(error.code)) this.socket.fail();
    else this.end(refusalOf(error));
  }

  /** @protected @param {Message} message */
  receive(message) {
    if (message.type === "error" && this.state === "online") {
      if (message.code === "unavailable") return this.#startOver();
      // The server could not even read the id. Calls take turns, so it is the last one.
      if (message.code === "bad_message") message.id ??= this.lastId;
    }
    if (message.type === "done" && this.settled) this.#setbacks = 0;
    this.mirror.take(message);
    super.receive(message);
    this.emit("message", message);
    this.#wake();
  }

  /** Such trouble has the cure of a lost link. A `welcome` is no sign that it is over, so the pauses go on growing. */
  #startOver() {
    this.socket.failures = this.#setbacks++;
    this.socket.fail();
  }

  #lost() {
    const silence = `No Spider Race server answers at ${this.#site}`;
    // A browser does not tell a page why its socket was turned away.
    const barred = globalThis.document ? ", or its --allowed-origins lacks this site" : "";
    if (!this.me) return this.end(new Refusal("offline", `${silence}${barred}.`));
    const { patience = 120 } = this.#options;
    const giveUp = () => this.end(new Refusal("offline", `Gave up after ${patience} s. ${silence}.`));
    // A timer that is set for more than 24 days fires at once.
    this.#deadline ??= setTimeout(giveUp, Math.min(patience * 1000, 2 ** 31 - 1));
    this.settled = false;
    this.breaks++;
    this.#wake();
  }

  async #resume() {
    const { mirror, breaks } = this;
    const { following } = mirror;
    try {
      const refused = await this.#refusalOf(mirror.wayBack());
      if (refused) mirror.leave(refused);
      // One who has been removed meanwhile hears so from the event.
      if (await this.#refusalOf(following)) await this.#refusalOf({ ...following, type: "follow_event" });
    } catch {
      if (this.state === "online") this.#startOver();
    }
    if (this.breaks !== breaks || this.#failure) return;
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.settled = true;
    this.#wake();
  }

  /** Throws if it is worth asking again. @param {Message | undefined} message */
  async #refusalOf(message) {
    try {
      if (message) await this.request(message);
      return undefined;
    } catch (/** @type {any} */ error) {
      if (UNANSWERED.has(error.code) || TEMPORARY_ERRORS.has(error.code)) throw error;
      return /** @type {Refusal} */ (error);
    }
  }

  #wake() {
    for (const look of this.#waiting) look();
  }
}
