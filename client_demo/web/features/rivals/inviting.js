// Sending invitations: Challenge, and the list of rivals in a lobby or on an event's page.

import { connection } from "../../app/connection.js";
import { formatDate } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { preference } from "../../app/preferences.js";
import { openRoom } from "../../app/rooms.js";
import { navigate } from "../../app/router.js";
import { serverNow } from "../../app/server-time.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { badge, button, panel } from "../../ui/controls.js";
import { toast } from "../../ui/toast.js";
import { readRival, readRivals } from "./data.js";
import { rivalList, rivalRow } from "./rows.js";

const t = translator("rivals");

/** @typedef {import("./data.js").Rival} Rival */
/** @typedef {{room: string} | {event: string}} Place */

const MOST_OFFERED = 5;

/** The invitations that this tab has sent. @type {{code: string, rival: Rival, until: number, declined?: boolean}[]} */
let sent = [];
const news = new EventTarget();

connection.on("notice", ({ facts }) => {
  const answered = sent.find(({ code, rival }) => code === codeOf(facts) && rival.player === facts.player);
  if (!answered || !facts.declined) return;
  answered.declined = true;
  news.dispatchEvent(new Event("change"));
});

/** @param {Place} place */
const codeOf = (place) => ("room" in place ? place.room : place.event);

/** @param {Place} place */
export const sentFor = (place) => sent.filter(({ code, until }) => code === codeOf(place) && serverNow() < until);

/** @param {() => void} listener hears of each that is sent, is declined or expires @param {AbortSignal} signal */
export const onInvitation = (listener, signal) => news.addEventListener("change", listener, { signal });

/** @param {Rival} rival @param {Place} place */
async function invite(rival, place) {
  const { until } = await connection.call("invitations", { method: "POST", body: { player: rival.player, ...place } });
  const code = codeOf(place);
  sent = [...sent.filter((it) => it.code !== code || it.rival.player !== rival.player), { code, rival, until }];
  for (const ms of [0, until - serverNow() + 1000]) setTimeout(() => news.dispatchEvent(new Event("change")), ms);
}

/** Opens a lobby if the other is online, and otherwise a challenge for the two. @param {string} player */
export async function challenge(player) {
  const [rival, rules] = [await readRival(player), { suits: preference("suits") }];
  if (!rival.invitable) return toast(t("cannotInvite", { name: rival.name }), { tone: "bad" });
  if (rival.online) {
    const { code } = await openRoom({ type: "create", rules, spectate: preference("spectate") });
    return invite(rival, { room: code });
  }
  const title = t("challengeTitle", { date: formatDate(serverNow(), { day: "numeric", month: "long" }) });
  const { code } = await connection.call("events", {
    method: "POST",
    body: { title, note: t("challengeNote"), rules, for_two: true, period: 3 * 86_400 },
  });
  // An entrant is reminded before it closes, and told the result.
  const entered = connection.request({ type: "enter", event: code }, "event");
  await Promise.all([entered, invite(rival, { event: code })]).finally(() => navigate(`e/${code}`));
}

/**
 * The rivals who can be asked in, with those who are online first.
 * @param {Place} place
 * @param {(player: string) => boolean} wanted false for one who is there already, and for all when it is full
 * @param {AbortSignal} signal
 */
export function inviteePanel(place, wanted, signal) {
  const element = h("div", { class: "contents" });
  /** @type {Rival[]} */
  let offered = [];

  /** @param {Rival} rival */
  function action(rival) {
    const state = sentFor(place).find((it) => it.rival.player === rival.player);
    if (state) return state.declined ? badge(t("wasDeclined"), "bad") : badge(t("invited"), "accent");
    const ask = button(t("invite"), {
      size: "small",
      key: `invite-${rival.player}`,
      onclick: () => invite(rival, place),
    });
    ask.ariaLabel = t("inviteName", { name: rival.name });
    return ask;
  }

  function draw() {
    const all = new Map([...sentFor(place).map((it) => it.rival), ...offered].map((it) => [it.player, it]));
    const shown = [...all.values()].filter(({ player }) => wanted(player)).slice(0, MOST_OFFERED);
    const rows = shown.map((rival) => rivalRow(rival, action(rival)));
    const drawn = h("div", { class: "contents" }, rows.length > 0 && panel(t("inviteTitle"), rivalList(rows)));
    // A button that is replaced in the middle of a click loses it.
    if (!drawn.isEqualNode(element)) fill(element, [...drawn.children]);
  }

  /** @param {import("./data.js").RivalList} list */
  function hear({ rivals }) {
    offered = rivals.filter((it) => it.invitable).sort((a, b) => Number(b.online) - Number(a.online));
    draw();
  }

  keepFresh({ read: () => readRivals({ limit: 30 }, signal), draw: hear }, signal).refresh();
  onInvitation(draw, signal);
  return { element, draw };
}
