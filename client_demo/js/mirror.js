// What the server's messages add up to. No I/O.

import { Board } from "./board.js";
import { COLUMNS } from "./position.js";
import { EVICTIONS, Refusal, refusalOf } from "./refusal.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Room & {standings: import("./types.js").Racer[]}} RankedRoom */

export class Mirror {
  player = "";
  /** @type {RankedRoom | undefined} */
  room;
  /** @type {Map<string, Board>} */
  boards = new Map();
  /** @type {Map<string, import("./types.js").Progress>} */
  progress = new Map();
  /** @type {Refusal | undefined} why the player is no longer in the room */
  putOut;
  /** The fields of the last `watch`, which may hold a caster's key. */
  watch = {};
  /** @type {import("./types.js").EventView | undefined} */
  event;
  /** @type {Message | undefined} what makes a new connection follow the event */
  following;
  /** @type {number | null} */
  restartAt = null;

  /** @param {any} message */
  take(message) {
    const { type, player } = message;
    if (type === "welcome") this.player = player;
    else if (type === "room") this.#takeRoom(message);
    else if (type === "board" && (this.boards.has(player) || message.columns.length === COLUMNS)) {
      this.boards.set(player, new Board(message, this.boards.get(player)));
    } else if (type === "progress") this.progress.set(player, message);
    else if (type === "event") this.event = message;
    else if (type === "restart_notice") this.restartAt = message.at;
    else if (type === "left" || type === "queued") this.leave();
    else if (type === "error" && putsOut(message)) this.leave(refusalOf(message));
  }

  /** @param {Refusal} [why] */
  leave(why) {
    this.room = undefined;
    this.putOut = why;
    this.boards.clear();
    this.progress.clear();
  }

  ownBoard() {
    const board = this.boards.get(this.player);
    if (board) return board;
    throw this.putOut ?? new Refusal("not_racing", "You have no board: no race of yours has begun here.");
  }

  /** What returns a new connection to the room, unless another device has the seat. @returns {Message | undefined} */
  wayBack() {
    if (!this.room) return undefined;
    const { code, players, host } = this.room;
    if (players.some(({ player }) => player === this.player)) return { type: "join", code, resume: true };
    if (host === this.player) return { type: "join", code, resume: true, or_watch: true };
    return { ...this.watch, type: "watch", code };
  }

  /** @param {import("./types.js").Room} room */
  #takeRoom(room) {
    if (this.room?.code !== room.code) this.leave();
    const standings = room.players.filter(({ place }) => place).sort((a, b) => Number(a.place) - Number(b.place));
    this.room = { ...room, standings };
  }
}

/** Unasked for, `no_such_room` means that the lobby has expired. @param {Message} error */
function putsOut({ code, id }) {
  return EVICTIONS.has(code) || (code === "no_such_room" && id === undefined);
}
