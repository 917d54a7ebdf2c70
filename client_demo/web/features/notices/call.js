// Getting the player's attention: in passing, or with a dialog when a tournament's round has begun without them.

import { connection } from "../../app/connection.js";
import { playSound } from "../../app/sound.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { announce, toast } from "../../ui/toast.js";
import { errandOf } from "./list.js";

const t = translator("notices");

/** @typedef {import("./list.js").Notice} Notice */

/** @type {{id: string, box?: ReturnType<typeof dialog>} | undefined} the last call, which is made only once */
let call;

/** @param {Notice} notice */
export function mention(notice) {
  if (notice.facts.room) return; // an invitation to a lobby has a dialog of its own
  const { title, text } = errandOf(notice);
  (["invitation", "starting"].includes(notice.kind) ? toast : announce)(`${title}: ${text}`);
}

/** @param {Notice[]} notices @param {(path: string) => boolean} isHere */
export function callIfUrgent(notices, isHere) {
  const notice = notices.find(({ facts }) => facts.urgent);
  if (notice?.id !== call?.id) call?.box?.close();
  if (!notice) return;
  // An event's own page, and its rooms, take the player into the round.
  const { room } = connection;
  if (isHere(notice.path) || (room && room.owner?.event === notice.facts.event && isHere(`r/${room.code}`))) {
    call?.box?.close();
    call = { id: notice.id };
  }
  if (notice.id === call?.id) return;
  const { title, text, href } = errandOf(notice);
  const play = button(t("play"), { kind: "primary", size: "large", icon: "play", href });
  call = { id: notice.id, box: dialog(title, h("p", null, text), play) };
  play.focus();
  playSound("call");
}
