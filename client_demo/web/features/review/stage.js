// The boards of a review: the whole game, or from one moment on what could have been played beside what was.

import { h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { moveWords } from "../../play/narrator.js";
import { lane } from "../../playback/boards.js";
import { playbackControls } from "../../playback/controls.js";
import { Timeline, Track } from "../../playback/playback.js";

const t = translator("review");

/**
 * @typedef {import("../../playback/playback.js").Replay} Replay
 * @typedef {import("../../playback/playback.js").Game} Game
 * @typedef {import("../../../js/position.js").Action} Action
 */

/** A review counts in moves, not in time. Its chart and its controls take each move for this long. */
export const MOVE_MS = 1000;

/** @param {Action[]} actions */
const evenly = (actions) => actions.map((action, at) => ({ ...action, ms: (at + 1) * MOVE_MS }));

/**
 * @param {Replay} replay
 * @param {Game} game
 * @param {object} options
 * @param {number} options.seq where to begin
 * @param {Action[]} [options.line] what could have been played from there
 * @param {(seq: number) => void} options.onMove told how far into the game the boards are
 * @param {AbortSignal} options.signal
 */
export function stage(replay, game, { seq, line, onMove, signal }) {
  const before = line ? game.actions.slice(0, seq) : [];
  const played = new Track(replay, evenly(game.actions.slice(before.length).slice(0, line?.length)), undefined, before);
  const better = line && new Track(replay, evenly(line), undefined, before);
  const leading = better ?? played;
  const playedName = t(line && !played.actions.length ? "endedHere" : "played");
  const lanes = [
    ...(better ? [lane(better, { colour: 2 }, { name: t("better") })] : []),
    lane(played, { colour: 0 }, { name: playedName }),
  ];
  const next = h("p", { class: "review-next", role: "status" });
  const timeline = new Timeline(better ? [better, played] : [played], leading.end);
  const controls = playbackControls(timeline, {
    shown: () => [leading],
    label: (ms) => String(Math.floor(ms / MOVE_MS)),
    scrubLabel: t("scrub"),
    speed: 1,
    onMove(animate) {
      const action = leading.actions[leading.seq];
      for (const each of lanes) each.draw(animate);
      if (better) lanes[0].board.mark({ hint: action });
      const words = action?.type === "move" ? moveWords(leading.position, action) : {};
      setText(next, action ? t(`next_${action.type}`, words) : t("next_none"));
      onMove(better ? seq : played.seq);
    },
    signal,
  });
  const boards = h(
    "div",
    { class: "replay-boards", "data-count": lanes.length },
    lanes.map(({ element }) => element),
  );
  signal.addEventListener("abort", () => {
    for (const each of lanes) each.destroy();
  });
  return { element: h("div", null, boards, next, controls.element), seek: controls.seek };
}
