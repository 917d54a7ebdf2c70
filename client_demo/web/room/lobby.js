// Before the race: who is here, who is ready, and for a friendly room the invite and the settings.

import { connection } from "../app/connection.js";
import { askName } from "../app/dialogs.js";
import { inElement } from "../app/framing.js";
import { navigate } from "../app/router.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { badge, button, panel } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { proofPanel } from "../ui/proof.js";
import { avatar, isRecorded, racerName } from "../ui/racers.js";
import { announce } from "../ui/toast.js";
import { hooked } from "./hooks.js";
import { invitePanel } from "./invite.js";
import { leave, roomTitle, ruleBadges, tallyPanel } from "./parts.js";
import { rulesInWords, settingsPanel } from "./settings.js";

const t = translator("lobby");

/** @typedef {import("../app/features.js").RoomView} RoomView */
/** @typedef {import("../../js/types.js").Racer} Racer */

/** @type {import("./page.js").Screen} */
export function lobby(page, view) {
  const { hosted } = view.room.policy;
  const rules = h("p", { class: "row room-rules" });
  const heading = h("h2");
  const seats = h("ul", { class: "seats" });
  const status = h("p", { class: "lobby-status", role: "status" });
  const hostGone = h("div", { class: "contents", role: "status" });
  const actions = h("div", { class: "contents" });
  const { code } = view.room;
  const invite = hosted ? invitePanel({ path: `r/${code}`, picture: `api/rooms/${code}/invite.svg`, code }) : null;
  const players = panel(
    "",
    heading,
    seats,
    status,
    h("div", { class: "row lobby-actions" }, actions, hooked("lobbyActions", view)),
    hostGone, // last, so that Ready does not move from under a finger
  );
  const terms = hosted ? settingsPanel(view) : panel(t("rules"), rulesInWords(view.room));
  const proof = h("div", { class: "contents" }, proofPanel(view.room));
  fill(
    page.root,
    h(
      "div",
      { class: "page lobby" },
      h(
        "div",
        { class: "lobby-head" },
        h("h1", null, roomTitle(view.room)),
        button(t("leave"), { icon: "exit", kind: "quiet", size: "small", onclick: () => leaveLobby(view) }),
        rules,
      ),
      h(
        "div",
        { class: "columns" },
        h("div", { class: "stack" }, players, invite, hooked("lobbyPanel", view), tallyPanel(view)),
        h("div", { class: "stack" }, terms, proof),
      ),
    ),
  );

  let { players: before, commitment } = view.room;
  const draw = () => {
    const { room } = view;
    const count = `${room.players.length}/${room.seats}`;
    // The tab's title shows an arrival to a host who is away sending the invite.
    page.setTitle(room.seats > 1 ? `${count} · ${roomTitle(room)}` : roomTitle(room));
    if (invite) invite.hidden = room.players.length === room.seats && (room.host !== view.me || alone(room));
    fill(rules, ruleBadges(room), hosted && room.seats > 1 && spectatorsBadge(room));
    const gone = hosted && room.host !== null && !room.host_online;
    if (gone !== hostGone.hasChildNodes()) fill(hostGone, gone && h("p", { class: "callout" }, t("hostGone")));
    fill(heading, t("players", { n: room.seats }), room.seats > 1 && h("span", { class: "soft" }, ` ${count}`));
    seats.classList.toggle("is-crowd", room.players.length > 6);
    fill(
      seats,
      room.players.map((racer) => seatRow(racer, view)),
      freeSeats(room.seats - room.players.length),
    );
    setText(status, statusText(view));
    // A button that is replaced in the middle of a click loses it, and in a crowd the room changes all the time.
    const buttons = h("div", { class: "contents" }, actionButtons(view));
    if (!buttons.isEqualNode(actions)) fill(actions, [...buttons.children]);
    announceChanges(before, room.players, view.me);
    if (room.commitment !== commitment) fill(proof, proofPanel(room));
    ({ players: before, commitment } = room);
  };
  draw();
  view.onRoom(draw);
}

/** It stands at the top of the page, so that a racer sees it before Ready. @param {RoomView["room"]} room */
function spectatorsBadge({ spectate }) {
  return spectate === "open" ? badge(t("cardsShown"), "accent") : badge(t("cardsHidden"));
}

/** A host without a seat only steps out, and so keeps the room and its caster link. @param {RoomView} view */
async function leaveLobby({ room, me, seat, signal }) {
  if (seat || room.host !== me) return leave();
  const text = t(inElement ? "stepOutEmbedded" : "stepOutText");
  const question = { title: t("stepOutTitle"), text, yes: t("leave"), signal };
  if (await confirmDialog(question)) navigate("./");
}

/**
 * @param {Racer} racer
 * @param {RoomView} view
 */
function seatRow(racer, { room, me, signal }) {
  const { player, name } = racer;
  const remove = async () => {
    const question = { title: t("removeTitle", { name }), text: t("removeText"), yes: t("removeYes"), signal };
    if (await confirmDialog(question)) await connection.request({ type: "remove", player });
  };
  const small = /** @type {const} */ ({ iconOnly: true, kind: "quiet", size: "small", key: `seat-${player}` });
  const away = !racer.online && !isRecorded(racer);
  return h(
    "li",
    { class: ["seat", racer.ready && "is-ready"], "data-player": player },
    avatar(racer),
    h(
      "span",
      { class: "seat-text" },
      racerName(racer, me),
      h(
        "span",
        { class: "seat-state" },
        racer.ready ? h("span", { class: "seat-ready" }, icon("check"), t("isReady")) : !alone(room) && t("notReady"),
        player === room.host && room.policy.hosted && badge(t("host")),
        // A rematch keeps the seat of one who is still at the review or the replay.
        away && (room.round > 1 ? badge(t("elsewhere")) : badge(t("away"), "bad")),
      ),
    ),
    player === me && button(t("rename"), { ...small, icon: "pencil", onclick: askName }),
    player !== me &&
      room.host === me &&
      room.policy.hosted &&
      button(t("remove", { name }), { ...small, icon: "close", onclick: remove }),
  );
}

/** @param {number} n */
function freeSeats(n) {
  return n > 0 && h("li", { class: "seat is-free" }, h("span", { class: "avatar" }, icon("person")), t("free", { n }));
}

/** @param {RoomView} view */
function statusText({ room, me, seat }) {
  const waitingFor = room.players.filter((racer) => !racer.ready && racer.player !== me);
  if (room.host === me && !seat) return t("youStart");
  if (!seat) return t("watching");
  if (!seat.ready) return t(alone(room) ? "clockWaits" : "sayReady");
  if (room.players.length < room.seats && hostSeated(room)) return t("waitSeats");
  if (waitingFor.length) return t("waitFor", { n: waitingFor.length, name: waitingFor[0]?.name ?? "" });
  return t(hostSeated(room) ? "waitDeal" : "waitHost");
}

/**
 * Whether the race waits for one person only.
 * @param {import("../../js/types.js").Room} room
 */
function alone(room) {
  const recorded = room.players.filter(isRecorded).length;
  return room.seats - recorded === 1 && hostSeated(room);
}

/** Whether no host stands apart to give the start. @param {RoomView["room"]} room */
function hostSeated({ host, players }) {
  return host === null || players.some(({ player }) => player === host);
}

/** @param {RoomView} view */
function actionButtons(view) {
  const { room, me, seat } = view;
  const hosting = room.host === me && room.policy.hosted;
  const others = room.players.filter(({ player }) => player !== me);
  const ready = others.filter((racer) => racer.ready).length;
  const large = /** @type {const} */ ({ size: "large", key: "ready" });
  const sayReady = () => connection.request({ type: "ready", ready: !view.seat?.ready });
  const takeSeat = () => connection.request({ type: "join", code: room.code });
  const start = async () => {
    const n = view.room.players.filter((racer) => !racer.ready && racer.player !== me).length;
    const question = { title: t("startTitle"), text: t("startText", { n }), yes: t("start"), signal: view.signal };
    if (n === 0 || (await confirmDialog({ ...question, kind: "primary" }))) await connection.request({ type: "start" });
  };
  const free = room.players.length < room.seats;
  // With every seat taken and the others ready, the host's own Ready starts the race.
  const early = hosting && seat && ready > 0 && (free || ready < others.length);
  return [
    seat?.ready && button(t("unready"), { ...large, onclick: sayReady }),
    seat?.ready === false &&
      button(t(alone(room) ? "start" : "ready"), {
        ...large,
        kind: "primary",
        icon: alone(room) ? "play" : "check",
        onclick: sayReady,
      }),
    early && button(t("startWith", { n: ready + 1 }), { size: "large", icon: "play", key: "start", onclick: start }),
    hosting &&
      !seat &&
      button(ready ? t("startWith", { n: ready }) : t("start"), {
        ...large,
        kind: "primary",
        icon: "play",
        disabled: !ready,
        onclick: start,
      }),
    !hosting &&
      !seat &&
      free &&
      room.policy.hosted &&
      button(t("takeSeat"), { ...large, kind: "primary", onclick: takeSeat }),
  ];
}

/**
 * @param {Racer[]} before
 * @param {Racer[]} after
 * @param {string} me
 */
function announceChanges(before, after, me) {
  for (const { player, name, ready } of after) {
    const old = before.find((racer) => racer.player === player);
    if (player === me) continue;
    if (!old) announce(t("joined", { name }));
    else if (ready && !old.ready) announce(t("becameReady", { name }));
  }
  for (const { player, name } of before)
    if (!after.some((racer) => racer.player === player)) announce(t("left", { name }));
}
