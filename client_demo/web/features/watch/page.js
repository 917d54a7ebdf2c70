// The pages watch/CODE and tv, and their bare forms under embed/.

import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { readCode } from "../../app/rooms.js";
import { site, url } from "../../app/site.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, notice, waiting } from "../../ui/controls.js";
import { onReaction } from "../../ui/emotes.js";
import { casterKey } from "../../ui/links.js";
import { toast } from "../../ui/toast.js";
import { replayAfter, toTheRematch } from "./afterwards.js";
import { followSeries, followTv } from "./follower.js";
import { shareButton } from "./links.js";
import { panels } from "./panels.js";
import { raceTitle, stage } from "./stage.js";

const t = translator("watch");

/** @param {import("../../app/router.js").Page} page */
export function show(page) {
  const { root, params, signal, setTitle } = page;
  const embedded = location.href.toLowerCase().startsWith(url("embed/").toLowerCase());
  const key = casterKey();
  root.classList.toggle("watch-embed", embedded);
  setTitle(t(params.code ? "watch" : "tv"));
  fill(root, waiting(t("tuning")));

  /** A link out of an iframe must not replace the race. @param {HTMLElement} link */
  const outward = (link) => Object.assign(link, embedded && { target: "_blank", rel: "noopener" });

  /** @param {import("./race.js").WatchedRace} race */
  function showRace(race) {
    const { code } = race.room;
    const replay = outward(button(t("replay"), { icon: "play", kind: "primary", href: `replay/${code}` }));
    const seat = button(t("toSeat"), { size: "small", kind: "primary", href: `r/${code}` });
    const away = button(t("openOn", { site: site.name }), {
      icon: "link",
      iconOnly: true,
      kind: "quiet",
      href: `watch/${code}`,
    });
    const actions = embedded ? outward(away) : [seat, shareButton(() => race.room)];
    const rerun = !series && race.room.phase === "finished";
    const games = replayAfter(race, rerun);
    const onward = series ? !embedded && toTheRematch(race, series, games) : h("span", { class: "soft" }, t("tvNext"));
    const draw = () => {
      const { room } = race;
      setTitle(series ? raceTitle(room) : `${t("tv")}: ${raceTitle(room)}`);
      const mine = room.players.find(({ player }) => player === connection.me?.player);
      seat.hidden = mine?.status !== "waiting" && mine?.status !== "racing";
      replay.hidden = race.sight !== "live";
    };
    // While the race runs, its story has them.
    onReaction((text) => race.room.phase === "racing" || toast(text), race.signal);
    race.on("change", draw);
    draw();
    const felt = stage(race, { actions, afterwards: [replay, onward], keyed: !!key, rerun });
    fill(
      root,
      h("div", { class: ["watch-page", (embedded || !series) && "is-bare"] }, felt, games, !embedded && panels(race)),
    );
  }

  /** @param {{code: string}} error */
  function fail(error) {
    const others = outward(button(t("otherRaces"), { kind: "primary", href: "watch" }));
    fill(root, notice(t("cannotWatch"), errorText(error), others));
  }

  const screen = { show: showRace, fail, lead: true };
  const series = params.code ? followSeries(readCode(params.code), key, screen, signal) : undefined;
  if (!series) followTv(screen, signal);
}
