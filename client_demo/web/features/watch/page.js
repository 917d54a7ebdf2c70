// The pages watch/CODE and tv, and their bare forms under embed/.

import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { readCode } from "../../app/rooms.js";
import { serverNow } from "../../app/server-time.js";
import { site, url } from "../../app/site.js";
import { fill, h } from "../../dom.js";
import { everyTick } from "../../ui/clock.js";
import { button, notice, waiting } from "../../ui/controls.js";
import { shareButton } from "./links.js";
import { panels } from "./panels.js";
import { raceTitle, stage } from "./stage.js";
import { t } from "./texts.js";
import { followSeries, followTv } from "./tuner.js";

/** @typedef {import("./race.js").Race} Race */

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, signal, setTitle }) {
  const embedded = location.href.toLowerCase().startsWith(url("embed/").toLowerCase());
  const key = new URLSearchParams(location.hash.slice(1)).get("key")?.slice(0, 100) || undefined;
  root.classList.toggle("watch-embed", embedded);
  setTitle(t(params.code ? "watch" : "tv"));
  fill(root, waiting(t("tuning")));

  /** A link out of an iframe must not replace the race. @param {HTMLElement} link */
  const outward = (link) => Object.assign(link, embedded && { target: "_blank", rel: "noopener" });

  /** @type {import("./tuner.js").Screen} */
  const screen = {
    lead: !embedded,
    show(race) {
      const replay = outward(button(t("replay"), { icon: "play", kind: "primary", href: `replay/${race.room.code}` }));
      const seat = button(t("toSeat"), { size: "small", kind: "primary", href: `r/${race.room.code}` });
      const away = {
        icon: "link",
        iconOnly: true,
        kind: /** @type {const} */ ("quiet"),
        href: `watch/${race.room.code}`,
      };
      const actions = embedded
        ? outward(button(t("openOn", { site: site.name }), away))
        : [seat, shareButton(() => race.room)];
      const draw = () => {
        const { room } = race;
        setTitle(params.code ? raceTitle(room) : `${t("tv")}: ${raceTitle(room)}`);
        const mine = room.players.find(({ player }) => player === connection.me?.player);
        seat.hidden = mine?.status !== "waiting" && mine?.status !== "racing";
      };
      race.on("change", draw);
      draw();
      everyTick(() => {
        replay.hidden = race.sight !== "live" && (race.room.public_at ?? Number.POSITIVE_INFINITY) > serverNow();
      }, race.signal);
      const onward = params.code ? !embedded && rematch(race, () => series) : h("span", { class: "soft" }, t("tvNext"));
      fill(root, stage(race, { actions, afterwards: [replay, onward], keyed: !!key }), !embedded && panels(race));
    },
    fail(error) {
      const others = outward(button(t("otherRaces"), { kind: "primary", href: "watch" }));
      fill(root, notice(t("cannotWatch"), errorText(error), others));
    },
  };
  const series = params.code ? followSeries(readCode(params.code), key, screen, signal) : undefined;
  if (!series) followTv(screen, signal);
}

/**
 * Says that the page is about to follow the rematch, and lets the visitor stay with the result.
 * @param {Race} race
 * @param {() => ReturnType<typeof followSeries> | undefined} series
 */
function rematch(race, series) {
  const element = h("div", { class: "contents" });
  const goOn = button(t("nextRace"), { icon: "arrow", key: "next", onclick: () => series()?.goOn() });
  const stay = () => {
    series()?.stay();
    fill(element, goOn);
  };
  let { next } = race.room;
  race.on("change", () => {
    if (race.room.next === next) return;
    next = race.room.next;
    fill(element, h("span", { class: "soft" }, t("rematchSoon")), button(t("stay"), { key: "next", onclick: stay }));
  });
  return element;
}
