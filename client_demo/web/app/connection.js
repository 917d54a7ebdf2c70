// The page's one conversation with the server: the client package's connection, with this browser's player on it.

import { Connection } from "../../js/connection.js";
import { language } from "../i18n.js";
import { api } from "./api.js";
import { Refusal, TEMPORARY_ERRORS } from "./errors.js";
import { features } from "./features.js";
import { asleep, framed, whenAwake } from "./framing.js";
import { INSTANCE } from "./instance.js";
import { readServerTime } from "./server-time.js";
import { url } from "./site.js";
import { recall, remember } from "./storage.js";
import { giveUp, keepToken, nextGuest, renewCookie, restoreToken, storedToken } from "./token.js";

/** @typedef {import("../../js/types.js").Message} Message */

/** How long a request waits for a link before it is refused as `offline`. */
const PATIENCE_MS = 10_000;
/** The same, on a page that was opened with no link and has had none since. */
const NO_LINK_PATIENCE_MS = 2500;

/** Gets the token back if storage has lost it. */
async function findToken() {
  try {
    return storedToken() === undefined && (await restoreToken()) ? "ended" : "settled";
  } catch {
    return "unreachable";
  }
}

/** A random number that outlives a change of player. It says nothing of the device; see docs/operators/moderation.md. */
function browserMark() {
  if (typeof recall("browser") !== "string") remember("browser", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  return recall("browser");
}

/**
 * It also tells of `switched` (we were one player, and are about to be another), `forgotten` (the server no longer knows
 * our token) and `created` (the token of a guest who is new).
 */
class PageConnection extends Connection {
  /** @type {Message | undefined} the last `caster` */
  caster;
  /** @type {Set<import("./features.js").Feature>} those whose fields spoiled a `hello`, and are not asked for more */
  refusedFeatures = new Set();

  /** @type {import("./features.js").Feature[]} those who added fields to the last `hello` */
  #helloFeatures = [];
  /** @type {string | undefined} the token in the last `hello` */
  #sentToken;
  /** @type {ReturnType<typeof findToken> | undefined} begun by `prepare`, for the first `hello` */
  #finding;
  #greetings = 0;
  #greetedAt = 0;

  constructor() {
    super(url(""));
    addEventListener("storage", () => this.me && this.#overtaken() && this.#switch(storedToken()));
    whenAwake(() => {
      if (this.state === "idle" || this.me?.token) return;
      this.me = undefined; // An onlooker was nobody, so this is no change of player.
      this.reset();
    });
  }

  /** This player's secret, if there is one yet. The tabs of a browser are one player, but a frame keeps its own. */
  get token() {
    /** @type {string | undefined} */
    const own = this.me?.token;
    return (framed ? (own ?? storedToken()) : (storedToken() ?? own)) || undefined;
  }

  /** Takes the round trips that come before a `hello`, side by side. Nobody hears of them until `start`. */
  prepare() {
    if (this.state !== "idle" || asleep()) return;
    this.socket.open();
    this.#finding = findToken();
  }

  /** Connects, unless that has been done. A frame waits for its visitor, unless it is a bare page that only watches. */
  start() {
    if (this.state !== "idle" || (asleep() && document.documentElement.dataset.frame !== "bare")) return;
    if (this.socket.readyState === WebSocket.CLOSED) this.socket.open();
    this.setState("connecting");
    if (this.socket.readyState === WebSocket.OPEN) this.greet();
  }

  /** Tries at once, when the link is down. */
  retry() {
    this.socket.wake();
  }

  /**
   * Only for `changePlayer`. The socket is closed first, so that the end of our token does not come as news.
   * @param {() => Promise<string | undefined>} work gives the next token, or none for a new guest
   */
  async become(work) {
    this.socket.close();
    this.setState("connecting");
    try {
      const token = await work();
      keepToken(token ?? "");
      this.#switch(token);
    } catch (error) {
      this.reset();
      throw error;
    }
  }

  /**
   * Connects, and calls back on every greeted socket: now, and after each reconnect.
   * @param {() => void} listener
   * @param {AbortSignal} [signal]
   */
  whenOnline(listener, signal) {
    this.on("online", listener, signal);
    if (this.state === "online") listener();
    this.start();
  }

  /** @returns {Promise<Message>} the `welcome`, once there is one */
  async greeted() {
    if (this.state === "banned") throw new Refusal("banned");
    const done = new AbortController();
    this.retry();
    const patience = this.state === "offline" && !this.me ? NO_LINK_PATIENCE_MS : PATIENCE_MS;
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Refusal(this.state === "banned" ? "banned" : "offline")), patience);
      this.whenOnline(() => resolve(undefined), done.signal);
    }).finally(() => done.abort());
    return /** @type {Message} */ (this.me);
  }

  /**
   * Waits a while for a link first.
   * @param {Message} message
   * @param {string} [answerType]
   */
  async request(message, answerType) {
    if (this.state !== "online") await this.greeted();
    return super.request(message, answerType);
  }

  /**
   * Calls a route as the player, once the greeting has settled who that is.
   * @param {string} path under `api/`
   * @param {Parameters<typeof api>[1]} [options]
   */
  async call(path, options) {
    return api(path, { ...options, token: (await this.greeted()).token });
  }

  /** @protected */
  async greet() {
    const turn = ++this.#greetings;
    const finding = this.#finding ?? (!this.me && findToken());
    this.#finding = undefined;
    const outcome = await finding;
    if (outcome === "ended") this.emit("forgotten");
    // A new guest would take the place of the player in the cookie.
    if (outcome === "unreachable") return turn === this.#greetings && this.socket.fail();
    const trusted = features.filter((feature) => !this.refusedFeatures.has(feature));
    const asked = trusted.map(async (feature) => feature.hello?.());
    const extras = await Promise.all(asked.map((fields) => fields.catch(reportError)));
    // A slow feature may answer when a newer socket is already being greeted.
    if (turn !== this.#greetings) return;
    this.#helloFeatures = trusted.filter((_, index) => extras[index]);
    this.#sentToken = this.token;
    this.#greetedAt = performance.now();
    const hello = { type: "hello", language: language(), token: this.#sentToken, browser: browserMark() };
    this.socket.send(Object.assign(hello, { instance: INSTANCE, onlooker: asleep() }, ...extras));
  }

  /** @protected @param {Message} error */
  greetingRefused(error) {
    if (error.code === "banned") {
      this.socket.close();
      this.setState("banned");
    } else if (!TEMPORARY_ERRORS.has(error.code) && this.#dropCause(error)) this.greet();
    else this.socket.fail();
  }

  /**
   * Drops one thing that may have spoiled the `hello`: the token last, since it cannot be had again.
   * @param {Message} error
   */
  #dropCause(error) {
    if (this.#helloFeatures.length) this.#refuseFeatures(error);
    else if (error.code === "bad_token" && this.#sentToken) this.#forget(this.#sentToken);
    else return false;
    return true;
  }

  /** @param {Message} error */
  #refuseFeatures(error) {
    for (const feature of this.#helloFeatures) {
      this.refusedFeatures.add(feature);
      feature.helloRefused?.({ code: error.code, message: error.message });
    }
  }

  /** @param {string} token */
  #forget(token) {
    if (storedToken() === token) keepToken(nextGuest(token));
    giveUp(token);
    this.#leavePlayer();
    this.emit("forgotten");
  }

  #leavePlayer() {
    if (!this.me) return;
    this.me = undefined;
    remember("room", undefined);
    this.emit("switched");
  }

  /** Whether another tab has made this browser another player since our `hello`. */
  #overtaken() {
    const stored = storedToken();
    return !framed && Boolean(stored) && stored !== (this.me?.token ?? this.#sentToken);
  }

  /** @param {string | undefined} token the next, which may be the same player's, as after a first sign-in */
  #switch(token) {
    if (this.me && token?.startsWith(this.me.player)) this.me = { ...this.me, token };
    else this.#leavePlayer();
    this.#sentToken = undefined;
    this.reset();
  }

  /** @protected @param {Message} message */
  receive(message) {
    if (message.type === "welcome" && message.token) {
      if (this.#overtaken()) return this.#switch(storedToken());
      const isNew = message.token !== (this.me?.token ?? this.#sentToken);
      if (isNew || storedToken() === undefined) keepToken(message.token);
      if (isNew && !message.has_account) this.emit("created", message.token);
      // A site's JWT, or the end of our token, has made us someone else. No page may act as them unawares.
      if (this.me && this.me.player !== message.player) return this.#switch(message.token);
    }
    if (message.type === "welcome" && this.state !== "online") {
      readServerTime(message.now, this.#greetedAt);
      renewCookie(message.token);
    }
    if (message.type === "pong") readServerTime(message.now, message.echo);
    if (message.type === "caster") this.caster = message;
    super.receive(message);
  }
}

export const connection = new PageConnection();
