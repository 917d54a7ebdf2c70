// Calls an entrant back when a tournament's round opens while they are on another page, such as a replay.

import { connection } from "../../app/connection.js";
import { keepFollowing } from "../../app/following.js";
import { playSound } from "../../app/sound.js";
import { recall, remember } from "../../app/storage.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { isInTournament } from "./data.js";

const t = translator("events");

/** The next page has this long to follow the event itself, so a crowd that goes into a round asks only once. */
const HANDOVER_MS = 2000;

/** A socket follows one event at a time, so this does so only while no page does. */
let [pagesFollowing, pagesAttending] = [0, 0];
let listening = new AbortController();
/** @type {{round: string, box: ReturnType<typeof dialog>} | undefined} */
let call;

export function listenForRounds() {
  listening.abort();
  listening = new AbortController();
  const event = recall("tournament");
  if (pagesFollowing || !event) return;
  const forget = () => remember("tournament", undefined);
  keepFollowing({ type: "follow_event", event }, "unfollow_event", forget, listening.signal);
}

/**
 * A page follows an event until `signal` aborts.
 * @param {boolean} attending whether it takes the player into each round, so that no call is needed
 * @param {AbortSignal} signal
 */
export function giveWay(attending, signal) {
  if (signal.aborted) return;
  listening.abort();
  pagesFollowing++;
  pagesAttending += Number(attending);
  signal.addEventListener("abort", () => {
    pagesFollowing--;
    pagesAttending -= Number(attending);
    setTimeout(listenForRounds, HANDOVER_MS);
  });
}

connection.on("event", (/** @type {import("./data.js").Event} */ event) => {
  const { code, title, season, open, me } = event;
  if (isInTournament(event)) remember("tournament", code);
  else if (recall("tournament") === code) {
    remember("tournament", undefined);
    listening.abort();
  }
  // An overlay on a stream shows no dialog.
  const away = !pagesAttending && document.documentElement.dataset.frame !== "bare";
  const waits = away && isInTournament(event) && me?.can_play && me.attempt === null;
  const round = `${code}:${season}:${open}`;
  if (waits && call?.round === round) return;
  call?.box.close();
  if (!waits) return;
  const play = button(t("play"), { kind: "primary", size: "large", icon: "play", href: `e/${code}` });
  call = { round, box: dialog(title, h("p", null, t("called", { n: open ?? 0 })), play) };
  play.focus();
  playSound("call");
});
