// The moments of a race, told from its racers' progress alone. Pure.

import { RUNS } from "../../js/position.js";

/**
 * @typedef {{player: string, runs: number, headway: number, stock?: number, best?: number[]}} Runner
 * @typedef {{kind: "lead" | "lastDeal" | "run" | "lastRun" | "cleared" | "stopped", player: string, n?: number}} Moment
 *   `n` counts runs
 * @typedef {Moment & {ms: number}} PastMoment
 */

/** With as many runs, the lead changes only by this much headway, or a close race would be all announcements. */
const CLEAR_LEAD = 3;

export class Story {
  /** @type {Map<string, {runs: number, headway: number, dealtOut: boolean, stopped: boolean}>} the best of each */
  #known = new Map();
  /** @type {string | undefined} */
  #leader;

  /**
   * What has happened since the last call. Nothing is told twice, and nothing of how a racer stood when first heard of.
   * @param {(Runner & {status?: string})[]} racers
   */
  hear(racers) {
    /** @type {Moment[]} */
    const moments = [];
    const allKnown = racers.every(({ player }) => this.#known.has(player));
    const standing = racers.map(({ player, stock, status, ...racer }) => {
      const before = this.#known.get(player);
      const [runs, headway] = racer.best ?? [racer.runs, racer.headway];
      const best = before && ahead(before, { runs, headway }) > 0 ? before : { runs, headway };
      const now = { ...best, dealtOut: before?.dealtOut || stock === 0, stopped: status === "stopped" };
      this.#known.set(player, now);
      if (before && now.dealtOut && !before.dealtOut) moments.push({ kind: "lastDeal", player });
      if (before && now.runs > before.runs) moments.push({ kind: runKind(now.runs), player, n: now.runs });
      if (before && now.stopped && !before.stopped) moments.push({ kind: "stopped", player });
      return { ...now, player };
    });
    const [first, second] = standing.sort((a, b) => ahead(b, a));
    const rival = standing.find(({ player }) => player === this.#leader) ?? second;
    if (second && ahead(first, rival) >= CLEAR_LEAD) {
      this.#leader = first.player;
      if (allKnown) moments.push({ kind: "lead", player: first.player });
    }
    return moments;
  }
}

/** @param {number} runs @returns {Moment["kind"]} */
const runKind = (runs) => (runs === RUNS ? "cleared" : runs === RUNS - 1 ? "lastRun" : "run");

/** By how much `a` is ahead. A run outweighs any headway. @type {(a: Omit<Runner, "player">, b: Omit<Runner, "player">) => number} */
const ahead = (a, b) => 1000 * (a.runs - b.runs) + a.headway - b.headway;

/**
 * The story of a race that has been run, or of its first part.
 * @param {{player: string, points: number[][]}[]} lines each point is ms, runs and headway, from the start on
 * @returns {PastMoment[]}
 */
export function retell(lines) {
  const story = new Story();
  const racers = lines.map(({ player, points: [[, runs, headway]] }) => ({ player, runs, headway }));
  story.hear(racers);
  return lines
    .flatMap(({ points }, seat) => points.map(([ms, runs, headway]) => ({ ms, seat, runs, headway })))
    .sort((a, b) => a.ms - b.ms)
    .flatMap(({ ms, seat, runs, headway }) => {
      Object.assign(racers[seat], { runs, headway });
      return story.hear(racers).map((moment) => ({ ...moment, ms }));
    });
}
