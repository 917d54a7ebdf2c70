/** One racer's seat in a running race, which answers as docs/protocol.md says. */

import { opening, play } from "../../../client_demo/js/rules.js";

export const [CODE, ME] = ["ABCD2345", "ada"];
const RULES = { suits: 1, undo: "free", relaxed: false, face_up: true, countdown: 0, time_limit: 900, grace: 120 };

export class Server {
  /** The stored actions. */
  log = [];
  status = "racing";
  ended = null;
  /** The socket that joined last. */
  holder = null;
  #cards;
  #events;

  /** `events` hears when a socket takes the seat from another tab, and when one stops the game. */
  constructor(cards, events) {
    this.#cards = cards;
    this.#events = events;
    this.state = opening(cards, RULES);
  }

  receive(socket, { id, ...message }) {
    const code = this.#answer(socket, message);
    if (code) socket.answer({ type: "error", code, message: "Refused.", id, seq: message.seq });
    else if (id) socket.answer({ type: "done", id });
  }

  end() {
    this.status = "stopped";
    this.ended = "grace";
    this.holder?.answer(this.room());
  }

  room() {
    const racer = { kind: "human", ready: true, runs: 0, headway: 0, stock: 5, ms: 0, end_at: null, best: [0, 0, 0] };
    const place = this.ended ? 1 : null;
    return {
      type: "room",
      code: CODE,
      phase: this.ended ? "finished" : "racing",
      kind: "friendly",
      policy: { hosted: true },
      host: "bo",
      rules: RULES,
      seats: 2,
      starts_at: 0,
      ends_at: 900_000,
      ended: this.ended,
      round: 1,
      tally: [],
      players: [
        { ...racer, player: ME, name: "Ada", place, status: this.status, seq: this.log.length, online: !!this.holder },
        { ...racer, player: "bo", name: "Bo", place, status: this.ended ? "won" : "racing", seq: 0, online: true },
      ],
    };
  }

  /** Gives an error's code if it refuses. */
  #answer(socket, { type, seq, ...fields }) {
    if (type === "ping") return socket.answer({ type: "pong", now: 0, echo: fields.echo });
    if (type === "hello") {
      socket.instance = fields.instance;
      return socket.answer({ type: "welcome", player: ME, name: "Ada", token: "token", now: 0, protocol: 2 });
    }
    if (type === "join") return this.#join(socket, fields);
    if (socket !== this.holder) return "not_racing";
    if (type !== "stop") return this.#play(socket, seq, { type, ...fields });
    if (this.status === "racing") this.#events.stopped(socket.tab);
    this.status = "stopped";
    return socket.answer(this.room());
  }

  #join(socket, { resume }) {
    const before = this.holder;
    if (resume && before?.instance !== socket.instance) return "replaced";
    if (before?.tab !== socket.tab) this.#events.taken(socket.tab);
    if (before !== socket) before?.answer({ type: "error", code: "replaced", message: "Replaced." });
    this.holder = socket;
    socket.answer(this.room());
    return socket.answer(this.#board());
  }

  #play(socket, seq, action) {
    if (seq <= this.log.length) return socket.answer(this.#board());
    if (this.status !== "racing") return "not_racing";
    if (seq > this.log.length + 1) return "bad_seq";
    const before = this.state.position;
    try {
      this.state = play(this.state, action, RULES, this.#cards);
    } catch {
      return "illegal_move";
    }
    this.log.push(action);
    return socket.answer(this.#board(before));
  }

  /** A whole board, or the columns that have changed since `before`. */
  #board(before) {
    const { position, past } = this.state;
    const columns = position.columns
      .map((column, index) => ({ index, ...column }))
      .filter(({ index }) => position.columns[index] !== before?.columns[index]);
    const action = before ? undefined : this.log.at(-1);
    return { ...position, type: "board", player: ME, seq: this.log.length, columns, can_undo: !!past, action };
  }
}
