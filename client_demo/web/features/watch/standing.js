// How the race stands for a spectator: who leads, over the track that the racers have.

import { h, setText } from "../../dom.js";
import { paced } from "../../ui/clock.js";
import { rank } from "../../ui/racers.js";
import { announce } from "../../ui/toast.js";
import { gapText, momentText, track } from "../../ui/track.js";

const LANES = 4;
const DRAW_MS = 200;

/** @param {import("./race.js").WatchedRace} race */
export function standing(race) {
  const [line, lanes] = [h("p", { class: "watch-gap" }), track()];
  const element = h("div", { class: "watch-standing" }, line, lanes.element);
  const draw = () => {
    const ranked = rank(race.racers);
    const [first, second] = ranked;
    element.hidden = !race.started;
    setText(line, second && race.room.phase === "racing" ? gapText(first, second) : "");
    // A few keep their lanes throughout, so that one sees them pass each other.
    const seat = (/** @type {{player: string}} */ { player }) => race.racers.findIndex((it) => it.player === player);
    const shown = ranked.length > LANES ? ranked.slice(0, LANES) : ranked.toSorted((a, b) => seat(a) - seat(b));
    lanes.draw(
      shown.map((racer) => ({ ...racer, colour: race.colourOf(racer.player) ?? 0 })),
      ranked,
    );
  };
  race.on("change", draw);
  race.on("progress", paced(DRAW_MS, draw, race.signal));
  race.on("story", (player) => {
    const [told, racer] = [race.story.at(-1), race.racers.find((it) => it.player === player)];
    if (racer && told?.kind === "lead") announce(momentText(told, racer));
  });
  draw();
  return element;
}
