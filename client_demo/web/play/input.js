/** Turns gestures and keys into actions: what is picked up, where it may go, and which hint is showing. */

import { height, movable, rank } from "../../js/position.js";
import { fit } from "../../js/rules.js";
import { translator } from "../i18n.js";
import { cardName, cardsName } from "../table/words.js";
import { DeadEnds } from "./dead-ends.js";
import { bestMove, hints, targets } from "./hints.js";
import { moveWords, needs } from "./narrator.js";

const t = translator("play");

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {import("../table/tableau.js").Cards} Cards
 * @typedef {{why: string, action: Action, steps?: number}} Suggestion `why` names its text.
 */

export class PlayerInput {
  /** Cards picked up by key, or by choosing their column. @type {Cards | null} */
  selected = null;
  /** @type {{list: Suggestion[], at: number} | null} */
  #hinting = null;
  /** The hint that was last shown in this position. It outlasts picking its cards up. @type {Action | undefined} */
  #hinted;
  #deadEnds = new DeadEnds();
  /** Cards that are being dragged. @type {Cards | null} */
  #lifted = null;
  #board;
  #narrator;
  #act;

  /** @param {import("../table/board.js").BoardView} board @param {import("./narrator.js").Narrator} narrator @param {(action: Action) => void} act */
  constructor(board, narrator, act) {
    this.#board = board;
    this.#narrator = narrator;
    this.#act = act;
  }

  /** @param {import("../table/gestures.js").Gesture} gesture @param {Position} position */
  gesture(gesture, position) {
    if (gesture.type === "stock") return this.#act({ type: "deal" });
    if (gesture.type === "felt") return this.empty();
    // A hint lights its cards and their place, and a tap on either makes its move.
    const lit = this.#hinting && this.#hintedMove;
    if (gesture.type === "column") {
      return lit?.target === gesture.column ? this.#act(lit) : this.choose(gesture.column, position);
    }
    const { column, count } = gesture;
    if (gesture.type === "lift") return this.#show({ column, count }, position);
    if (gesture.type === "tap") {
      if (lit?.target === column && count === 1) return this.#act(lit);
      const aimed = this.selected && fit(position, this.selected.column, column);
      return aimed ? this.choose(column, position) : this.#send({ column, count }, position);
    }
    this.#putDown();
    if (gesture.type === "drop" && gesture.target !== null) this.#place({ column, count }, gesture.target, position);
  }

  /** The first column chosen gives its run, and the second takes it. @param {number} column @param {Position} position */
  choose(column, position) {
    const { selected } = this;
    if (selected?.column === column) return this.#send(selected, position);
    this.#putDown();
    if (selected) return this.#place(selected, column, position);
    const cards = position.columns[column];
    if (!height(cards)) return this.#narrator.notice(t("no_cards"));
    // A card that is still turning can be chosen: it has usually arrived by the second key.
    const count = this.#hintedMove?.source === column ? this.#hintedMove.count : Math.max(movable(cards), 1);
    this.#select({ column, count }, position);
  }

  /** Picks up one card more or fewer. @param {1 | -1} way @param {Position} position */
  resize(way, position) {
    if (!this.selected) return;
    const { column, count } = this.selected;
    this.#hinted = undefined;
    this.#select({ column, count: Math.max(Math.min(count + way, movable(position.columns[column])), 1) }, position);
  }

  /**
   * Shows the first of the given hints, or else the next quick one.
   * @param {Position} position @param {import("../../js/rules.js").Rules} rules @param {Suggestion[]} [given]
   * @returns {"noHint" | "deadEnd" | null} Why none is shown: there is none, or it has led to a dead end before.
   */
  hint(position, rules, given) {
    const { list, at } = (!given && this.#hinting) || { list: given ?? hints(position, rules), at: -1 };
    if (!list.length || this.#deadEnds.leadsToOne(position, list[0].action)) {
      this.reachedDeadEnd();
      return list.length ? "deadEnd" : "noHint";
    }
    this.selected = null;
    this.#hinting = { list, at: (at + 1) % list.length };
    const { why, action, steps = 1 } = this.#hinting.list[this.#hinting.at];
    this.#hinted = action;
    this.#board.mark({ hint: action });
    this.#narrator.notice(t(why, action.type === "move" ? { ...moveWords(position, action), n: steps } : {}));
    return null;
  }

  reachedDeadEnd() {
    this.#deadEnds.reached();
  }

  /** The table has taken an action. @param {Position} position Where it was played. @param {Action} action */
  played(position, action) {
    this.#deadEnds.played(position, action, this.#hinted);
    this.empty();
  }

  /** The server has changed the position. @param {Position} position @param {boolean} faces Whether it only showed turning cards. */
  update(position, faces) {
    if (!faces) return this.empty();
    this.#hinting = null;
    const cards = this.selected ?? this.#lifted;
    if (cards) this.#board.mark({ selected: cards, targets: targets(position, cards.column, cards.count) });
  }

  /** Puts everything down, and dismisses the hint. */
  empty() {
    this.#hinted = undefined;
    this.#putDown();
  }

  get #hintedMove() {
    return this.#hinted?.type === "move" ? this.#hinted : null;
  }

  #putDown() {
    this.selected = this.#hinting = this.#lifted = null;
    this.#board.mark({});
  }

  /** @param {Cards} cards @param {Position} position */
  #show(cards, position) {
    this.#putDown();
    this.#lifted = cards;
    this.#board.mark({ selected: cards, targets: targets(position, cards.column, cards.count) });
  }

  /** @param {Cards} cards @param {Position} position */
  #select(cards, position) {
    const places = position.columns.flatMap((_, target) => (fit(position, cards.column, target) ? [target] : []));
    this.selected = cards;
    this.#board.mark({ selected: cards, targets: places });
    const names = cardsName(position.columns[cards.column].up.slice(-cards.count));
    const where = places.map((target) => target + 1).join(", ") || t("none");
    this.#narrator.say(t("selected", { cards: names, from: cards.column + 1, targets: where }));
  }

  /** Sends cards where the hint said, or else to their best place. @param {Cards} cards @param {Position} position */
  #send(cards, position) {
    const hinted = this.#hintedMove;
    if (hinted?.source === cards.column && cards.count <= hinted.count) return this.#act(hinted);
    this.empty();
    const column = position.columns[cards.column];
    const head = column.up.at(-cards.count);
    const move = bestMove(position, cards.column, cards.count);
    if (move) return this.#act(move);
    this.#board.shake(cards);
    if (head === undefined) this.#narrator.notice(t("face_down"));
    else if (!head || !movable(column)) this.#narrator.notice(t("turning"));
    else if (cards.count > movable(column)) this.#narrator.notice(t("not_a_run"));
    else this.#narrator.notice(rank(head) === 13 ? t("king") : t("nowhere", { card: cardName(head) }));
  }

  /**
   * Only one part of a run can fit a given card, so that part goes, however many cards were picked up.
   * @param {Cards} cards @param {number} target @param {Position} position
   */
  #place({ column: source, count }, target, position) {
    const head = position.columns[source].up.at(-count);
    const under = position.columns[target].up.at(-1);
    const fits = under === undefined ? count : fit(position, source, target);
    if (head && fits) return this.#act({ type: "move", source, target, count: fits });
    if (!head || !under) this.#narrator.notice(t("turning"));
    else this.#narrator.notice(count > 1 ? t("no_fit", { from: source + 1, card: cardName(under) }) : needs(head));
  }
}
