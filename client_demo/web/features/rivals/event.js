// On an event's page: the score if it is a challenge between two, and else the rivals who can be invited.

import { connection } from "../../app/connection.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { invitationPanel } from "./answering.js";
import { inviteePanel, sentFor } from "./inviting.js";
import { followScore, rivalList, rivalRow } from "./rows.js";

const t = translator("rivals");

/** @param {import("../events/data.js").Event} event @param {AbortSignal} signal */
export function eventPanel({ code, host, me, table, admits, for_two, planned, phase, ends_at, placed }, signal) {
  const own = connection.me?.player;
  if (host !== own && !me?.entered) return admits && invitationPanel(code, signal);
  const others = [...new Set([...(for_two ? [host] : []), ...table.map(({ player }) => player)])].filter(
    (it) => it !== own,
  );
  const [other] = others;
  const over = phase === "finished";
  if (other && others.length === 1 && planned === 1 && (for_two || over)) {
    const element = h("div", { class: "contents" });
    /** @param {import("./data.js").Rival} rival */
    const draw = (rival) => fill(element, panel(t("score"), rivalList(rivalRow(rival, over ? undefined : null))));
    followScore(other, draw, signal, over && placed === 2 ? ends_at : 0);
    return element;
  }
  const [asked] = for_two ? sentFor({ event: code }) : [];
  /** @param {string} player */
  const wanted = (player) => !others.includes(player) && (!asked || asked.rival.player === player);
  return admits && host === own && inviteePanel({ event: code }, wanted, signal).element;
}
