// A miss, set as a puzzle. The deal is public, so the page itself answers the table, and nothing is stored.

import { gaps, headway, play, positions, refusal } from "../../../js/rules.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { Game } from "../../play/game.js";
import { icon } from "../../ui/icons.js";
import { GAINS } from "./story.js";

const t = translator("review");

/**
 * @typedef {import("../../../js/position.js").Position} Position
 * @typedef {import("./story.js").Gain} Gain
 */

/** @param {Position} position */
const faceDown = ({ columns }) => columns.reduce((sum, { down }) => sum + down, 0);

/** How much of each gain a position has. @type {Record<Gain, (position: Position) => number>} */
const AMOUNTS = {
  removed: ({ runs }) => runs,
  turned: (position) => -faceDown(position),
  opened: (position) => gaps(position).length,
  joined: (position) => headway(position) + faceDown(position),
};

/**
 * Any way to the miss's gains solves it, unless that way leaves too few cards for the next deal and so loses.
 * @param {import("../../playback/playback.js").Replay} replay
 * @param {import("../../playback/playback.js").Game} game
 * @param {import("./story.js").Miss} miss
 * @param {AbortSignal} signal
 */
export function puzzle({ layout, rules }, { actions }, miss, signal) {
  const way = positions(layout, [...actions.slice(0, miss.seq), ...miss.actions], rules).slice(miss.seq);
  const [start] = way;
  const goals = GAINS.filter((gain) => miss[gain] > 0);
  const task = [...goals.map((goal) => t(`goal_${goal}`, { n: miss[goal] })), t("doable", { n: miss.actions.length })];
  const free = { ...rules, undo: "free" };
  const table = h("div", { class: "review-table" });
  const status = h("p", { class: "review-goal", role: "status" });
  /** @type {import("../../../js/rules.js").State} */
  let state = { position: start, past: null };
  let answered = 0;

  /** @param {number} seq */
  function answer(seq) {
    const { position, past } = state;
    const columns = position.columns.map((column, index) => ({ ...column, index }));
    answered = seq;
    game.receive({ type: "board", ...position, seq, columns, can_undo: !!past });
    const dealt = position.stock < start.stock;
    const lost = refusal(position, { type: "deal" }, rules) === "too_few_cards";
    const slip = dealt ? t("dealtInstead") : lost && t("lostInstead");
    const solved = !slip && goals.every((goal) => AMOUNTS[goal](position) - AMOUNTS[goal](start) >= miss[goal]);
    status.classList.toggle("is-solved", solved);
    if (solved) game.setActive(false);
    const text = solved ? t("solved") : slip || task.join(" ");
    if (text !== status.textContent) fill(status, solved && icon("check"), text);
  }

  const game = new Game(table, {
    rules: free,
    // The table expects its answer after it has drawn the move.
    send: (action) =>
      queueMicrotask(() => {
        state = action.type === "restart" ? { position: start, past: null } : play(state, action, free, layout);
        answer(action.seq);
      }),
    async advise() {
      const at = way.findIndex((position) => JSON.stringify(position) === JSON.stringify(state.position));
      if (at < 0) return { seq: answered, actions: [{ type: "undo" }], why: "astray", steps: 1 };
      return { seq: answered, actions: miss.actions.slice(at), why: "gain", steps: 1 };
    },
  });
  signal.addEventListener("abort", () => game.destroy());
  answer(0);
  return h("div", { class: "review-puzzle felt on-felt" }, status, table, game.controls);
}
