// Events as cards: a player's own on the front page, and the public ones on the watch page.

import { connection } from "../../app/connection.js";
import { formatNumber } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge } from "../../ui/controls.js";
import { placeOf } from "../../ui/leaderboard.js";
import { slot } from "../../ui/slot.js";
import { formatWhen, kindOf, stateLine } from "./words.js";

const t = translator("events");

/** @typedef {import("./data.js").Listed} Listed */

/** More would push the ways to play out of sight. */
const MOST_UNFOLDED = 3;

/**
 * @param {"mine" | "public"} which
 * @param {AbortSignal} signal
 */
export function eventList(which, signal) {
  const [shown, folded] = [
    slot(signal, h("ul", { class: "event-cards" })),
    slot(signal, h("ul", { class: "event-cards" })),
  ];
  const summary = h("summary");
  const more = h("details", { class: "more" }, summary, folded.element);
  const heading = h("h2", null, t(which === "mine" ? "yourEvents" : "publicEvents"));
  const element = h("section", { class: "event-list" }, heading, shown.element, more);
  const draw = (/** @type {Listed[]} */ events) => {
    const waiting = events.filter(waitsForMe).length;
    const split = Math.max(waiting, which === "mine" ? MOST_UNFOLDED : 2 * MOST_UNFOLDED);
    const [above, below] = [events.slice(0, split), events.slice(split)];
    shown.show(above, (life) => above.map((event) => card(event, which, life)));
    folded.show(below, (life) => below.map((event) => card(event, which, life)));
    summary.textContent = t("moreEvents", { n: below.length });
    more.hidden = below.length === 0;
    element.hidden = events.length === 0;
  };
  return { element, draw };
}

/** A tournament waits only for its entrants, and not for a host who watches. @param {Listed} event */
function waitsForMe({ me, start, host }) {
  return !!me?.can_play && (me.entered || (start === "own" && host === connection.me?.player));
}

/** @param {Listed} event @param {"mine" | "public"} which @param {AbortSignal} signal */
function card(event, which, signal) {
  const { code, title, me, entrants, placed, phase } = event;
  const waits = waitsForMe(event);
  const onAir = which === "public" && event.start === "together" && phase === "running";
  const link = h("a", { href: `e/${code}${onAir && !waits ? "/watch" : ""}`, "data-key": code }, h("bdi", null, title));
  return h(
    "li",
    { class: ["panel event-card", waits && "is-waiting", onAir && "is-on-air"] },
    h("p", { class: "eyebrow" }, kindOf(event)),
    h("h3", null, link),
    stateLine(event, signal),
    h(
      "p",
      { class: "row" },
      waits && badge(t("waitsForYou"), "accent"),
      phase === "waiting" && badge(formatWhen(event.opens_at)),
      event.host === connection.me?.player && badge(t("youHost")),
      badge(me?.place && me.played ? placeOf(me.place, placed) : t("entrants", { n: formatNumber(entrants) })),
    ),
  );
}
