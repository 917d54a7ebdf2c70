// One player on one server.

import { codeIn, siteOf } from "./address.js";
import { Calls } from "./calls.js";
import { call } from "./http.js";
import { Refusal } from "./refusal.js";
import { Routes } from "./routes.js";
import { Session } from "./session.js";
import { pause } from "./socket.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Move} Move
 * @typedef {import("./types.js").Message} Message
 */

const REVIEW_POLL_MS = 500;
const RULES = ["suits", "undo", "relaxed", "face_up", "countdown", "time_limit", "grace"];
const never = () => false;

/**
 * A call resolves once the server has answered, or rejects with a `Refusal`. When the link drops, calls wait while the
 * client reconnects and returns to its room, and an action is applied exactly once.
 */
export class Client extends Routes {
  #site;
  #session;
  #mirror;
  #calls;

  /**
   * @param {string | URL} [address] `host:port`, the server's page, or a link to a room, an event or a club
   * @param {import("./session.js").Options} [options]
   */
  static async connect(address = "127.0.0.1:8080", options = {}) {
    const site = siteOf(address);
    const session = new Session(site, options);
    await session.until(() => session.settled);
    return new Client(site, session);
  }

  /** @private @param {string} site @param {Session} session */
  constructor(site, session) {
    super(site, () => this.token);
    this.#site = site;
    this.#session = session;
    this.#mirror = session.mirror;
    this.#calls = new Calls(session);
  }

  /** Your seat stays yours. */
  close() {
    this.#session.end(new Refusal("offline", "The client is closed."));
  }

  get player() {
    return this.#mirror.player;
  }

  /** @returns {string} */
  get name() {
    return this.#session.me?.name;
  }

  /** Give it to a later client to be this player again. @returns {string} */
  get token() {
    return this.#session.me?.token;
  }

  get room() {
    if (this.#mirror.room) return this.#mirror.room;
    throw this.#mirror.putOut ?? new Refusal("not_in_room", "You are in no room.");
  }

  get board() {
    return this.#mirror.ownBoard();
  }

  /** By player: your own, or those that a spectator may see. @returns {ReadonlyMap<string, Board>} */
  get boards() {
    return this.#mirror.boards;
  }

  /** The other racers' latest, by player. @returns {ReadonlyMap<string, import("./types.js").Progress>} */
  get progress() {
    return this.#mirror.progress;
  }

  /** The one that you have entered or follow, as it now stands. */
  get event() {
    if (this.#mirror.event) return this.#mirror.event;
    throw new Refusal("no_such_event", "You follow no event.");
  }

  /** When the operator has said that the server restarts, in its ms. You need do nothing about it. */
  get restartAt() {
    return this.#mirror.restartAt;
  }

  get racing() {
    const racer = this.room.players.find(({ player }) => player === this.player);
    return racer?.status === "racing" && this.boards.get(this.player)?.won === false;
  }

  /** @param {import("./types.js").Settings} [settings] */
  async create(settings = {}) {
    // The server passes over fields that it does not know.
    const stray = RULES.find((rule) => rule in settings);
    if (stray) throw new TypeError(`${stray} belongs in rules: { ${stray}: … }.`);
    // Sent twice, it leaves an empty lobby behind, which expires.
    return this.#insist({ ...settings, type: "create" });
  }

  /** Takes a seat, or resumes yours. @param {string} code or the room's link */
  join(code) {
    return this.#insist({ type: "join", code: codeIn(code) });
  }

  /** @param {string} code @param {Record<string, unknown>} [fields] the others of the `watch` message */
  async watch(code, fields = {}) {
    const room = await this.#insist({ ...fields, type: "watch", code: codeIn(code) });
    this.#mirror.watch = fields;
    return room;
  }

  /** Your one attempt at today's deal: new, running or finished. A new one starts with `ready`. @param {number} [suits] */
  daily(suits) {
    return this.#insist({ type: "daily", suits });
  }

  /** In a tournament you are then taken to each round's room. @param {string} event its code or link */
  enter(event) {
    return this.#follow({ type: "enter", event: codeIn(event) });
  }

  /** Keeps `event` up to date, without entering. @param {string} event */
  follow(event) {
    return this.#follow({ type: "follow_event", event: codeIn(event) });
  }

  /** Your one attempt at the open round. One in a lobby starts with `ready`. @param {string} event */
  async attempt(event) {
    const room = await this.#insist({ type: "attempt", event: codeIn(event) });
    this.#mirror.following = { type: "enter", event: codeIn(event) };
    return room;
  }

  /**
   * Enters, and yields your board in each round that is open to you, until the event ends or you are out.
   * @param {string} event
   * @returns {AsyncGenerator<Board, void>}
   */
  async *rounds(event) {
    const isThrough = () => this.event.phase === "finished" || this.event.me.out !== null || !this.event.me.entered;
    const openRound = () => this.event.open && this.event.me.can_play && `${this.event.season} ${this.event.open}`;
    const tried = new Set();
    await this.enter(event);
    for (;;) {
      await this.until(() => isThrough() || (openRound() && !tried.has(openRound())));
      if (isThrough()) return;
      tried.add(openRound());
      const board = await this.#beginRound().catch((error) => {
        // Else the round has closed just now.
        if (error.code !== "not_open" && error.code !== "no_such_room") throw error;
      });
      if (board) yield board;
    }
  }

  /** @param {number} [strength] 1 to 5 for the honest player; without it the bot knows the deal */
  raceBot(suits = 1, pace = "casual", strength = undefined) {
    return this.#insist({ type: "race_bot", suits, pace, strength });
  }

  /** A game alone, which starts at once. @param {Record<string, unknown>} [settings] of the `practise` message */
  practise(settings) {
    return this.#insist({ ...settings, type: "practise" });
  }

  /**
   * Practice from after action `seq` of a finished game: by default, the end of yours in this room.
   * @param {number} [seq]
   * @param {{code?: string, player?: string}} [game]
   */
  async playOn(seq, { code = this.room.code, player } = {}) {
    return this.#insist({ type: "play_on", seq, code, player });
  }

  /** In practice: what the honest player would do now. @returns {Promise<import("./types.js").Hint>} */
  hint() {
    return this.request({ type: "get_hint" }, "hint", { resend: true });
  }

  /**
   * Waits for the review of a game whose deal is public: by default, yours in this room.
   * @param {string} [code]
   * @param {string} [player]
   * @returns {Promise<import("./types.js").Review>}
   */
  async review(code = this.room.code, player = this.player) {
    const address = `${this.#site}api/rooms/${encodeURIComponent(codeIn(code))}/review/${encodeURIComponent(player)}`;
    for (;;) {
      const response = await call(address, { token: this.token });
      if (response.status === 200) return response.json();
      await pause(REVIEW_POLL_MS);
    }
  }

  /** Invites a rival or a club's member to your lobby, or to an event. @param {string} player @param {{event?: string}} [to] */
  async invite(player, { event } = {}) {
    const where = event ? { event: codeIn(event) } : { room: this.room.code };
    await this.api("invitations", { body: { player, ...where } });
  }

  /**
   * Waits for an opponent, however long it takes; `signal` leaves the queue. The match starts by itself.
   * With `now` there is no wait: you race a recording, or your game becomes one.
   * @param {number} [suits]
   * @param {{now?: boolean, signal?: AbortSignal}} [options]
   */
  async match(suits = 1, { now, signal } = {}) {
    if (now) return this.#insist({ type: "match", suits, now });
    await this.#calls.queue({ type: "match", suits }, signal);
    return this.room;
  }

  /**
   * Your games that are `waiting` for an opponent, and the `results` whose codes you have not yet `seen`.
   * @param {string[]} [seen]
   * @returns {Promise<Message>}
   */
  recordings(seen = []) {
    return this.request({ type: "get_recordings", seen }, "recordings", { resend: true });
  }

  ready() {
    return this.#insist({ type: "ready" }, () => this.room.phase !== "lobby");
  }

  /** For the host: starts with those who are ready. */
  start() {
    return this.#insist({ type: "start" }, () => this.room.phase !== "lobby");
  }

  /** Gives up, to be ranked on the best that you reached. Does nothing once your game is over. */
  async stop() {
    try {
      return await this.#insist({ type: "stop" }, () => !this.racing);
    } catch (error) {
      if (this.racing || this.room.phase === "lobby" || this.room.phase === "countdown") throw error;
      return this.room;
    }
  }

  /** Once you have won or stopped: ends the race without waiting for a bot, a ghost, or those long away. */
  end() {
    return this.#insist({ type: "end" });
  }

  /** It is never sent twice. @param {"hello" | "good_luck" | "nice" | "oops" | "good_game" | "thanks"} emote */
  async react(emote) {
    await this.request({ type: "react", emote });
  }

  async rematch() {
    const { code } = this.room;
    return this.#insist({ type: "rematch" }, () => this.room.code !== code);
  }

  async leave() {
    await this.#calls.request({ type: "leave" }, { arrived: () => !this.#mirror.room });
  }

  /** @param {Move} move */
  move(move) {
    return this.#calls.act({ ...move, type: "move" });
  }

  deal() {
    return this.#calls.act({ type: "deal" });
  }

  undo() {
    return this.#calls.act({ type: "undo" });
  }

  restart() {
    return this.#calls.act({ type: "restart" });
  }

  /** @param {import("./position.js").Action} action in its written form, as hints and replays give it */
  play(action) {
    return this.#calls.act({ ...action, ms: undefined });
  }

  /**
   * Lets a function play this game until it wins, gives up with null, or the race or round ends.
   * @param {(board: Board) => Move | "deal" | null | Promise<Move | "deal" | null>} bot
   */
  async playOut(bot) {
    await this.started();
    const { code } = this.room;
    const isOn = () => this.room.code === code && this.racing;
    while (isOn()) {
      const answer = await bot(this.board);
      if (answer !== null && answer !== "deal" && typeof answer !== "object") {
        throw new TypeError(`A bot returns a move, "deal" or null, not ${answer}.`);
      }
      try {
        if (isOn()) await (answer === null ? this.stop() : answer === "deal" ? this.deal() : this.move(answer));
      } catch (/** @type {any} */ error) {
        // The time may have run out while the action was on its way.
        if (error.code === "not_racing") return;
        if (isOn()) throw error;
      }
    }
  }

  /** Waits for the cards. */
  started() {
    return this.until(() => ["racing", "finished"].includes(this.room.phase) && this.boards.get(this.player));
  }

  /** Waits for the end of the race. */
  finished() {
    return this.until(() => this.room.phase === "finished" && this.room);
  }

  /**
   * Calls `check` as messages come, and gives its first true value.
   * @template T
   * @param {() => T} check
   * @param {AbortSignal} [signal]
   */
  until(check, signal) {
    return this.#session.until(check, signal);
  }

  /**
   * Sends any other message. If the link is lost first, it is refused as `offline`, or with `resend` sent again.
   * @param {Message} message
   * @param {string} [answer] the type of the reply to give
   */
  request(message, answer, { resend = false } = {}) {
    return this.#calls.request(message, { answer, arrived: resend ? never : undefined });
  }

  /**
   * Calls `listener` with each message, after the client has taken it in.
   * @param {(message: Message) => void} listener
   * @returns {() => void} ends that
   */
  listening(listener) {
    const listening = new AbortController();
    this.#session.on("message", listener, listening.signal);
    return () => listening.abort();
  }

  async #beginRound() {
    const { code, season, open } = this.event;
    const owner = this.#mirror.room?.owner;
    if (owner?.event !== code || owner.season !== season || owner.round !== open) await this.attempt(code);
    if (this.room.phase === "lobby") await this.ready();
    return this.started();
  }

  /** @param {Message} message */
  async #follow(message) {
    await this.#calls.request(message, { arrived: never });
    this.#mirror.following = message;
    return this.event;
  }

  /**
   * For a call that the room answers. After a break it is sent again, unless it has `arrived`.
   * @param {Message} message
   * @param {() => boolean} [arrived]
   */
  async #insist(message, arrived = never) {
    await this.#calls.request(message, { arrived });
    return this.room;
  }
}
