// After the race: the standings and why, the tally, the next race, and the proof that the deal was fixed.

import { formatPlace, formatSeconds, formatTime } from "../app/format.js";
import { openRoom } from "../app/rooms.js";
import { serverNow } from "../app/server-time.js";
import { fill, h, setText } from "../dom.js";
import { language, translator } from "../i18n.js";
import { everyTick } from "../ui/clock.js";
import { button, homeButton, panel } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { proofPanel } from "../ui/proof.js";
import { nameOf, pageOf, rank } from "../ui/racers.js";
import { slot } from "../ui/slot.js";
import { standingsTable } from "../ui/standings.js";
import { announce, toastError } from "../ui/toast.js";
import { hooked } from "./hooks.js";
import { kindText, roomTitle, tallyPanel } from "./parts.js";
import { uncountedMoves } from "./uncounted.js";

const t = translator("result");

/** @typedef {import("../app/features.js").RoomView} RoomView */
/** @typedef {import("../../js/types.js").Racer & {place: number}} Placed */

/** When someone else opens the rematch, everyone follows after this long, unless they choose to stay. */
const FOLLOW_MS = 5000;
/** A lobby that has been empty for this long has closed. */
const REMATCH_WAITS_MS = 3_600_000;

/** @type {import("./page.js").Screen} */
export function result(page, view) {
  const { room, me } = view;
  const ranked = rank(room.players);
  const mine = ranked.find(({ player }) => player === me);
  // Ending the race while a bot or a ghost is still on its way is not beating it.
  const cutShort = room.ended === "early" && mine?.status !== "won";
  const title = room.called_off ? t("calledOff") : headline(room, ranked, mine, cutShort);
  const first = mine?.place === 1 && (mine.status === "won" || (ranked.length > 1 && !cutShort));
  const glad = !room.called_off && (!mine || first);
  const proof = h("div", { class: "contents" }, proofPanel(room));
  const home = homeButton("quiet");
  const order = ranked.length > 1 && h("p", { class: "help" }, t("order"));
  const standings = panel(t("standings"), standingsTable(ranked, { me, href: pageOf }), order);
  page.setTitle(title);
  fill(
    page.root,
    h(
      "section",
      { class: "result-hero banner felt on-felt" },
      h("span", { class: ["result-medal", glad && "is-gold"] }, icon(glad ? "trophy" : "cards")),
      h("p", { class: "eyebrow" }, roomTitle(room)),
      h("h1", { tabindex: -1 }, title),
      h(
        "p",
        { class: "result-why" },
        room.called_off ? t("calledOffText") : [why(room, ranked, mine), " ", endedText(room)],
      ),
      !!mine?.credit && h("p", { class: "soft" }, t("givenBack", { seconds: formatSeconds(mine.credit) })),
      uncountedMoves(view),
      h("div", { class: "row result-actions" }, nextRace(view), hooked("resultActions", view), playOn(view), home),
      following(view),
    ),
    h(
      "div",
      { class: "page narrow" },
      // An attempt at a shared deal has its place on a leaderboard, not in its room of one.
      (!room.policy.shared_deal || ranked.length > 1) && !room.called_off && !ranked[0]?.played_on_from && standings,
      hooked("resultPanel", view),
      tallyPanel(view),
      proof,
    ),
  );
  let { seed } = room;
  view.onRoom((now) => {
    if (now.seed !== seed) fill(proof, proofPanel(now));
    seed = now.seed;
  });
}

/**
 * @param {import("../../js/types.js").Room} room
 * @param {Placed[]} ranked
 * @param {Placed | undefined} mine
 * @param {boolean} cutShort
 */
function headline(room, ranked, mine, cutShort) {
  const leaders = ranked.filter(({ place }) => place === 1);
  if (ranked.length < 2) return ranked[0]?.status === "won" ? t("cleared") : kindText(room, "notCleared");
  if (mine && mine.place > 1 && ranked.length > 2) return t("youCame", { place: formatPlace(mine.place) });
  if (leaders.length > 1) return t("tie");
  return mine?.place === 1 ? t(cutShort ? "ahead" : "youWin") : t("theyWin", { name: nameOf(leaders[0]) });
}

/**
 * What decided it: between the first two, or between this player and the one just above.
 * @param {import("../../js/types.js").Room} room
 * @param {Placed[]} ranked
 * @param {Placed | undefined} mine
 */
function why(room, ranked, mine) {
  const below = mine && mine.place > 1 ? mine : ranked[1];
  const above = ranked.findLast(({ place }) => place < (below?.place ?? 0)) ?? ranked[0];
  if (!above) return "";
  if (above.played_on_from) return t("playedOn", { seq: above.played_on_from });
  const names = { a: nameOf(above), b: below ? nameOf(below) : "", time: formatTime(above.ms ?? 0, 1), n: above.seq };
  if (!below)
    return above.status === "won" ? t("soloWon", names) : t("soloStopped", { n: above.runs, headway: above.headway });
  const gap = (Math.abs((below.ms ?? 0) - (above.ms ?? 0)) / 1000).toLocaleString(language());
  if (above.place === below.place) return t("level", names);
  if (below.status === "won") return t("faster", { ...names, gap });
  if (above.status === "won" && below.whole_ms)
    return t("beatGhost", { ...names, theirs: formatTime(below.whole_ms, 1) });
  if (above.status === "won") return t(room.ended === "early" ? "stillPlaying" : "onlyWinner", names);
  if (above.runs !== below.runs) return t("moreRuns", { ...names, x: above.runs, y: below.runs });
  if (above.headway !== below.headway) return t("moreHeadway", { ...names, x: above.headway, y: below.headway });
  return t("sooner", { ...names, gap });
}

/** @param {import("../../js/types.js").Room} room */
function endedText({ ended, kind }) {
  if (ended === null || ended === "done") return "";
  return ended === "early" ? kindText({ kind }, "early") : t(ended);
}

/**
 * Goes to the rematch, opening it if need be.
 * @param {RoomView} view
 */
function goOn({ room, seat, me }) {
  const follow = () => openRoom({ type: "join", code: room.next, or_watch: true, newest: true }, { replace: true });
  if (!seat && room.host !== me) return follow();
  return openRoom({ type: "rematch" }, { replace: true }).catch((error) => {
    if (error.code !== "room_full") throw error;
    return follow(); // it has begun without us
  });
}

/** @param {RoomView} view */
function nextRace(view) {
  const place = slot(view.signal);
  let { next } = view.room;
  let openedAt = view.room.ends_at ?? 0;
  const draw = () => {
    const { room, seat, me } = view;
    if (room.next !== next) [next, openedAt] = [room.next, serverNow()];
    const joinable = next && serverNow() < openedAt + REMATCH_WAITS_MS;
    const offered = room.policy.rematch && (joinable || seat || room.host === me);
    const label = offered && t(joinable ? "joinRematch" : "rematch");
    const onclick = () => goOn(view);
    place.show(label, () => label && button(label, { kind: "primary", icon: "repeat", key: "rematch", onclick }));
  };
  view.onRoom(draw);
  everyTick(draw, view.signal);
  return place.element;
}

/** @param {RoomView} view */
function following(view) {
  const text = h("span");
  const stay = button(t("stay"), { size: "small", onclick: () => wait(undefined) });
  const element = h("p", { class: "row result-follow", hidden: true }, text, stay);
  /** @type {number | undefined} */
  let leaveAt;
  const wait = (/** @type {number | undefined} */ until) => {
    leaveAt = until;
    element.hidden = until === undefined;
  };
  let { next } = view.room;
  view.onRoom((room) => {
    if (room.next && room.next !== next && room.policy.hosted) {
      wait(serverNow() + FOLLOW_MS);
      announce(t("following", { n: FOLLOW_MS / 1000 }));
    }
    next = room.next;
  });
  everyTick((now) => {
    if (leaveAt === undefined) return;
    setText(text, t("following", { n: Math.ceil((leaveAt - now) / 1000) }));
    if (now < leaveAt) return;
    wait(undefined);
    goOn(view).catch(toastError);
  }, view.signal);
  return element;
}

/** @param {RoomView} view */
function playOn({ room, seat }) {
  // A deal is public once its seed shows; one that has no seed was never a secret.
  const open = room.seed !== null || room.commitment === null;
  const onclick = () => openRoom({ type: "play_on" });
  return seat && seat.status !== "won" && open && button(t("playOn"), { icon: "play", onclick });
}
