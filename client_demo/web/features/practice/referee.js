// Runs a practice game in the browser. To the race screen it is a connection, and answers as the server would.

import { RUNS } from "../../../js/position.js";
import { headway, opening, play } from "../../../js/rules.js";
import { connection } from "../../app/connection.js";
import { serverNow } from "../../app/server-time.js";
import { noteCleared } from "./cleared.js";
import { keep, MOST_ACTIONS, send } from "./kept.js";
import { actionOf, numberOf } from "./numbers.js";

/** @typedef {import("../../../js/types.js").Message} Message */

const DAY_MS = 86_400_000;

export class Referee extends EventTarget {
  state = "online";
  /** The `performance.now()` at which the clock would have read nothing, had it never stood still. */
  #began;
  /** @type {import("../../../js/rules.js").State} */
  #table;

  /** The clock runs from now on. @param {import("./kept.js").Kept} game */
  constructor(game) {
    super();
    this.game = game;
    this.me = game.player ?? "me";
    this.#began = performance.now() - game.ms;
    this.#table = opening(game.layout, game.rules);
    for (const [, number] of game.actions) this.#table = this.#after(actionOf(number));
  }

  get #ms() {
    if (this.game.state === "over") return this.game.ms;
    return Math.min(Math.ceil(performance.now() - this.#began), DAY_MS);
  }

  /** @returns {import("../../../js/types.js").Room} as much of one as the race screen reads */
  get room() {
    const { id, rules, seed, state, actions } = this.game;
    const { position } = this.#table;
    const { runs, stock } = position;
    const over = state === "over";
    const progress = { seq: actions.length, runs, stock, headway: headway(position) };
    const status = runs === RUNS ? "won" : over ? "stopped" : "racing";
    const seat = { player: this.me, name: connection.me?.name ?? "", kind: "human", online: true, status };
    return /** @type {any} */ ({
      code: id,
      kind: "practice",
      phase: over ? "finished" : "racing",
      ended: over ? "done" : null,
      policy: { hints: true },
      rules,
      deal_name: seed,
      starts_at: serverNow() - this.#ms,
      ends_at: null,
      players: [{ ...seat, ...progress, ms: over ? this.#ms : null, best: [runs, progress.headway, 0] }],
    });
  }

  /** @param {string} type @param {(message: any) => void} listener @param {AbortSignal} [signal] */
  on(type, listener, signal) {
    this.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {Message} message an action, which the table has checked by the same rules */
  send(message) {
    const { actions, rules, seed } = this.game;
    if (actions.length >= MOST_ACTIONS) {
      this.#tell({ type: "error", code: "too_many_actions", seq: message.seq });
      return true;
    }
    const action = /** @type {import("../../../js/position.js").Action} */ (message);
    this.#table = this.#after(action);
    actions.push([this.#ms, numberOf(action)]);
    const won = this.#table.position.runs === RUNS;
    // Actions at 0 ms were taken over from another game.
    if (won && seed && actions[0][0] > 0) noteCleared(rules.suits, seed);
    this.showBoard();
    this.save(won);
    return true;
  }

  /** With the link down there is no advice, and the quick hint serves. @param {Message} message */
  async request({ type }) {
    if (type !== "get_hint") return this.save(true);
    return connection.state === "online" ? send("hint", this.game) : undefined;
  }

  showBoard() {
    const { position, past } = this.#table;
    const columns = position.columns.map((column, index) => ({ index, ...column }));
    const seq = this.game.actions.length;
    this.#tell({ type: "board", player: this.me, seq, ...position, columns, can_undo: past !== null });
  }

  /** Stores the game and its clock. */
  save(over = false) {
    this.game.ms = Math.max(this.#ms, this.game.actions.at(-1)?.[0] ?? 0);
    this.game.state = over ? "over" : "own";
    keep(this.game);
    if (over) this.#tell({ type: "room", ...this.room });
  }

  /** @param {import("../../../js/position.js").Action} action */
  #after(action) {
    return play(this.#table, action, this.game.rules, this.game.layout);
  }

  /** The table does not expect an answer while it is still sending. @param {Message} detail */
  #tell(detail) {
    queueMicrotask(() => this.dispatchEvent(new CustomEvent(detail.type, { detail })));
  }
}
