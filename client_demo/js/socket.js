// A socket that keeps itself open: it finds a dead link by `ping`, and comes back with backoff.

import { siteAnswers } from "./http.js";

/** @typedef {import("./types.js").Message} Message */

const QUIET_MS = 4000;
const PONG_MS = 5000;
const WAKING_PONG_MS = 2500;
const OPEN_MS = 8000;
const RESYNC_MS = 30_000;
/** The server answers in order, so a `pong` may wait behind a deal that is being prepared. */
const PREPARING_MS = 90_000;

/** A WebSocket's `readyState`, since Node may have no such class to ask. */
const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** Node brings its own way to open a socket. */
export const platform = {
  /** @param {string} address @param {string} protocol */
  dial: (address, protocol) => new WebSocket(address, protocol),
};

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * How long to wait before trying again. The spread keeps a crowd from returning at one instant.
 * @param {number} failures in a row
 */
export function backoff(failures) {
  return Math.min(250 * 2 ** failures, 8000) * (0.5 + Math.random() / 2);
}

export class ReconnectingSocket {
  /** Failures since the link was last known to be good. */
  failures = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #pingedAt = 0;
  #turn = 0;
  #wanted = false;
  #preparing = false;
  #site;
  #events;

  /**
   * @param {string} site its address, which ends in a slash
   * @param {{opened(): void, received(message: Message): void, lost(): void}} events
   */
  constructor(site, events) {
    this.#site = site;
    this.#events = events;
    if (!globalThis.document) return;
    for (const type of ["online", "offline", "pageshow"]) addEventListener(type, () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  get readyState() {
    return this.#socket?.readyState ?? CLOSED;
  }

  /** Opens a new socket, in place of any other. */
  open() {
    this.close();
    this.#wanted = true;
    const socket = platform.dial(`${this.#site.replace(/^http/, "ws")}ws`, "spider.v1.json");
    this.#socket = socket;
    this.#after(OPEN_MS, () => this.fail());
    socket.onopen = () => this.#events.opened();
    socket.onclose = () => this.fail();
    // A close follows each error, but Node ends a process whose errors nobody hears.
    socket.onerror = () => {};
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
  }

  close() {
    this.#turn++;
    this.#wanted = this.#preparing = false;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    // Browsers report closing a socket that is still opening as an error.
    const socket = this.#socket;
    if (socket.readyState === CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    this.#socket = undefined;
  }

  /** Gives the socket up, and tries again later. */
  fail() {
    this.close();
    this.#wanted = true;
    this.#after(backoff(this.failures++), () => this.#reopen());
    this.#events.lost();
  }

  /** Firefox holds a socket back for up to a minute after many have failed, so in an outage plain HTTP asks first. */
  async #reopen() {
    clearTimeout(this.#timer);
    const turn = ++this.#turn;
    const worthTrying = this.failures < 2 || (await siteAnswers(this.#site));
    if (turn !== this.#turn) return;
    if (worthTrying) this.open();
    else this.fail();
  }

  /** Something has changed out there: try now, or check that the socket still works. */
  wake() {
    if (!this.#wanted) return;
    if (!this.#socket) this.#reopen();
    else if (this.#socket.readyState === OPEN && !this.#preparing) this.ping(WAKING_PONG_MS);
  }

  /**
   * @param {Message} message
   * @returns {boolean} whether it was handed to the network
   */
  send(message) {
    if (this.#socket?.readyState !== OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  ping(patience = PONG_MS) {
    this.#pingedAt = performance.now();
    this.send({ type: "ping", echo: Math.round(this.#pingedAt) });
    this.#after(patience, () => this.fail());
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "pong") this.#preparing = false;
    if (message.type === "preparing") {
      this.#preparing = true;
      this.ping(PREPARING_MS);
    } else if (!this.#preparing) {
      if (this.#pingedAt && performance.now() - this.#pingedAt > RESYNC_MS) this.ping();
      else this.#after(QUIET_MS, () => this.ping());
    }
    this.#events.received(message);
  }

  /**
   * @param {number} ms
   * @param {() => void} action replaces whatever was due
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
