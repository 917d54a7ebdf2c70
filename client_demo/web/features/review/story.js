// What a review says, in words and as moments to look at. It draws nothing.

import { translator } from "../../i18n.js";
import { nameOf } from "../../ui/racers.js";

const t = translator("review");

/**
 * @typedef {import("../../../js/position.js").Action} Action
 * @typedef {import("../../playback/playback.js").Game} Game
 * @typedef {"removed" | "turned" | "opened" | "joined"} Gain
 * @typedef {{seq: number, actions: Action[], before: "deal" | "restart" | "end"} & Record<Gain, number>} Miss
 * @typedef {{seq: number, actions: Action[]}} Line
 * @typedef {{winnable: Line | null, misses: Miss[], blunder: (Line & {why: string}) | null, unlucky: boolean, cut_short: boolean}} Review
 * @typedef {object} Moment
 * @property {string} id names it in the address
 * @property {string} sign marks it on the chart
 * @property {"miss" | "win" | "lead"} kind
 * @property {number} seq
 * @property {string} title
 * @property {string} text
 * @property {Action[]} [line] what could have been played
 * @property {Miss} [miss]
 */

/** The greatest first. @type {Gain[]} */
export const GAINS = ["removed", "turned", "opened", "joined"];

const when = (/** @type {number} */ seq) => (seq ? t("atMove", { seq }) : t("atStart"));

/**
 * The one sentence that the page opens with, and what it rests on.
 * @param {Review} review @param {Game} game @param {boolean} mine @param {boolean} whole nothing more is to come
 */
export function verdict({ winnable, misses, blunder, unlucky }, game, mine, whole) {
  const [whose, name, n] = [mine ? "Mine" : "Theirs", nameOf(game), misses.length];
  const text = n ? t("missCount", { n }) : t("noMisses");
  if (game.status === "won") return { title: t(`won${whose}`, { name }), text };
  if (blunder) return { title: t("blunder", { seq: blunder.seq + 1 }), text: t(blunder.why) };
  if (!whole) return { title: t("review"), text };
  if (unlucky) return { title: t(`flawless${whose}`, { name }), text: t("badLuck") };
  if (!winnable) return { title: t("noWin"), text };
  if (winnable.seq === game.seq) return { title: t("winAtEnd"), text };
  return { title: winnable.seq ? t("winAt", { seq: winnable.seq }) : t("winAtStart"), text };
}

/** @param {Review} review @returns {Moment | null} */
export function blunderMoment({ blunder }) {
  if (!blunder) return null;
  const { seq, actions, why } = blunder;
  const title = t("blunder", { seq: seq + 1 });
  return { id: "blunder", sign: "!", kind: "miss", seq, title, text: t(why), line: actions };
}

/** @param {Review} review @returns {Moment[]} */
export function missMoments({ misses }) {
  return misses.map((miss, index) => {
    const gains = GAINS.filter((gain) => miss[gain] > 0).map((gain) => t(gain, { n: miss[gain] }));
    const list = new Intl.ListFormat(document.documentElement.lang).format(gains);
    const [sign, { seq }] = [String(index + 1), miss];
    const words = {
      title: t(`before_${miss.before}`, { when: when(seq) }),
      text: t("wouldHave", { n: miss.actions.length, gains: list }),
    };
    return { id: `miss-${sign}`, sign, kind: "miss", seq, ...words, line: miss.actions, miss };
  });
}

/** @param {Review} review @param {Game} game @returns {Moment | null} */
export function winMoment({ winnable, cut_short }, game) {
  if (!winnable?.actions.length) return null;
  const { seq, actions } = winnable;
  const text = [t("winTakes", { n: actions.length }), seq < game.seq && !cut_short ? t("noWinBeyond") : ""].join(" ");
  const title = t("winnable", { when: when(seq) });
  return { id: "win", sign: "★", kind: "win", seq, title, text, line: actions };
}

/**
 * Where the winner drew ahead for good, if that was before our last action.
 * @param {Game} winner @param {number[]} theirs @param {number[]} ours each one's headway after each of our actions
 * @returns {Moment | null}
 */
export function leadMoment(winner, theirs, ours) {
  const seq = 1 + ours.findLastIndex((headway, at) => headway >= theirs[at]);
  if (seq === ours.length) return null;
  const title = t("lead", { name: nameOf(winner), when: when(seq) });
  return {
    id: "lead",
    sign: "▲",
    kind: "lead",
    seq,
    title,
    text: t("leadBy", { theirs: theirs[seq], ours: ours[seq] }),
  };
}
