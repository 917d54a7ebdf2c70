// On the result screen: the replay, and the link to one's own ghost.

import { api } from "../../app/api.js";
import { formatDate } from "../../app/format.js";
import { shareUrl, site } from "../../app/site.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { kindText } from "../../room/parts.js";
import { isPublic, oncePublic } from "../../room/public.js";
import { everyTick } from "../../ui/clock.js";
import { button } from "../../ui/controls.js";
import { copyField } from "../../ui/copy.js";
import { dialog } from "../../ui/dialog.js";

const t = translator("replay");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [{ resultActions, resultPanel }];

/** @param {RoomView} view */
function resultActions(view) {
  return oncePublic(view, () => [
    button(t("replay"), { icon: "chart", href: `replay/${view.room.code}` }),
    !!view.seat?.seq &&
      !view.seat.played_on_from &&
      button(t("share"), { icon: "ghost", onclick: () => shareGhost(view) }),
  ]);
}

/** @param {RoomView} view */
function resultPanel(view) {
  const when = view.room.public_at;
  if (when === null || isPublic(view)) return null;
  const note = h("p", { class: "help" }, kindText(view.room, "opens", { when: formatDate(when) }));
  everyTick(() => isPublic(view) && note.remove(), view.signal);
  return note;
}

/** @param {RoomView} view */
async function shareGhost({ room, me, signal }) {
  // Asked first, so that nobody sends a link to a game that has no ghost.
  await api(`rooms/${room.code}/ghosts/${me}`, { signal });
  dialog(
    t("share"),
    h("p", null, t("shareText")),
    copyField(t("shareLink"), shareUrl(`ghost/${room.code}/${me}`), { kind: "primary" }),
    h("p", { class: "help" }, t("shareKept", { n: site.replay_days }), " ", !site.reachable && t("localOnly")),
    h("div", { class: "row" }, button(t("raceYourself"), { icon: "ghost", href: `ghost/${room.code}/${me}` })),
  );
}
