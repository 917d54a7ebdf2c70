/** Keeps the server's last word, and the actions that it has not answered yet. The table shows their sum. */

import { COLUMNS, DEALS, patch, RUNS } from "../../js/position.js";
import { advance, opening, refusal } from "../../js/rules.js";

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").BoardMessage} BoardMessage
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {Action & {seq: number}} Numbered
 * @typedef {object} Extra
 * @property {boolean} deeper The server can undo further back than `past` goes, as after a reload.
 * @property {boolean} blind An undo or restart went to a position that only the server knows.
 * @property {Action[]} undone What can be redone, the next one last.
 * @typedef {import("../../js/rules.js").State & Extra} Standing
 * @typedef {NonNullable<ReturnType<Prediction["save"]>>} Saved
 * @typedef {import("../../js/rules.js").Reason | "waiting" | "undo_off" | "undo_safe" | "nothing_to_undo" | "no_restart"} Reason
 */

const MOST_PENDING = 200;
const MOST_SAVED_UNDOS = 100;

export class Prediction {
  /** The last answered `seq`. */
  seq = 0;
  /** @type {Numbered[]} */
  pending = [];
  /** Whether the player has asked to stop after `pending`. The wish lapses if the game has gone on elsewhere. */
  stopping = false;
  /** How many actions were refused because they came after the end. */
  late = 0;
  /** The answered game with the pending actions played on it. @type {Standing | null} */
  shown = null;
  /** @type {Standing | null} */
  #answered = null;
  /** Cards that this player has already seen, which can turn again without a wait. @type {import("../../js/rules.js").Layout} */
  #seen = { columns: Array.from({ length: COLUMNS }, () => []), stock: [] };
  /** @type {Position | null} */
  #opening = null;
  /** How many of `pending` this connection has carried. */
  #sent = 0;
  /** Actions that were in flight behind a refused one: each will get an error that means nothing. @type {number[]} */
  #doomed = [];
  /** @type {"open" | "joining" | "throttled"} */
  #link = "joining";
  #rules;
  #send;

  /** @param {import("../../js/rules.js").Rules} rules @param {(action: Numbered) => void} send */
  constructor(rules, send) {
    this.#rules = rules;
    this.#send = send;
  }

  /** Why this action cannot be taken now, or null. @param {Action} action @returns {Reason | null} */
  refusal(action) {
    const { shown } = this;
    const undo = this.#rules.undo ?? "free";
    if (!shown || this.pending.length >= MOST_PENDING) return "waiting";
    if (shown.position.runs === RUNS) return "won";
    if (action.type === "restart") return undo === "free" ? null : "no_restart";
    if (action.type !== "undo") return shown.blind ? "waiting" : refusal(shown.position, action, this.#rules);
    if (shown.past || shown.deeper) return null;
    return undo === "off" ? "undo_off" : undo === "safe" ? "undo_safe" : "nothing_to_undo";
  }

  /** Takes an action, or says why not. @param {Action} action */
  act(action) {
    const reason = this.refusal(action);
    if (reason || !this.shown) return reason;
    this.pending.push({ ...action, seq: this.seq + this.pending.length + 1 });
    this.shown = this.#step(this.shown, action);
    this.#flush();
    return null;
  }

  /** Takes a line of legal moves, unless there is no room for them all. @param {Action[]} moves */
  actAll(moves) {
    return this.pending.length + moves.length <= MOST_PENDING && moves.every((move) => !this.act(move));
  }

  /** The action that the last undo took back, unless the game has gone another way since. */
  get redo() {
    return this.shown?.undone.at(-1);
  }

  /** @param {import("../../js/rules.js").Layout} layout the whole deal */
  know(layout) {
    this.#seen = layout;
    this.#opening = opening(layout, this.#rules).position;
  }

  /** Holds everything back until the next whole board. */
  hold() {
    this.#link = "joining";
  }

  /** Sends again what a rate limit turned away. */
  retry() {
    if (this.#link === "throttled") this.#link = "open";
    this.#flush();
  }

  /**
   * @param {BoardMessage} message
   * @returns {boolean} Whether actions that were shown have been dropped, because the server has another game.
   */
  board(message) {
    const whole = message.columns.length === COLUMNS;
    const before = this.#answered;
    if (!whole && (!before || message.seq !== this.seq + 1)) return false;

    const position = patch(before?.position ?? null, message);
    const steps = message.seq - this.seq;
    const done = this.pending.slice(0, Math.max(steps, 0));
    let expected = steps === done.length ? before : null;
    for (const action of done) expected &&= this.#step(expected, action);
    const sameLast = !message.action || !done.length || same(message.action, done.at(-1));
    const agreed = !!expected && sameLast && (expected.blind || agrees(expected.position, position));
    if (agreed && before && steps === 1) this.#learn(before.position, done[0], position);
    if (message.seq === 0 || (agreed && done.at(-1)?.type === "restart")) this.#opening = position;

    const dropped = !agreed && (this.pending.length > 0 || steps < 0);
    this.stopping &&= agreed;
    if (agreed) {
      this.pending.splice(0, steps);
      this.#sent = Math.max(this.#sent - steps, 0);
    } else this.#drop(0);
    const undoable = message.can_undo ?? true;
    const past = (agreed && undoable && expected?.past) || null;
    this.seq = message.seq;
    const undone = (agreed && expected?.undone) || [];
    this.#answered = { position, past, deeper: undoable && (!past || !!expected?.deeper), blind: false, undone };

    if (whole && this.#link === "joining") {
      this.#link = "open";
      this.#sent = 0;
      this.#doomed = [];
    }
    this.#replay();
    this.#flush();
    return dropped;
  }

  /**
   * @param {{code: string, seq: number}} error
   * @returns {"ignored" | "throttled" | "refused"} After "throttled", call `retry` in a while.
   */
  error({ code, seq }) {
    if (this.#link === "joining") return "ignored";
    const doomed = this.#doomed.indexOf(seq);
    if (doomed >= 0) {
      this.#doomed.splice(doomed, 1);
      return "ignored";
    }
    const at = seq - this.seq - 1;
    if (at < 0 || at >= this.#sent) return "ignored";
    if (code === "unavailable") {
      this.hold();
      return "ignored";
    }
    this.#doomed.push(...this.pending.slice(at + 1, this.#sent).map((action) => action.seq));
    this.#sent = at;
    if (code === "rate_limited") {
      this.#link = "throttled";
      return "throttled";
    }
    if (code === "not_racing") this.late += this.pending.length - at;
    this.#drop(at);
    this.#replay();
    return "refused";
  }

  /** What `restore` needs after a reload, as plain data. */
  save() {
    if (!this.#answered) return null;
    const kept = [];
    let { past } = this.#answered;
    for (; past && kept.length < MOST_SAVED_UNDOS; past = past.before) kept.push(past);
    const { position, deeper, undone } = this.#answered;
    return {
      seq: this.seq,
      pending: this.pending,
      stopping: this.stopping,
      late: this.late,
      position,
      earlier: kept.map((each) => each.position),
      actions: kept.map((each) => each.action),
      undone,
      deeper: deeper || !!past,
      seen: this.#seen,
      opening: this.#opening,
    };
  }

  /** Nothing restored is shown or sent until a whole board agrees with it. @param {Saved} saved */
  restore({ seq, pending, stopping = false, late = 0, position, earlier, actions, undone, deeper, seen, opening }) {
    /** @type {import("../../js/rules.js").Past | null} */
    let past = null;
    for (let at = earlier.length - 1; at >= 0; at--)
      past = { position: earlier[at], action: actions[at], before: past };
    this.seq = seq;
    this.pending = pending;
    this.stopping = stopping;
    this.late = late;
    this.#answered = { position, past, deeper, blind: false, undone };
    this.#seen = seen;
    this.#opening = opening;
  }

  /** @param {Standing} standing @param {Action} action @returns {Standing} */
  #step(standing, action) {
    if (action.type === "restart") {
      return {
        position: this.#opening ?? standing.position,
        past: null,
        deeper: false,
        blind: !this.#opening,
        undone: [],
      };
    }
    if (action.type === "undo") {
      const { past } = standing;
      if (!past) return { ...standing, blind: true, undone: [] };
      const undone = past.action ? [...standing.undone, past.action] : [];
      return { ...standing, position: past.position, past: past.before, undone };
    }
    // A dealt card can complete a run and so spoil the action behind it. The server will refuse that one.
    if (standing.blind || refusal(standing.position, action, this.#rules)) return standing;
    const next = advance(standing, action, this.#rules, this.#seen);
    const past = next.past && { ...next.past, action };
    const undone = same(action, standing.undone.at(-1)) ? standing.undone.slice(0, -1) : [];
    return { ...next, past, undone, deeper: standing.deeper && !!past, blind: false };
  }

  #replay() {
    this.shown = this.#answered;
    for (const action of this.pending) this.shown &&= this.#step(this.shown, action);
  }

  #flush() {
    while (this.#link === "open" && this.#sent < this.pending.length) this.#send(this.pending[this.#sent++]);
  }

  /** @param {number} from */
  #drop(from) {
    this.pending.length = from;
    this.#sent = Math.min(this.#sent, from);
  }

  /** @param {Position} before @param {Action} action @param {Position} now */
  #learn(before, action, now) {
    if (action.type !== "move" && action.type !== "deal") return;
    now.columns.forEach(({ down, up }, index) => {
      if (down < before.columns[index].down) this.#seen.columns[index][down] = up[0];
    });
    if (action.type === "deal" && now.runs === before.runs) {
      this.#seen.stock[DEALS - before.stock] = now.columns.map(({ up }) => up.at(-1) ?? null);
    }
  }
}

/** @param {Action} a @param {Action | undefined} b */
function same(a, b) {
  if (a.type !== "move" || b?.type !== "move") return a.type === b?.type;
  return a.source === b.source && a.target === b.target && a.count === b.count;
}

/** Whether the server's position is the expected one, with its turning cards filled in. @param {Position} expected @param {Position} real */
function agrees(expected, real) {
  const dealtRun = real.runs > expected.runs;
  return (
    expected.stock === real.stock &&
    expected.columns.every(({ down, up }, index) => {
      const column = real.columns[index];
      if (dealtRun && up.includes(null)) return true;
      const sameCards = up.length === column.up.length && up.every((card, at) => !card || card === column.up[at]);
      return down === column.down && sameCards;
    })
  );
}
