// One track for all racers: a lane for each who is named, a dot for each of the rest, and words for how they stand.

import { FULL_HEADWAY } from "../../js/position.js";
import { formatPlace } from "../app/format.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { icon } from "./icons.js";
import { bestOf, nameOf, runSlots, statusOf } from "./racers.js";

const t = translator("track");

/** @typedef {import("./racers.js").Racer & {place: number}} Placed */

/** A racer has one short line for a sentence, and the name must leave room for the rest of it. */
const SHORT_NAME = 11;

const KIND_MARKS = { human: "", program: "bot", bot: "bot", ghost: "ghost" };

/**
 * A name for a sentence, with marks that keep a right-to-left one from turning the rest around.
 * @param {{player?: string, name: string}} racer
 * @param {boolean} [short]
 */
export function named(racer, short = false) {
  const letters = Array.from(new Intl.Segmenter().segment(nameOf(racer)), ({ segment }) => segment);
  const cut = short && letters.length > SHORT_NAME;
  return `\u2068${cut ? `${letters.slice(0, SHORT_NAME - 1).join("")}…` : nameOf(racer)}\u2069`;
}

/**
 * Who is ahead, and by how much.
 * @param {Placed} ahead
 * @param {Placed} behind
 * @param {string} [me]
 */
export function gapText(ahead, behind, me) {
  const [runs, headway] = [0, 1].map((part) => bestOf(ahead)[part] - bestOf(behind)[part]);
  const who = ahead.player === me ? "you" : "they";
  const how = ahead.status === "won" ? "cleared" : headway > 0 ? "lead" : runs > 0 ? "runs" : "";
  const key = who === "they" && how === "lead" && ahead.place > 1 ? "they.ahead" : how ? `${who}.${how}` : "level";
  return t(key, { name: named(ahead, !!me), n: how === "runs" ? runs : headway });
}

/**
 * @param {import("./story.js").Moment} moment
 * @param {{player?: string, name: string}} racer
 * @param {string} [me]
 */
export const momentText = ({ kind, player, n = 0 }, racer, me) =>
  t(player === me ? `myMoment.${kind}` : `moment.${kind}`, { name: named(racer, !!me), n });

/** It shows each racer's best position, as that is what ranks them. The list beside it serves a screen reader. */
export function track() {
  const lanes = h("div", { class: "track-lanes" });
  const pack = h("div", { class: "track-pack" });
  /** @type {ReturnType<typeof lane>[]} kept from one racer to the next, so that the bars glide */
  const drawn = [];
  return {
    element: h("div", { class: "track", "aria-hidden": true }, lanes, pack),
    /**
     * @param {(Placed & {colour: number | "me", label?: string})[]} shown those who get a lane, from the top
     * @param {Placed[]} all
     */
    draw(shown, all) {
      while (drawn.length < shown.length) drawn.push(lane());
      if (lanes.children.length !== shown.length)
        fill(
          lanes,
          drawn.slice(0, shown.length).map(({ element }) => element),
        );
      for (const [index, racer] of shown.entries()) drawn[index].draw(racer, all.length > 2);
      const rest = all.filter(({ player }) => !shown.some((it) => it.player === player));
      fill(
        pack,
        rest.map((racer) => h("i", { style: { "--part": bestOf(racer)[1] / FULL_HEADWAY } })),
      );
    },
  };
}

function lane() {
  const [name, number, slots] = [h("span", { class: "track-name" }), h("b"), runSlots(0)];
  const element = h("div", { class: "track-lane" }, name, h("span", { class: "track-bar" }, h("i"), number), slots);
  let look = "";
  return {
    element,
    /** @param {Placed & {colour: number | "me", label?: string}} racer @param {boolean} withPlace */
    draw(racer, withPlace) {
      const [runs, headway] = bestOf(racer);
      const { status, mark: state } = statusOf(racer);
      const mark = state || KIND_MARKS[racer.kind ?? "human"];
      const [place, label] = [withPlace && formatPlace(racer.place), racer.label ?? nameOf(racer)];
      const now = [place, label, mark].join();
      if (now !== look) fill(name, place && h("small", null, place), h("bdi", null, label), mark && icon(mark));
      look = now;
      Object.assign(element.dataset, { player: racer.player, colour: racer.colour, status });
      element.style.setProperty("--part", String(headway / FULL_HEADWAY));
      setText(number, headway);
      for (const [index, slot] of [...slots.children].entries()) slot.classList.toggle("is-full", index < runs);
    },
  };
}
