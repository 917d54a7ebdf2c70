// Who is in a club, who of them is online, and what a host can do about one.

import { preference } from "../../app/preferences.js";
import { openRoom } from "../../app/rooms.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { challengeButton } from "../../ui/challenge.js";
import { button, panel } from "../../ui/controls.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { avatar } from "../../ui/racers.js";
import { toast } from "../../ui/toast.js";
import { amHost, isMe, post } from "./data.js";
import { folded } from "./folded.js";

const t = translator("clubs");

/** @typedef {import("./data.js").Club} Club */
/** @typedef {import("./data.js").Member} Member */
/** @typedef {import("./page.js").Controls} Controls */

const MOST_SEATS = 8;
const FEW_ONLINE = 4;
const FEW_MEMBERS = 8;

/** @param {Member} member @param {import("../../dom.js").Child} [control] */
function row(member, control) {
  const { player, name, host, online } = member;
  const facts = [isMe(member) && t("you"), host && t("host"), online && !isMe(member) && t("online")].filter(Boolean);
  return h(
    "li",
    { class: online && "is-online" },
    h("span", { class: "club-face" }, avatar(member)),
    h(
      "span",
      { class: "club-name" },
      h("a", { href: `player/${player}`, "data-key": player }, h("bdi", null, name)),
      facts.length > 0 && h("span", { class: "help" }, facts.join(" · ")),
    ),
    challengeButton(member),
    control,
  );
}

/** @param {HTMLElement[]} rows */
const list = (rows) => h("ul", { class: "club-list" }, rows);

/** @param {Club} club @param {number} suits of a race */
export function onlinePanel({ code, name, members }, suits) {
  if (members.length === 1) return null;
  const here = members.filter((member) => member.online && !isMe(member));
  const draw = (/** @type {Member[]} */ some) => list(some.map((member) => row(member)));
  async function race() {
    const seats = Math.min(members.length, MOST_SEATS);
    const room = await openRoom({ type: "create", seats, rules: { suits }, spectate: preference("spectate") });
    await post(`/${code}/lobby`, { room: room.code });
    toast(t("opened", { name }));
  }
  return panel(
    t("onlineNow"),
    here.length
      ? folded("online", here, here.slice(0, FEW_ONLINE), draw)
      : h("p", { class: "soft" }, t("nobodyOnline")),
    button(t("race"), { icon: "bolt", key: "race", onclick: race }),
  );
}

/** @param {Club} club @param {Controls} controls */
export function membersPanel(club, controls) {
  const hosting = amHost(club);
  /** @param {Member} member */
  const manage = (member) =>
    hosting &&
    button(t("manage", { name: member.name }), {
      icon: "sliders",
      iconOnly: true,
      kind: "quiet",
      size: "small",
      key: `manage-${member.player}`,
      disabled: isMe(member) && club.members.filter(({ host }) => host).length === 1,
      onclick: () => manageDialog(club, member, controls),
    });
  const draw = (/** @type {Member[]} */ some) => list(some.map((member) => row(member, manage(member))));
  return panel(t("members"), folded("members", club.members, club.members.slice(0, FEW_MEMBERS), draw));
}

/** @param {Club} club @param {Member} member @param {Controls} controls */
function manageDialog({ code }, member, { refresh }) {
  const { player, name, host } = member;
  async function changeRole() {
    await post(`/${code}/host`, { player, host: !host });
    await refresh();
    box.close();
  }
  async function remove() {
    box.close();
    if (!(await confirmDialog({ title: t("removeTitle", { name }), text: t("removeText"), yes: t("remove") }))) return;
    await post(`/${code}/remove`, { player });
    await refresh();
  }
  const box = dialog(
    t("manage", { name }),
    h("p", { class: "soft" }, t("hostsHelp")),
    button(t(host ? "unmakeHost" : "makeHost"), { onclick: changeRole }),
    !isMe(member) && button(t("remove"), { kind: "danger", onclick: remove }),
  );
}
