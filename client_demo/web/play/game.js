/** The playable table: a board, the player's input, and the prediction that keeps both in step with the server. */

import { RUNS } from "../../js/position.js";
import { gaps, headway } from "../../js/rules.js";
import { errorText } from "../app/errors.js";
import { preference } from "../app/preferences.js";
import { playSound, toggleSound } from "../app/sound.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { BoardView } from "../table/board.js";
import { Controls } from "./controls.js";
import { finish } from "./finish.js";
import { stuck } from "./hints.js";
import { PlayerInput } from "./input.js";
import { command, taken } from "./keys.js";
import { commentary, freeCards, Narrator } from "./narrator.js";
import { Prediction } from "./prediction.js";
import { saveTable, takeTable } from "./saved.js";

const t = translator("play");

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {{seq: number, runs: number, headway: number, stock: number, pending: number}} Summary
 *   The table as it is shown; `pending` counts the actions in it that the server has not answered.
 * @typedef {{seq: number, actions: Action[], why: string, steps: number}} Advice As the `hint` message.
 * @typedef {object} Options
 * @property {import("../../js/rules.js").Rules} rules
 * @property {(action: import("./prediction.js").Numbered) => void} send
 * @property {(summary: Summary) => void} [onChange]
 * @property {() => Promise<Advice>} [advise] A better hint than the quick one, which serves when this fails.
 * @property {boolean} [finishes] Whether it plays an ending in which only joining runs is left.
 * @property {string} [id] Names this seat in this race. With it, unanswered actions and undo outlast a reload.
 */

const RETRY_MS = 1000;

/** The server's refusals that have words of our own. @type {Record<string, string>} */
const REFUSALS = {
  illegal_move: "illegal_move",
  empty_column: "empty_column",
  stock_empty: "stock_empty",
  undo_refused: "nothing_to_undo",
  not_racing: "not_racing",
  too_many_actions: "too_many_actions",
  bad_seq: "illegal_move",
};

export class Game {
  #root = h("div", { class: "game" });
  #board = new BoardView(this.#root, { onGesture: (gesture) => this.#gesture(gesture) });
  #narrator = new Narrator(this.#root);
  #input = new PlayerInput(this.#board, this.#narrator, (action) => this.#act(action));
  #life = new AbortController();
  #active = true;
  #retry = 0;
  #asking = false;
  /** What the board shows. @type {Position | null} */
  #position = null;
  /** @type {Action | null} */
  #last = null;
  /** @type {((pending: import("./prediction.js").Numbered[]) => void) | undefined} */
  #watcher;
  #controls;
  #prediction;
  #options;

  /** @param {HTMLElement} element The table fills it. @param {Options} options */
  constructor(element, options) {
    this.#options = options;
    this.#prediction = new Prediction(options.rules, options.send);
    this.#controls = new Controls(options.rules, {
      undo: () => this.#act({ type: "undo" }),
      redo: () => this.#redo(),
      hint: () => this.#hint(),
      restart: () => this.#act({ type: "restart" }),
    });
    /** The buttons, for the page to place. */
    this.controls = this.#controls.element;
    element.append(this.#root);
    this.#restore();
    this.#enable();

    const { signal } = this.#life;
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
    document.addEventListener("languagechange", () => this.#translate(), { signal });
    document.addEventListener("preferencechange", () => this.#controls.translate(), { signal });
  }

  /** Takes each `board` for this player, and each `error` that has a `seq`. @param {{type: string} & Record<string, any>} message */
  receive(message) {
    if (message.type === "board") this.#answer(/** @type {any} */ (message));
    else if (message.type === "error") this.#refused(/** @type {any} */ (message));
  }

  /** Cards then turn with no wait for the server. @param {import("../../js/rules.js").Layout} layout the whole deal */
  know(layout) {
    this.#prediction.know(layout);
  }

  /**
   * Calls back now and at each change, with the unanswered actions. So each is seen once at least.
   * @param {(pending: import("./prediction.js").Numbered[]) => void} watcher
   */
  watch(watcher) {
    this.#watcher = watcher;
    if (this.#position) watcher(this.#prediction.pending);
  }

  /** How many actions the server has yet to answer. */
  get unanswered() {
    return this.#prediction.pending.length;
  }

  /** Whether the player has asked to stop, here or on a page that closed before it could say so. */
  get stopping() {
    return this.#prediction.stopping;
  }

  set stopping(wanted) {
    this.#prediction.stopping = wanted;
    this.#save();
  }

  /**
   * Call it when the link is lost, and just before each `join`. Play goes on, and its actions wait for the whole board
   * that follows: that is the truth, and what it lacks is sent again.
   */
  suspend() {
    this.#prediction.hold();
  }

  /** An inactive table still draws what it receives, but takes no input. @param {boolean} active */
  setActive(active) {
    if (active === this.#active) return;
    this.#active = active;
    if (!active) {
      this.#board.letGo();
      this.#input.empty();
      this.#narrator.clear();
      this.#controls.close();
    }
    this.#enable();
  }

  destroy() {
    this.#life.abort();
    clearTimeout(this.#retry);
    this.#narrator.clear();
    this.#controls.close();
    this.#board.destroy();
    this.controls.remove();
    this.#root.remove();
  }

  /** @param {import("../../js/position.js").BoardMessage} message */
  #answer(message) {
    const before = this.#position;
    const known = this.seq;
    const blind = this.#prediction.shown?.blind;
    const dropped = this.#prediction.board(message);
    const now = this.#prediction.shown?.position;
    if (!now) return;
    const expected = !dropped && !blind && known === this.seq;
    if (!before || !expected) this.#last = this.#prediction.pending.at(-1) ?? message.action ?? null;
    if (JSON.stringify(now) !== JSON.stringify(before)) {
      this.#draw(now, !!before || message.seq === 0);
      if (before && now.runs > before.runs) playSound(soundOf(before, now));
      this.#input.update(now, expected && now.runs === before?.runs);
      this.#narrator.say(before && expected ? commentary(before, now, null) : freeCards(now));
      this.#warnIfStuck(now);
    }
    if (dropped) this.#narrator.notice(t("out_of_step"), { stay: true });
    this.#changed();
    if (this.#position !== before) this.#finishIfEasy();
  }

  /** @param {{code: string, seq: number, message: string}} error */
  #refused(error) {
    const outcome = this.#prediction.error(error);
    if (outcome === "throttled") {
      clearTimeout(this.#retry);
      this.#retry = window.setTimeout(() => this.#prediction.retry(), RETRY_MS);
    }
    const now = this.#prediction.shown?.position;
    if (outcome !== "refused" || !now) return;
    this.#last = null;
    this.#input.empty();
    this.#draw(now, true);
    this.#narrator.notice(t("takenBack", { why: error.code in REFUSALS ? t(REFUSALS[error.code]) : errorText(error) }));
    if (error.code === "empty_column") this.#board.mark({ gaps: gaps(now) });
    this.#changed();
  }

  /** @param {Action} action */
  #act(action) {
    const before = this.#position;
    if (!this.#active || !before) return;
    this.#board.letGo();
    const reason = this.#prediction.act(action);
    const now = this.#prediction.shown?.position ?? before;
    if (reason) {
      this.#input.empty();
      this.#narrator.notice(t(reason));
      playSound("refused");
      if (action.type === "deal") this.#board.shake("stock");
      if (reason === "empty_column" || reason === "too_few_cards") this.#board.mark({ gaps: gaps(now) });
      return;
    }
    this.#last = action.type === "move" && now.runs > before.runs ? null : action;
    this.#input.played(before, action);
    this.#narrator.clear();
    this.#position = now;
    this.#board.show(now, { action });
    playSound(soundOf(before, now));
    this.#narrator.say(commentary(before, now, action));
    this.#warnIfStuck(now);
    this.#changed();
    this.#finishIfEasy();
  }

  /** Sends the rest of the game at once, if only joining runs is left. */
  #finishIfEasy() {
    const before = this.#position;
    const wanted = this.#options.finishes && preference("finish") === "itself";
    if (!wanted || !before || !this.#active || this.#prediction.shown?.blind) return;
    const moves = finish(before);
    if (!moves.length || !this.#prediction.actAll(moves)) return;
    const now = this.#prediction.shown?.position ?? before;
    this.#board.letGo();
    this.#input.empty();
    this.#last = null;
    this.#draw(now, true);
    playSound(soundOf(before, now));
    this.#narrator.say(t("finishedItself", { n: moves.length }));
    this.#changed();
  }

  #redo() {
    const action = this.#prediction.redo;
    if (action) this.#act(action);
    else this.#narrator.notice(t("nothing_to_redo"));
  }

  /** @param {import("../table/gestures.js").Gesture} gesture */
  #gesture(gesture) {
    if (this.#active && this.#position) this.#input.gesture(gesture, this.#position);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const position = this.#position;
    const asked = this.#active && position && !taken(event) && command(event);
    if (!asked) return;
    event.preventDefault();
    if (asked.type === "count") this.#input.resize(asked.way, position);
    else if (asked.type === "walk") this.#board.focusNext(asked.way);
    else if (asked.type === "undo") this.#act({ type: "undo" });
    else if (asked.type === "redo") this.#redo();
    // A key that is held down must not deal the whole stock.
    else if (event.repeat) return;
    else if (asked.type === "deal") this.#act({ type: "deal" });
    else if (asked.type === "mute") this.#narrator.notice(t(toggleSound() ? "soundOn" : "soundOff"));
    else if (asked.type === "hint") this.#hint();
    else if (asked.type === "read") this.#narrator.notice(freeCards(position));
    else if (asked.type === "help") this.#controls.showKeys();
    else {
      this.#board.letGo();
      if (asked.type === "column") return this.#input.choose(asked.column, position);
      if (this.#input.selected) this.#narrator.say(t("putBack"));
      this.#input.empty();
      this.#narrator.clear();
    }
  }

  async #hint() {
    if (this.#asking) return;
    const { advise, rules } = this.#options;
    const seq = this.seq;
    this.#board.letGo();
    this.#asking = true;
    const advice = advise && (await advise().catch(() => undefined));
    this.#asking = false;
    const position = this.#position;
    if (!position || seq !== this.seq || !this.#active || this.#life.signal.aborted) return;
    const unsure = this.#prediction.shown?.blind || position.columns.some(({ up }) => up.at(-1) === null);
    if (unsure || (advice && advice.seq !== seq)) return this.#narrator.notice(t("waiting"));
    const given = advice?.actions.slice(0, 1).map((action) => ({ ...advice, action }));
    const why = this.#input.hint(position, rules, given);
    if (!why) return;
    this.#narrator.notice(t(this.#prediction.refusal({ type: "undo" }) ? why : `${why}Undo`));
    this.#warnIfStuck(position);
  }

  /** @param {Position} position */
  #warnIfStuck(position) {
    if (!this.#active || this.#prediction.shown?.blind || !stuck(position, this.#options.rules)) return;
    this.#input.reachedDeadEnd();
    this.#narrator.notice(t(this.#prediction.refusal({ type: "undo" }) ? "stuck" : "stuckUndo"), { stay: true });
  }

  /** @param {Position} position @param {boolean} animate */
  #draw(position, animate) {
    this.#position = position;
    this.#board.show(position, { action: this.#last, animate });
  }

  #translate() {
    this.#controls.translate();
    this.#narrator.clear();
    if (this.#position) this.#warnIfStuck(this.#position);
  }

  /** How many actions have been made, answered or not. */
  get seq() {
    return this.#prediction.seq + this.#prediction.pending.length;
  }

  #enable() {
    const usable = (/** @type {"undo" | "restart"} */ type) => this.#active && !this.#prediction.refusal({ type });
    this.#root.classList.toggle("is-inactive", !this.#active);
    const hint = this.#active && !!this.#position;
    const redo = this.#active && !!this.#prediction.redo;
    this.#controls.enable({ undo: usable("undo"), redo, restart: usable("restart") && this.seq > 0, hint });
  }

  #changed() {
    this.#enable();
    if (!this.#position) return;
    // Every change is saved at once, since a tab that is killed gets no last event.
    this.#save();
    this.#watcher?.(this.#prediction.pending);
    const { runs, stock } = this.#position;
    const [seq, pending] = [this.seq, this.#prediction.pending.length];
    this.#options.onChange?.({ seq, runs, headway: headway(this.#position), stock, pending });
  }

  #save() {
    const { id } = this.#options;
    const saved = id && this.#prediction.save();
    if (saved) saveTable(id, saved);
  }

  #restore() {
    const saved = this.#options.id && takeTable(this.#options.id);
    if (saved) this.#prediction.restore(saved);
  }
}

/** @param {Position} before @param {Position} now */
function soundOf(before, now) {
  if (now.runs > before.runs) return now.runs === RUNS ? "win" : "run";
  return now.stock < before.stock ? "deal" : "card";
}
