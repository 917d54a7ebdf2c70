// On the room page: ending a race against a recording, and playing again.

import { connection } from "../../app/connection.js";
import { openRoom } from "../../app/rooms.js";
import { navigate } from "../../app/router.js";
import { remember } from "../../app/storage.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { botOf } from "../../ui/racers.js";
import { toast } from "../../ui/toast.js";
import { noteCleared } from "./cleared.js";
import { keepCopy } from "./copy.js";
import { drop, kept } from "./kept.js";
import { PACES, STRENGTHS } from "./paces.js";

const t = translator("practice");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [
  { kinds: ["ghost"], doneActions: endWhenWon, resultActions: ghostAgain },
  { kinds: ["bot"], doneActions: endWhenWon, resultActions: botAgain },
  { kinds: ["practice"], raceExtras: pauseButton, resultActions: practiseAgain },
];

/**
 * A winner has nothing to wait for. One who stopped may still be passed, so the choice is theirs.
 * @param {RoomView} view
 */
function endWhenWon(view) {
  if (view.seat?.status !== "won")
    return h("p", { class: "soft", style: { "flex-basis": "100%", order: 1 } }, t("endHelp"));
  // A room also comes after each reconnect, so a lost `end` is sent again.
  const end = () => view.room.phase === "racing" && connection.send({ type: "end" });
  view.onRoom(end);
  end();
  return null;
}

/** @param {import("../../../js/types.js").Message} message */
const againButton = (message) =>
  button(t("again"), { kind: "primary", icon: "repeat", onclick: () => openRoom(message) });

/** @param {RoomView} view */
function ghostAgain({ room, seat }) {
  return seat && againButton({ type: "race_ghost", code: room.code, player: "ghost" });
}

/** @param {RoomView} view */
function botAgain({ room, seat }) {
  if (!seat) return null;
  const { pace = "", strength } = room.players.map(({ player }) => botOf(player)).find(Boolean) ?? {};
  const same = { type: "race_bot", suits: room.rules.suits, pace, strength };
  const beaten = seat.status === "won" && seat.place === 1;
  const paces = Object.keys(PACES);
  const faster = beaten && paces[paces.indexOf(pace) + 1];
  const stronger = beaten && strength && STRENGTHS.find((each) => each > strength);
  /** Play now goes on with the bot that was last chosen. @param {{pace: string, strength?: number}} bot */
  const stepUp = (bot) => () => {
    remember("pace", bot.pace);
    if (bot.strength) remember("strength", bot.strength);
    return openRoom({ ...same, ...bot });
  };
  return [
    againButton(same),
    stronger ? button(t("stronger"), { icon: "bot", onclick: stepUp({ pace, strength: stronger }) }) : null,
    faster && button(t("faster"), { icon: "bolt", onclick: stepUp({ pace: faster, strength }) }),
  ];
}

/**
 * A room's clock cannot stand still, so a pause moves the game to this browser.
 * @param {RoomView} view
 * @param {import("../../play/game.js").Game} game
 */
function pauseButton(view, game) {
  const updateCopy = view.link ? undefined : keepCopy(view, game);
  const onclick = async () => {
    await updateCopy?.();
    const { code } = view.room;
    if (!kept(code)) toast(t("tooLongToPause"));
    else if (!view.signal.aborted) navigate(`practice/${code}`, { replace: true, clicked: false });
  };
  const pause = button(t("pause"), { icon: "pause", iconOnly: true, onclick });
  pause.classList.add("practice-pause");
  return pause;
}

/** @param {RoomView} view */
function practiseAgain({ room: { code, rules, seed }, seat }) {
  if (!seat) return null;
  if (kept(code)?.state === "copy") drop(code);
  const { suits, undo, relaxed, face_up } = rules;
  if (seed && seat.status === "won" && !seat.played_on_from) noteCleared(suits, seed);
  const same = () => openRoom({ type: "practise", suits, undo, relaxed, face_up, deal: { seed } });
  return [
    button(t("another"), { kind: "primary", icon: "cards", href: "practice" }),
    seed && button(t("same"), { icon: "repeat", onclick: same }),
  ];
}
