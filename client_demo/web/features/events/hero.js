// The top of an event's page: what it is, where it stands, and what this player can do about it.

import { connection } from "../../app/connection.js";
import { introduce, playingAs } from "../../app/dialogs.js";
import { formatNumber } from "../../app/format.js";
import { inElement } from "../../app/framing.js";
import { shareUrl, site } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { openShareSheet } from "../../room/invite.js";
import { ruleBadges } from "../../room/parts.js";
import { badge, button } from "../../ui/controls.js";
import { copyButton } from "../../ui/copy.js";
import { confirmDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { placeOf } from "../../ui/leaderboard.js";
import { slot } from "../../ui/slot.js";
import { calendarButton } from "./about.js";
import { formOf, isInTournament } from "./data.js";
import { finalNote, podium } from "./podium.js";
import { copyResult, myResult } from "./round.js";
import { formatPoints, formatWhen, kindOf, stateLine, stateOf } from "./words.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */
/** @typedef {import("./data.js").Results} Results */

const LONG_TITLE = 32;

/** @param {AbortSignal} signal */
export function hero(signal) {
  const parts = Array.from({ length: 7 }, () => slot(signal));
  const [heading, facts, state, winners, final, standing, offer] = parts;
  /** @type {Event} */
  let event;
  /** @type {Results | undefined} */
  let results;

  /** @param {Event} news */
  function draw(news) {
    event = news;
    const { title, host_name, entrants, phase, me, open, admits, caster, host } = event;
    const newest = results?.round === event.rounds.length ? results : undefined;
    const mine = newest?.me && [newest.me, newest.total];
    heading.show(title, () => [
      h(
        "p",
        { class: "eyebrow" },
        kindOf(event),
        event.club && [" · ", h("a", { href: `c/${event.club}` }, t("inClub"))],
      ),
      h("h1", { class: title.length > LONG_TITLE && "is-long" }, h("bdi", null, title)),
    ]);
    facts.show([host_name, entrants, event.note], () => factsOf(event));
    state.show([stateOf(event), event.ends_at], (life) => [stateLine(event, life), dateLine(event)]);
    const top = phase === "finished" && event.ended !== "cancelled" && event.table.filter(({ place }) => place <= 3);
    winners.show(top, () => top && podium(event));
    const note = finalNote(event, newest?.entries);
    final.show(note, () => note && h("p", { class: "help" }, note));
    standing.show([me, event.placed, mine, phase], () => standingOf(event, newest));
    const allowed = [
      me?.entered,
      me?.can_play,
      me?.attempt,
      me?.out,
      me?.removed,
      me?.withdrawn,
      mayEnter(event),
      !event.next_at,
      admits,
      caster,
      host,
      !entrants,
      isGuestAt(event),
    ];
    const copied = [title, mine, phase === "finished" && me];
    offer.show([phase, open, allowed, copied], (life) => offerOf(event, newest, life));
  }

  return {
    element: h("section", { class: "event-hero banner felt on-felt" }, ...parts.map(({ element }) => element)),
    draw,
    /** @param {Results} news */
    setResults(news) {
      if (news.round !== event.rounds.length) return;
      results = news;
      draw(event);
    },
  };
}

/** @param {Event} event */
function factsOf({ host_name, entrants, rules, cut, members, note }) {
  // The marks keep a right-to-left name from turning the rest around.
  const host = host_name !== null && t("hostedBy", { name: `\u2068${host_name}\u2069` });
  return [
    note && h("p", { class: "soft", dir: "auto" }, note),
    h(
      "p",
      { class: "soft" },
      [host, entrants > 0 && t("entrants", { n: formatNumber(entrants) })].filter(Boolean).join(" · "),
    ),
    h(
      "p",
      { class: "row room-rules" },
      ruleBadges({ kind: "event", rules }),
      cut && badge(t("cut"), "accent"),
      members && badge(t("members"), "accent"),
    ),
  ];
}

/** @param {Event} event */
function dateLine(event) {
  const { until } = stateOf(event);
  const instant = event.phase === "finished" ? event.ends_at : until;
  const withinMinutes = event.start === "together" && event.phase === "running";
  return !!instant && !withinMinutes && h("p", { class: "help" }, formatWhen(instant));
}

/** @param {Event} event */
function tablePlace({ me, placed }) {
  return me?.place && me.played > 0 ? `${placeOf(me.place, placed)} · ${formatPoints(me.points)}` : "";
}

/** @param {Event} event @param {Results} [results] */
function standingOf(event, results) {
  if (formOf(event) === "challenge") return results && myResult(results);
  const place = tablePlace(event);
  return (
    place &&
    h(
      "p",
      { class: "event-standing" },
      t(event.phase === "finished" ? "finalPlace" : "yourPlace"),
      " ",
      h("strong", null, place),
    )
  );
}

/** Whether only signing in keeps this visitor from playing. @param {Event} event */
function isGuestAt({ members, phase }) {
  return members && phase !== "finished" && !connection.me?.signed_in;
}

/** One who has withdrawn can come back for as long as they are in the table, and not out. @param {Event} event */
function mayEnter({ me, admits, phase }) {
  const mayReturn = !!me?.withdrawn && me.played > 0 && me.out === null && phase !== "finished";
  return !me?.entered && !me?.removed && (admits || mayReturn);
}

/** Why this player has nothing to press, or what will happen next. @param {Event} event @returns {string} */
function advice(event) {
  const { me, phase, admits, start, open } = event;
  if (me?.removed) return t("youAreRemoved");
  if (phase === "finished" || isGuestAt(event)) return "";
  if (me?.out) return t("youAreOut", { n: me.out });
  if (me?.attempt === "begun" && start === "together") return t("clockRuns");
  if (isInTournament(event)) return t("stayHere");
  if (me?.withdrawn) return t(mayEnter(event) ? "youMayReturn" : "youWithdrew");
  if (!me?.entered && !admits) return t("tooLate");
  if (start === "together") return open ? t("comeLate") : "";
  if (me?.attempt === "done") return event.next_at ? t("playedRound") : "";
  if (me?.entered && phase === "waiting") return t(inElement ? "youAreInEmbedded" : "youAreIn");
  return me?.can_play && me.attempt === null ? t("oneAttempt") : "";
}

/**
 * @param {Event} event
 * @param {Results | undefined} results
 * @param {AbortSignal} signal
 */
function offerOf(event, results, signal) {
  const { me, phase, code, admits } = event;
  const hosting = event.host === connection.me?.player;
  // Until somebody else has come, a host's first need is to send the link.
  const lonely = hosting && admits && event.entrants === 0 && !event.for_two;
  const words = advice(event);
  const isNew = mayEnter(event) ? !isGuestAt(event) : !!me?.entered && !me.played;
  const text = t(event.phase === "waiting" ? "withdrawEarly" : "withdrawText");
  const question = { title: t("withdrawTitle"), text, yes: t("withdraw"), signal };
  const withdraw = async () => (await confirmDialog(question)) && connection.request({ type: "withdraw", event: code });
  const together = event.start === "together";
  return [
    words && h("p", { class: "event-advice", role: "status" }, words),
    isGuestAt(event) && h("p", { class: "callout" }, icon("lock"), t("forMembers"), " ", t("membersOnly")),
    h(
      "div",
      { class: "row event-actions" },
      lonely && sendButton(event, "primary"),
      mainButton(event, lonely ? undefined : "primary", signal),
      shareResult(event, results),
      !lonely && admits && (hosting || !together) && sendButton(event),
      phase === "waiting" && calendarButton(event),
      together && (phase === "running" ? !isInTournament(event) : hosting) && watchButton(event),
      isInTournament(event) &&
        !me?.can_play &&
        button(t("withdraw"), { kind: "quiet", key: "withdraw", onclick: withdraw }),
    ),
    phase !== "finished" && isNew && playingAs(signal),
  ];
}

/** @param {Event} event */
const watchButton = ({ code }) => button(t("watch"), { icon: "tv", href: `e/${code}/watch`, key: "watch" });

/** @param {Event} event @param {"primary" | undefined} kind @param {AbortSignal} signal */
function mainButton(event, kind, signal) {
  const { me, code, open, start } = event;
  /** @param {"enter" | "attempt"} type */
  const send = (type) => async () => {
    const losesKey = event.caster && event.host === connection.me?.player;
    const question = { title: t("enterTitle"), text: t("enterText"), yes: t("enter"), signal };
    if (losesKey && !(await confirmDialog(question))) return;
    if (!me?.entered && !isGuestAt(event) && !(await introduce())) return;
    // The page goes to the room that answers.
    await connection.request({ type, event: code }).catch((error) => {
      // The page has said so already, and whatever signs people in hears of the refusal and shows the way.
      if (error.code !== "sign_in_first") throw error;
    });
  };
  const large = /** @type {const} */ ({ kind, size: "large", key: "play" });
  const play = (/** @type {string} */ label) => button(label, { ...large, icon: "play", onclick: send("attempt") });
  if (me?.removed || event.phase === "finished") return null;
  if (me?.attempt === "begun") return play(t("goOn"));
  if (me?.can_play && open) {
    if (start === "together") return play(t(me.entered ? "play" : "enterAndPlay"));
    return play(formOf(event) === "league" ? t("playRound", { n: open }) : t("play"));
  }
  return mayEnter(event) && button(t("enter"), { ...large, icon: "check", onclick: send("enter") });
}

/** The share sheet where there is one, and else the clipboard. @param {Event} event @param {"primary"} [kind] */
function sendButton({ code, title }, kind) {
  const look = /** @type {const} */ ({ kind, size: kind && "large", key: "send" });
  const link = shareUrl(`e/${code}`);
  if (!("share" in navigator)) return copyButton(t("copyLink"), link, { ...look, icon: "link" });
  const onclick = () => openShareSheet(t("inviteText", { title }), link);
  return button(t("sendLink"), { ...look, icon: "share", onclick });
}

/** @param {Event} event @param {Results} [results] */
function shareResult(event, results) {
  const seasonOver = event.phase === "finished" && formOf(event) !== "challenge";
  if (!seasonOver) return event.start === "own" && results && copyResult(event, results);
  const lines = [`${site.name} · ${event.title}`, tablePlace(event), shareUrl(`e/${event.code}`)];
  return lines[1] && copyButton(t("copyResult"), lines.join("\n"), { kind: "primary", icon: "share", key: "share" });
}
