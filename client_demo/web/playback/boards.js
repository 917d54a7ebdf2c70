// The boards of a replay, and the choice of whose are shown.

import { headway } from "../../js/rules.js";
import { formatPlace, formatTime } from "../app/format.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { boardTile } from "../table/tile.js";
import { nameOf, racerName } from "../ui/racers.js";
import { swatch } from "./chart.js";

const t = translator("playback");

/** @typedef {import("./playback.js").Track} Track */

const COLOURS = [0, 1, 2, 3];
const SOLVER = { colour: 5, dashed: true };

/** @param {Track} track */
export const trackName = ({ game }) => (game ? nameOf(game) : t("solver"));

/** As many as are in sight at once. */
const mostBoards = () => (innerWidth < 720 ? 2 : COLOURS.length);

export class Boards {
  element = h("div", { class: "replay-boards" });
  picker = h("div", { class: "replay-picker", role: "group", "aria-label": t("boards") });
  /** @type {Map<Track, ReturnType<typeof lane>>} in the order in which they were chosen */
  #lanes = new Map();
  #alone = false;
  #tracks;
  #me;
  #onChange;

  /**
   * @param {import("./playback.js").Playback} playback
   * @param {{me: string | undefined, first: string | null, signal: AbortSignal, onChange: () => void}} options
   *   `first` is a player to show besides the leader
   */
  constructor({ tracks, racers }, { me, first, signal, onChange }) {
    this.#tracks = tracks;
    this.#me = me;
    this.#onChange = onChange;
    const wanted = racers.filter(({ game }) => game?.player === (first ?? me));
    const room = Math.max(2, Math.min(racers.length, mostBoards()));
    for (const track of [...new Set([...wanted, ...tracks])].slice(0, room)) this.#add(track);
    this.#arrange();
    signal.addEventListener("abort", () => {
      for (const track of this.shown) this.#remove(track);
    });
  }

  get shown() {
    return this.#tracks.filter((track) => this.#lanes.has(track));
  }

  /** How the chart draws this track. @param {Track} track */
  look(track) {
    return track.game ? (this.#lanes.get(track)?.look ?? {}) : SOLVER;
  }

  /** @param {boolean} animate */
  draw(animate) {
    for (const each of this.#lanes.values()) each.draw(animate);
  }

  /** @param {Track} track */
  #add(track) {
    const colour = COLOURS.find((free) => this.shown.every((other) => this.look(other).colour !== free));
    this.#lanes.set(track, lane(track, track.game ? { colour } : SOLVER, { me: this.#me }));
  }

  /** @param {Track} track */
  #remove(track) {
    this.#lanes.get(track)?.destroy();
    this.#lanes.delete(track);
  }

  /** Side by side, two boards always stay, and one too many pushes out the latest. @param {Track} track */
  #toggle(track) {
    const most = this.#alone ? 1 : mostBoards();
    if (!this.#lanes.has(track)) {
      for (const other of [...this.#lanes.keys()].slice(most - 1)) this.#remove(other);
      this.#add(track);
    } else if (this.#lanes.size > 2) this.#remove(track);
    this.#arrange();
    this.#onChange();
  }

  #toggleAlone() {
    this.#alone = !this.#alone;
    const wanted = [...new Set([...this.#lanes.keys(), ...this.#tracks])];
    if (this.#alone) for (const other of wanted.slice(1)) this.#remove(other);
    this.#toggle(wanted[this.#alone ? 0 : 1]);
  }

  #arrange() {
    this.element.dataset.count = String(this.#lanes.size);
    fill(
      this.element,
      this.shown.map((track) => this.#lanes.get(track)?.element),
    );
    const chips = this.#tracks.map((track, index) => {
      const state = { "aria-pressed": this.#lanes.has(track), "data-key": index };
      const props = { type: "button", class: "replay-chip", ...state, onclick: () => this.#toggle(track) };
      return h("button", props, swatch(this.look(track)), h("bdi", null, trackName(track)));
    });
    const props = { type: "button", class: "replay-chip", "aria-pressed": this.#alone, "data-key": "alone" };
    fill(this.picker, chips, h("button", { ...props, onclick: () => this.#toggleAlone() }, t("alone")));
    this.picker.hidden = chips.length < 2;
  }
}

/**
 * One board with its caption.
 * @param {Track} track @param {{colour?: number, dashed?: boolean}} look
 * @param {{me?: string, name?: string}} options `name` is for a track that is no racer's game
 */
export function lane(track, look, { me, name = trackName(track) }) {
  const { game, actions } = track;
  const [state, outcome] = [h("span", { class: "replay-state" }), h("strong", { class: "replay-outcome" })];
  const { element, board } = boardTile("replay-lane", swatch(look), racerName(game ?? { name }, me), outcome, state);
  const time = formatTime(game?.ms ?? 0, 1);
  const ending = !game ? "" : game.status === "won" ? t("won", { time }) : formatPlace(game.place);
  let drawn = -1;
  return {
    element,
    look,
    board,
    destroy: () => board.destroy(),
    /** @param {boolean} animate */
    draw(animate) {
      const { seq, position } = track;
      if (seq === drawn) return;
      board.show(position, { action: actions[seq - 1], animate: animate && drawn >= 0 && seq === drawn + 1 });
      drawn = seq;
      setText(state, t("state", { seq, moves: actions.length, headway: headway(position) }));
      setText(outcome, seq === actions.length ? ending : "");
    },
  };
}
