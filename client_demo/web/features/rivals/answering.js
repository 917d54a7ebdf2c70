// Answering an invitation.

import { connection } from "../../app/connection.js";
import { reportUnlessRefusal } from "../../app/errors.js";
import { serverNow } from "../../app/server-time.js";
import { playSound } from "../../app/sound.js";
import { everyInSight } from "../../app/timers.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";

const t = translator("rivals");

const RECHECK_MS = 5000;

/** @typedef {{kind: string, topic: string, path: string, until: number, facts: Record<string, any>}} Notice */

/** @param {Notice} invitation @param {() => unknown} then */
function declineButton({ facts: { player, room, event } }, then) {
  const onclick = () =>
    connection.call("invitations/decline", { method: "POST", body: { player, room, event } }).then(then);
  return button(t("decline"), { onclick });
}

/** Someone is waiting in a lobby, so this asks at once. Closing it leaves the invitation in the list. @param {Notice} invitation */
export function askToJoin(invitation) {
  const { topic, path, until, facts } = invitation;
  const join = button(t("join"), { kind: "primary", icon: "play", href: path });
  const row = h(
    "div",
    { class: "row end" },
    declineButton(invitation, () => box.close()),
    join,
  );
  const box = dialog(t("roomInvitation.title", facts), h("p", null, t("roomInvitation.body")), row);
  connection.on("notice_gone", (gone) => gone.topic === topic && box.close(), box.signal);
  connection.on("notice", (newer) => newer.topic === topic && box.close(), box.signal);
  setTimeout(box.close, until - serverNow());
  // No message says that the sender has left, or that the seat is taken.
  const recheck = async () => {
    /** @type {{notices: Notice[]}} */
    const { notices } = await connection.call("me/notices");
    if (!notices.some((notice) => notice.topic === topic)) box.close();
  };
  everyInSight(RECHECK_MS, () => recheck().catch(reportUnlessRefusal), box.signal);
  playSound("call");
}

/** On the page of an event, where its own button accepts. @param {string} code @param {AbortSignal} signal */
export async function invitationPanel(code, signal) {
  /** @type {{notices: Notice[]}} */
  const { notices } = await connection.call("me/notices", { signal });
  const invitation = notices.find(({ kind, facts }) => kind === "invitation" && facts.event === code);
  if (!invitation) return null;
  const words = h("p", null, t("eventInvitation.title", invitation.facts));
  const element = panel(
    "",
    h(
      "div",
      { class: "row spread" },
      words,
      declineButton(invitation, () => element.remove()),
    ),
  );
  return element;
}
