// The top of the front page: what waits for a returning player, the most urgent first.

import { api } from "../app/api.js";
import { connection } from "../app/connection.js";
import { features, withoutServer } from "../app/features.js";
import { formatSuits } from "../app/format.js";
import { keepFresh } from "../app/fresh.js";
import { showCode } from "../app/rooms.js";
import { recall, remember } from "../app/storage.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { roomTitle } from "../room/parts.js";
import { errandList } from "../ui/errands.js";

const t = translator("home");

/** @typedef {import("../ui/errands.js").Errand} Errand */

/** More would push the ways to play far down a phone's screen. */
const MOST_UNFOLDED = 5;

/** @param {AbortSignal} signal */
export function today(signal) {
  // It takes the height that it had last time, so that the buttons below do not move under a finger.
  const height = recall("today");
  const heading = h("h2", null, t("today"));
  const element = h("section", { class: "today panel", hidden: !height, style: { "min-height": `${height}px` } });
  const [shown, folded, summary] = [h("div"), h("div"), h("summary")];
  const more = h("details", { class: "more", hidden: true }, summary, folded);
  element.append(heading, shown, more);

  /** What has been read from the server stays through a break. */
  let linked = false;
  async function read() {
    linked ||= connection.state === "online";
    if (!linked) return connection.state === "offline" ? withoutServer() : [];
    const parts = await Promise.all([unfinished(signal), ...features.map(({ errands }) => errands?.() ?? [])]);
    const deadline = (/** @type {Errand} */ { startsAt, closesAt }) => startsAt ?? closesAt ?? Number.MAX_VALUE;
    const all = parts.flat().sort((a, b) => a.order - b.order || deadline(a) - deadline(b));
    return all.filter(({ href }, index) => all.findIndex((other) => other.href === href) === index);
  }

  /** @param {Errand[]} errands @param {AbortSignal} life */
  function draw(errands, life) {
    const rest = errands.slice(MOST_UNFOLDED);
    fill(shown, errandList(errands.slice(0, MOST_UNFOLDED), life));
    fill(folded, errandList(rest, life));
    fill(summary, t("more", { n: rest.length }));
    more.hidden = rest.length === 0;
    element.hidden = errands.every(({ idle }) => idle);
    element.style.minHeight = "";
    if (!more.open) remember("today", element.offsetHeight || undefined);
  }

  const { refresh } = keepFresh({ read, draw }, signal);
  connection.whenOnline(refresh, signal);
  const offerWhatWorks = () => connection.state === "offline" && !linked && refresh();
  connection.on("state", offerWhatWorks, signal);
  offerWhatWorks();
  for (const type of ["notice", "notice_gone"]) connection.on(type, refresh, signal);
  return element;
}

/**
 * Every game and lobby that the player can go back to.
 * @param {AbortSignal} signal
 * @returns {Promise<Errand[]>}
 */
async function unfinished(signal) {
  /** @type {{rooms: import("../../js/types.js").Room[]}} */
  const { rooms } = await api("me/rooms", { token: connection.token, signal });
  return rooms.map((room) => {
    const seat = room.players.find(({ player }) => player === connection.me?.player);
    const facts = [
      formatSuits(room.rules.suits),
      room.policy.hosted && showCode(room.code),
      !seat && t("hosting"),
      room.phase === "lobby" ? t("notStarted") : seat && t("movesMade", { n: seat.seq }),
    ];
    const [title, text] = [t("back", { game: roomTitle(room) }), facts.filter(Boolean).join(" · ")];
    const order = room.phase === "lobby" ? 15 : 10;
    return { order, icon: "play", title, text, href: `r/${room.code}`, closesAt: room.ends_at };
  });
}
