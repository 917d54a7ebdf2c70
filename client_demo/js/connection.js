// One conversation with the server: who we are, what we have asked, and who is listening.

import { EVICTIONS, Refusal, refusalOf } from "./refusal.js";
import { ReconnectingSocket } from "./socket.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {{answerType: string, answer?: Message, resolve(answer: any): void, reject(error: unknown): void}} Pending */

/** A subclass says who is speaking: the game's own page is one, and a program's `Session` is the other. */
export class Connection {
  /** @type {"idle" | "connecting" | "online" | "offline" | "banned"} */
  state = "idle";
  /** @type {Message | undefined} the last `welcome`: `player`, `name`, `token`, `signed_in` and `has_account` */
  me;
  /** @type {import("./types.js").Room | undefined} the room that this socket is in */
  room;
  /** @protected */
  lastId = 0;

  #listeners = new EventTarget();
  /** @type {Map<number, Pending>} by id */
  #requests = new Map();

  /** @param {string} site its address, which ends in a slash */
  constructor(site) {
    /** @protected */
    this.socket = new ReconnectingSocket(site, {
      opened: () => this.state === "idle" || this.greet(),
      received: (message) => this.receive(message),
      lost: () => (this.state === "idle" ? this.socket.close() : this.setState("offline")),
    });
  }

  /** Takes a new socket, which is in no room and no queue. A seat stays ours. */
  reset() {
    this.socket.open();
    this.setState("connecting");
  }

  /**
   * Listens for a type of message, or for `state` (it changed), `online` (each new socket, once greeted)
   * or `unclaimed` (an error that answers no `request`).
   * @param {string} type
   * @param {(message: any) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#listeners.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /**
   * @param {Message} message
   * @returns {boolean} false if the link is down; nothing is queued
   */
  send(message) {
    return this.state === "online" && this.socket.send(message);
  }

  /**
   * Sends a message and waits until the server is done with it, so listeners have heard every answer by then.
   * Rejects with a `Refusal`, whose code is `offline` if the link fails.
   * @param {Message} message
   * @param {string} [answerType]
   * @returns {Promise<any>} the last message of that type
   */
  request(message, answerType = "room") {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      if (this.send({ ...message, id })) this.#requests.set(id, { answerType, resolve, reject });
      else reject(new Refusal("offline"));
    });
  }

  /** Sends `hello` on a socket that has just opened. @protected */
  greet() {
    this.socket.send({ type: "hello", token: this.me?.token });
  }

  /** @protected @param {Message} _error */
  greetingRefused(_error) {
    this.socket.fail();
  }

  /** @protected @param {Message} message */
  receive(message) {
    if (message.type === "welcome") this.me = message;
    if (this.state !== "online") {
      if (message.type === "error") this.greetingRefused(message);
      if (message.type !== "welcome") return;
      this.socket.failures = 0;
      this.socket.ping();
      this.setState("online");
      this.emit("welcome", message);
      this.emit("online");
      return;
    }
    if (message.type === "room") this.room = /** @type {any} */ (message);
    if (message.type === "left" || EVICTIONS.has(message.code)) this.room = undefined;
    this.#answer(message);
    this.emit(message.type, message);
  }

  /** @protected @param {Connection["state"]} state */
  setState(state) {
    if (state !== "online") {
      this.room = undefined;
      const reason = state === "connecting" ? "cancelled" : "offline";
      for (const request of this.#requests.values()) request.reject(new Refusal(reason));
      this.#requests.clear();
    }
    if (state === this.state) return;
    this.state = state;
    this.emit("state", state);
  }

  /**
   * @protected
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @param {Message} message */
  #answer(message) {
    const { type, id } = message;
    for (const request of this.#requests.values()) if (request.answerType === type) request.answer = message;
    if (type !== "done" && type !== "error") return;
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    if (type === "done") request?.resolve(request.answer);
    else if (request) request.reject(refusalOf(message));
    else this.emit("unclaimed", message);
  }
}
