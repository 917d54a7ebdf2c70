// In a lobby and on a result: the score against the one opponent, and the rivals who can be invited.

import { connection } from "../../app/connection.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { challengeButton } from "../../ui/challenge.js";
import { slot } from "../../ui/slot.js";
import { inviteePanel, onInvitation, sentFor } from "./inviting.js";
import { followScore, score } from "./rows.js";

const t = translator("rivals");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [
  { kinds: ["friendly", "match", "recorded"], lobbyActions: scoreLine, resultActions: scoreLine },
  { kinds: ["friendly"], lobbyActions: invitationLine, lobbyPanel },
  { kinds: ["event"], resultActions: challengeScore },
];

/** @param {RoomView} view @returns {string | undefined} */
function opponent({ room, seat, me }) {
  const other = room.players.find(({ player }) => player !== me);
  if (!seat || room.players.length !== 2 || room.called_off) return undefined;
  return other?.kind === "ghost" ? other.person : other?.player;
}

/** @param {RoomView} view */
function scoreLine(view) {
  const element = h("div", { class: "contents rival-line" });
  /** @param {import("./data.js").Rival} rival */
  const draw = (rival) =>
    fill(element, score(rival), !view.room.policy.rematch && rival.invitable && challengeButton(rival, {}));
  const line = slot(view.signal, element);
  const follow = () => {
    const other = opponent(view);
    const endedAt = view.room.phase === "finished" ? (view.room.ends_at ?? 0) : 0;
    line.show(other, (life) => void (other && followScore(other, draw, life, endedAt)));
  };
  follow();
  view.onRoom(follow);
  return element;
}

/** An attempt has a room of its own, so the opponent is found in its event. @param {RoomView} view */
async function challengeScore({ room: { owner, ends_at }, seat, me, signal }) {
  if (!seat || !owner || owner.together || owner.round > 1) return null;
  /** @type {import("../events/data.js").Event} */
  const { for_two, table } = await connection.call(`events/${owner.event}`, {
    query: { season: owner.season, limit: 2 },
    signal,
  });
  const other = for_two && table.find(({ player }) => player !== me);
  const element = h("div", { class: "contents rival-line" });
  if (other)
    followScore(other.player, (rival) => fill(element, score(rival)), signal, other.played ? (ends_at ?? 0) : 0);
  return element;
}

/** @param {RoomView} view @param {string} player */
function hasSeatFor({ room, seat, me }, player) {
  const free = room.players.length < room.seats && !room.players.some((racer) => racer.player === player);
  return free && (!!seat || room.host === me);
}

/** It stands by Ready, where the one who has pressed Challenge is looking. @param {RoomView} view */
function invitationLine(view) {
  const line = h("p", { class: "rival-news", role: "status" });
  const draw = () => {
    const last = sentFor({ room: view.room.code }).findLast(({ rival }) => hasSeatFor(view, rival.player));
    setText(line, last ? t(last.declined ? "hasDeclined" : "awaited", { name: last.rival.name }) : "");
  };
  draw();
  view.onRoom(draw);
  onInvitation(draw, view.signal);
  return line;
}

/** @param {RoomView} view */
function lobbyPanel(view) {
  const { element, draw } = inviteePanel({ room: view.room.code }, (it) => hasSeatFor(view, it), view.signal);
  view.onRoom(draw);
  return element;
}
