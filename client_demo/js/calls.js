// Sends each call as a request, and sends it again where that is safe.
// Calls take turns, because an action's number and the check for a resend both rest on the answers before it.

import { Refusal, refusalOf, UNANSWERED } from "./refusal.js";
import { backoff, pause } from "./socket.js";

/** @typedef {import("./types.js").Message} Message */

const LONGEST_MESSAGE = 8192;
const LOST = Symbol("the link went before the answer came");

export class Calls {
  #session;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Message} message
   * @param {{answer?: string, arrived?: () => boolean}} options After a break, `arrived` says whether the message got
   *   there. Without it nothing is sent again.
   * @returns {Promise<any>}
   */
  request(message, { answer, arrived }) {
    return this.#inTurn(async () => {
      do {
        const reply = await this.#ask(message, answer);
        if (reply !== LOST) return reply;
        if (!arrived) throw new Refusal("offline", "The connection was lost before the answer came.");
        await this.#settled();
      } while (!arrived());
    });
  }

  /** @param {Message} action */
  act(action) {
    const { mirror } = this.#session;
    return this.#inTurn(async () => {
      const seq = mirror.ownBoard().seq + 1;
      // A resumed board says whether the action was stored before the link went.
      while (mirror.ownBoard().seq < seq) {
        const reply = await this.#ask({ ...action, seq }).catch((error) => Promise.reject(mirror.putOut ?? error));
        if (reply === LOST) await this.#settled();
      }
      return mirror.ownBoard();
    });
  }

  /** Waits in a queue for a room. A place in it goes with the link. @param {Message} message @param {AbortSignal} [signal] */
  queue(message, signal) {
    const session = this.#session;
    return this.#inTurn(async () => {
      const [waiting, errors] = [new AbortController(), /** @type {Message[]} */ ([])];
      session.on("unclaimed", (error) => errors.push(error), waiting.signal);
      try {
        for (;;) {
          const { breaks } = session;
          if ((await this.#ask(message)) !== LOST) {
            await session.until(() => session.mirror.room || errors.length || session.breaks !== breaks, signal);
            if (session.mirror.room) return;
            if (errors.length) throw refusalOf(errors[0]);
          }
          await this.#settled(signal);
        }
      } finally {
        waiting.abort();
        if (signal?.aborted) await this.#ask({ type: "cancel_match" });
      }
    }, signal);
  }

  /** @template T @param {() => Promise<T>} work @param {AbortSignal} [signal] */
  #inTurn(work, signal) {
    const done = this.#turn.then(() => this.#settled(signal)).then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {AbortSignal} [signal] */
  #settled(signal) {
    return this.#session.until(() => this.#session.settled, signal);
  }

  /** @param {Message} message @param {string} [answer] */
  async #ask(message, answer) {
    const { length } = new TextEncoder().encode(JSON.stringify({ ...message, id: Number.MAX_SAFE_INTEGER }));
    // The server would close the connection, and a resend would do it again.
    if (length > LONGEST_MESSAGE) {
      throw new RangeError(`A message may have ${LONGEST_MESSAGE} bytes; this ${message.type} has ${length}.`);
    }
    const { breaks } = this.#session;
    for (let tries = 0; this.#session.settled && this.#session.breaks === breaks; tries++) {
      try {
        return await this.#session.request(message, answer);
      } catch (/** @type {any} */ error) {
        if (UNANSWERED.has(error.code)) break;
        // A quota's refusal is for the caller; the connection's own rate only needs a wait.
        if (error.details?.cause !== "too_fast") throw error;
        await pause(backoff(tries));
      }
    }
    return LOST;
  }
}
