// Where a replay stands: one moment, and how far each game has come by then. It draws nothing and keeps no time.

import { headway, opening, play, positions } from "../../js/rules.js";
import { retell } from "../ui/story.js";

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {object} Game
 * @property {string} player
 * @property {string} name
 * @property {string} kind
 * @property {"won" | "stopped"} status
 * @property {number} place
 * @property {number} ms
 * @property {number} seq
 * @property {number} runs
 * @property {number} headway
 * @property {(Action & {ms: number})[]} actions
 * @typedef {object} Replay
 * @property {string} code
 * @property {string} kind
 * @property {import("../../js/types.js").Rules} rules
 * @property {string | null} named
 * @property {string | null} seed
 * @property {number | null} kpatience
 * @property {number} starts_at
 * @property {import("../../js/rules.js").Layout} layout
 * @property {Action[] | null} solution
 * @property {Game[]} players
 */

/** One game of the replay: a racer's, or the solver's. */
export class Track {
  /** How many of its actions have been played. */
  seq = 0;
  /** @type {Position[] | undefined} made when first shown, as a race may have 32 long games */
  #positions;
  #replay;
  #before;

  /**
   * @param {Replay} replay @param {Game["actions"]} actions @param {Game} [game]
   * @param {Action[]} [before] what leads to the position at which it begins
   */
  constructor(replay, actions, game, before = []) {
    this.#replay = replay;
    this.#before = before;
    this.actions = actions;
    this.game = game;
    let state = opening(replay.layout, replay.rules);
    for (const action of before) state = play(state, action, replay.rules, replay.layout);
    /** by `seq` */
    this.headways = [headway(state.position)];
    /** @type {[number, number][]} headway over time */
    this.points = [[0, this.headways[0]]];
    /** ms, runs and headway after each action */
    this.steps = [[0, state.position.runs, this.headways[0]]];
    for (const action of actions) {
      state = play(state, action, replay.rules, replay.layout);
      const reached = headway(state.position);
      this.headways.push(reached);
      this.steps.push([action.ms, state.position.runs, reached]);
      if (reached !== this.points.at(-1)?.[1]) this.points.push([action.ms, reached]);
    }
  }

  get position() {
    this.#positions ??= positions(this.#replay.layout, [...this.#before, ...this.actions], this.#replay.rules);
    return this.#positions[this.#before.length + this.seq];
  }

  get end() {
    return this.actions.at(-1)?.ms ?? 0;
  }

  /** @param {number} ms */
  seek(ms) {
    const { actions } = this;
    while (this.seq > 0 && (ms <= 0 || actions[this.seq - 1].ms > ms)) this.seq--;
    while (ms > 0 && this.seq < actions.length && actions[this.seq].ms <= ms) this.seq++;
  }
}

/** Tracks that are played side by side. */
export class Timeline {
  ms = 0;

  /** @param {Track[]} tracks @param {number} length in ms */
  constructor(tracks, length) {
    this.tracks = tracks;
    this.length = length;
  }

  /** @param {number} ms */
  seek(ms) {
    this.ms = Math.min(Math.max(ms, 0), this.length);
    for (const track of this.tracks) track.seek(this.ms);
  }

  /**
   * Plays or takes back exactly one action of these tracks, even where several share a millisecond.
   * @param {1 | -1} way
   * @param {Track[]} among
   */
  step(way, among) {
    const when = (/** @type {Track} */ track) => track.actions[way > 0 ? track.seq : track.seq - 1]?.ms;
    const inOrder = among.filter((track) => when(track) !== undefined).sort((a, b) => when(a) - when(b));
    const track = inOrder.at(way > 0 ? 0 : -1);
    if (!track) return this.seek(way > 0 ? this.length : 0);
    track.seq += way;
    this.ms = Math.max(...among.map(({ actions, seq }) => actions[seq - 1]?.ms ?? 0));
    for (const other of this.tracks) if (!among.includes(other)) other.seek(this.ms);
  }
}

/** Every game of a race, and the solver's. */
export class Playback extends Timeline {
  /** @param {Replay} replay */
  constructor(replay) {
    const games = replay.players.toSorted((a, b) => a.place - b.place);
    const racers = games.map((game) => new Track(replay, game.actions, game));
    // It ends with the last action: a practice game's clock may have run on for a day.
    const length = Math.max(...racers.map(({ end }) => end)) || 1000 * (replay.solution?.length ?? 1);
    // The solver's line has no times of its own, so it keeps pace with the winner.
    const span = (games[0].status === "won" && games[0].ms) || length;
    const line = replay.solution?.map((action, at, all) => ({
      ...action,
      ms: Math.ceil((span * (at + 1)) / all.length),
    }));
    const solver = line && new Track(replay, line);
    super(solver ? [...racers, solver] : racers, length);
    this.racers = racers;
    this.solver = solver;
  }

  /** When the winner took the lead for good; nothing if they were never clearly ahead to the end. */
  get decidedAt() {
    const lines = this.racers.map(({ steps }, place) => ({ player: String(place), points: steps }));
    const last = retell(lines).findLast(({ kind }) => kind === "lead");
    return last?.player === "0" ? last.ms : undefined;
  }
}
