// Reactions on the room page: a row of them in the lobby and on the result, and a tray that opens over the race's track.

import { connection } from "../../app/connection.js";
import { preference, setPreference } from "../../app/preferences.js";
import { playSound } from "../../app/sound.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { isCalm } from "../../room/standing.js";
import { busyWhile, button } from "../../ui/controls.js";
import { EMOTES, onReaction } from "../../ui/emotes.js";
import { isRecorded } from "../../ui/racers.js";
import { toast } from "../../ui/toast.js";

const t = translator("reactions");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

const SHOWN_IN_A_RACE_MS = 3500;
const SMILE = "M3.5 12a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0M8.5 14a4.2 4.2 0 0 0 7 0M9.3 9.5v.6M14.7 9.5v.6";

export const hooks = [
  {
    lobbyPanel: (/** @type {RoomView} */ view) => row(view, ["hello", "good_luck", "thanks"]),
    resultActions: (/** @type {RoomView} */ view) => row(view, ["good_game", "nice", "oops", "thanks"]),
    raceExtras: tray,
  },
];

/** Whether there is another person in the room to hear it. @param {RoomView} view */
const inCompany = ({ room, seat, me }) => !!seat && room.players.some((it) => it.player !== me && !isRecorded(it));

/**
 * @param {RoomView} view
 * @param {string[]} emotes
 * @param {(problem?: string) => void} done
 */
function buttons({ signal }, emotes, done) {
  const send = (/** @type {string} */ emote) =>
    connection.request({ type: "react", emote }).then(
      () => done(),
      (error) => {
        if (error.details?.cause !== "reactions") throw error;
        done(t("spent"));
      },
    );
  const chips = emotes.map((emote) => {
    const props = { type: "button", class: "reaction", "aria-label": t(emote), title: t(emote) };
    return h("button", { ...props, onclick: busyWhile(() => send(emote)) }, EMOTES[emote], h("span", null, t(emote)));
  });
  const onclick = () => setPreference("reactions", preference("reactions") === "on" ? "off" : "on");
  const mute = h("button", { type: "button", class: "reaction", "aria-label": t("mute"), title: t("mute"), onclick });
  const draw = () => {
    const muted = preference("reactions") === "off";
    mute.ariaPressed = String(muted);
    setText(mute, muted ? "🔕" : "🔔");
  };
  draw();
  document.addEventListener("preferencechange", draw, { signal });
  return h("div", { class: "reaction-buttons", role: "group", "aria-label": t("title") }, chips, mute);
}

/** @param {RoomView} view @param {string[]} emotes those that suit the screen */
function row(view, emotes) {
  onReaction((text, player) => {
    toast(text);
    if (player !== view.me) playSound("reaction");
  }, view.signal);
  const offer = buttons(view, emotes, (problem) => problem && toast(problem));
  const draw = () => {
    offer.hidden = !inCompany(view);
  };
  view.onRoom(draw);
  draw();
  return offer;
}

/** @param {RoomView} view */
function tray(view) {
  if (!inCompany(view)) return null;
  const said = h("div", { class: "race-said", role: "status" });
  let timer = 0;
  const say = (/** @type {string} */ text) => {
    fill(said, h("p", { class: "reaction-bubble" }, text));
    clearTimeout(timer);
    timer = window.setTimeout(() => fill(said), SHOWN_IN_A_RACE_MS);
  };
  onReaction((text, player) => {
    if (player === view.me) return say(text);
    if (isCalm()) return;
    say(text);
    playSound("reaction");
  }, view.signal);

  // A click leaves the focus on the table, so that Space still deals.
  const element = h("div", { class: "race-reactions", onmousedown: (/** @type {Event} */ it) => it.preventDefault() });
  /** @param {boolean} open */
  const draw = (open) => {
    const toggle = () => draw(!open);
    const opener = button(t("react"), { icon: open ? "close" : SMILE, iconOnly: true, kind: "quiet", onclick: toggle });
    opener.ariaExpanded = String(open);
    const focused = element.contains(document.activeElement);
    fill(element, opener, open && offer);
    if (focused) opener.focus();
  };
  const offer = buttons(view, Object.keys(EMOTES), (problem) => {
    draw(false);
    if (problem) say(problem);
  });
  // The tray lies over the track, so it goes as soon as the racer turns to something else.
  const close = () => offer.isConnected && draw(false);
  const listening = { signal: view.signal, capture: true };
  document.addEventListener("keydown", ({ key }) => key === "Escape" && close(), listening);
  document.addEventListener("pointerdown", (it) => it.composedPath().includes(element) || close(), listening);
  draw(false);
  return [said, element];
}
