// On a match's result screen: what it did to the ratings, and the way to the next.

import { api } from "../../app/api.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { racerName } from "../../ui/racers.js";
import { changeBadge } from "../../ui/ratings.js";
import { dataTable } from "../../ui/standings.js";

const t = translator("match");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

export const hooks = [{ kinds: ["match", "recorded"], resultActions, resultPanel, goneActions: resultActions }];

/** @typedef {{player: string, before: number, after: number}} Change */

const LONGEST_PAUSE_MS = 3000;

/** @param {RoomView} view */
function resultActions({ room, seat }) {
  const href = `match?suits=${room.rules.suits}`;
  return seat && button(t("another"), { kind: room.policy.rematch ? undefined : "primary", icon: "bolt", href });
}

/** @param {RoomView} view */
function resultPanel(view) {
  const element = h("div", { class: "contents" });
  // A match is settled a moment after its end, or some seconds after if a server dies on it.
  const look = async (/** @type {number} */ pause) => {
    const settlement = await api(`rooms/${view.room.code}/ratings`, { signal: view.signal }).catch((error) => error);
    if (view.signal.aborted) return;
    if (settlement.status === 404) fill(element);
    else if (!settlement.settled) setTimeout(look, pause, Math.min(2 * pause, LONGEST_PAUSE_MS));
    else if (settlement.void) fill(element, panel(t("unrated"), h("p", null, t(settlement.void))));
    else fill(element, changes(view, settlement.changes));
  };
  let looking = false;
  // While the deal is secret, the second game is yet to be played.
  const draw = () => {
    if (looking) return;
    looking = view.room.seed !== null;
    if (!looking) return fill(element, view.seat && panel(t("awaiting"), h("p", null, t("awaitingText"))));
    fill(element, panel(t("ratings"), h("p", { class: "soft" }, t("settling"))));
    look(150);
  };
  draw();
  view.onRoom(draw);
  return element;
}

/**
 * @param {RoomView} view
 * @param {Change[]} all
 */
function changes({ room, me }, all) {
  const seats = [...room.players].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const rows = seats.flatMap(({ player, person = player, name }) =>
    all.filter((it) => it.player === person).map((it) => ({ name, ...it })),
  );
  /** @type {import("../../ui/standings.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    { label: t("player"), main: true, cell: (row) => h("a", { href: `player/${row.player}` }, racerName(row, me)) },
    { label: t("rating"), number: true, cell: (row) => [h("strong", null, row.after), " ", changeBadge(row)] },
  ];
  const link = h("p", null, h("a", { href: `ratings?suits=${room.rules.suits}&around=${me}` }, t("seeAll")));
  const table = dataTable(t("ratings"), columns, rows, (row) => row.player === me);
  return panel(t("ratings"), table, link);
}
