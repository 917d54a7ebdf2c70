// How the race stands for a racer: the track, a line that says who leads, and for a moment what has just happened.

import { preference } from "../app/preferences.js";
import { playSound } from "../app/sound.js";
import { h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { Story } from "../ui/story.js";
import { announce } from "../ui/toast.js";
import { gapText, momentText, track } from "../ui/track.js";
import { roomTitle } from "./parts.js";

const t = translator("track");

/** @typedef {import("../ui/track.js").Placed} Placed */
/** @typedef {import("../ui/story.js").Moment} Moment */

const MOMENT_MS = 2600;
/** In a larger field, only the moments of the leader and of the nearest rival are told. */
const FEW = 4;
/** Of moments that come together, the one that is latest here is told. */
const WEIGHTS = ["run", "lastDeal", "stopped", "lead", "lastRun", "cleared"];

/** The racer has chosen to see nothing of the others while they play. */
export const isCalm = () => preference("race") === "calm";

/** The one to catch, or for the leader the one to keep behind. @param {Placed[]} ranked @param {string} me */
export function nearestRival(ranked, me) {
  const own = ranked.find(({ player }) => player === me)?.place ?? 0;
  return ranked.findLast(({ place }) => place < own) ?? ranked.find(({ player }) => player !== me);
}

/** @param {import("../app/features.js").RoomView} view */
export function standing(view) {
  const { me } = view;
  const [line, moment] = [h("p", { class: "race-line" }), h("p", { class: "race-moment", "aria-hidden": true })];
  const lanes = track();
  const story = new Story();
  let timer = 0;

  /** @param {Moment} news @param {Placed} racer */
  function tell(news, racer) {
    const [mine, text] = [news.player === me, momentText(news, racer, me)];
    setText(moment, text);
    Object.assign(moment.dataset, { kind: news.kind, whose: mine ? "mine" : "theirs" });
    clearTimeout(timer);
    timer = window.setTimeout(() => setText(moment, ""), MOMENT_MS);
    const sound = soundOf(news.kind, mine);
    if (sound) playSound(sound);
    // The table tells of the racer's own play, and the race of who has won or stopped.
    if (mine ? news.kind === "lead" : !["cleared", "stopped"].includes(news.kind)) announce(text);
  }

  return {
    element: h("div", { class: "race-standing" }, line, moment, lanes.element),
    /** @param {Placed[]} ranked */
    draw(ranked) {
      const mine = ranked.find(({ player }) => player === me);
      if (!mine) return;
      const rival = isCalm() ? undefined : nearestRival(ranked, me);
      const own = { ...mine, colour: /** @type {const} */ ("me"), label: t("me") };
      lanes.draw(rival ? [{ ...rival, colour: 0 }, own] : [own], rival ? ranked : [mine]);
      const [ahead, behind] = rival && ranked.indexOf(rival) < ranked.indexOf(mine) ? [rival, mine] : [mine, rival];
      const contest = behind && view.room.phase !== "countdown";
      setText(line, contest ? mine.warning || gapText(ahead, behind, me) : roomTitle(view.room));
      const level = line.textContent === t("level");
      line.dataset.ahead = !contest || level ? "" : ahead === mine ? "me" : "rival";

      const followed = ranked.length <= FEW ? ranked : [mine, ranked[0], rival];
      const news = story
        .hear(ranked)
        .filter(({ player }) => followed.some((it) => it?.player === player))
        .sort((a, b) => WEIGHTS.indexOf(b.kind) - WEIGHTS.indexOf(a.kind))[0];
      const racer = ranked.find(({ player }) => player === news?.player);
      if (racer && !isCalm() && view.room.phase === "racing") tell(news, racer);
    },
  };
}

/** The table has sounded the racer's own runs and deals already. @param {Moment["kind"]} kind @param {boolean} mine */
function soundOf(kind, mine) {
  if (kind === "lead") return mine ? "myLead" : "theirLead";
  if (mine || kind === "stopped") return undefined;
  return kind === "lastDeal" ? "theirLastDeal" : kind === "run" ? "theirRun" : "theirLastRun";
}
