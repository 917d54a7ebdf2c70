// The page e/CODE/watch, for a projector or a caster. It lasts from the countdown through every round to the podium.

import { patch } from "../../../js/position.js";
import { formatDuration, formatNumber } from "../../app/format.js";
import { readCode } from "../../app/rooms.js";
import { url } from "../../app/site.js";
import { keepAwake } from "../../app/wake-lock.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { boardTile } from "../../table/tile.js";
import { button, waiting } from "../../ui/controls.js";
import { qrCode } from "../../ui/file.js";
import { casterKey } from "../../ui/links.js";
import { racerName } from "../../ui/racers.js";
import { slot } from "../../ui/slot.js";
import { placeMark } from "../../ui/standings.js";
import { followEvent } from "./follow.js";
import { isOn, livePanel } from "./live.js";
import { missing } from "./missing.js";
import { finalNote, podium } from "./podium.js";
import { pointsTable } from "./points.js";
import { kindOf, stateLine, stateOf } from "./words.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */

/** What a projector shows with no scrolling. */
const ROWS = 10;
const NAMES = 40;
const LEADERS_BESIDE_BOARDS = 4;

/** @param {import("../../app/router.js").Page} page */
export function show(page) {
  const { root, params, signal, setTitle } = page;
  const code = readCode(params.code ?? "");
  const [heading, state, table, invite] = Array.from({ length: 4 }, () => slot(signal));
  const winners = slot(signal, h("div", { class: "event-winners" }));
  const key = casterKey();
  const live = livePanel(key ? LEADERS_BESIDE_BOARDS : undefined);
  const boards = casterBoards(signal);
  const note = h("p", { class: "help", role: "status" });
  const head = h("div", { class: "event-stage-head" }, heading.element, h("div", null, state.element, note));
  const final = h("p", { class: "event-final" });
  const parts = [winners, boards, live, invite, table].map(({ element }) => element);
  const stage = h(
    "section",
    { class: "event-stage felt on-felt" },
    head,
    h("div", { class: "event-floor" }, parts),
    final,
  );
  /** @type {Event} */
  let event;
  /** @type {import("./data.js").Live | undefined} */
  let order;
  fill(root, waiting(t("loading")));
  keepAwake(signal);

  /** @param {Event} news */
  function draw(news) {
    event = news;
    const { title, phase, admits } = event;
    if (!stage.isConnected) fill(root, stage);
    setTitle(title);
    heading.show([title, event.season], () =>
      h(
        "div",
        null,
        h("p", { class: "eyebrow" }, kindOf(event)),
        h("h1", null, h("a", { href: `e/${code}` }, h("bdi", null, title))),
      ),
    );
    state.show(stateOf(event), (life) => stateLine(event, life));
    const ended = phase === "finished" && event.ended !== "cancelled";
    winners.show(ended && event.table, () => ended && podium(event));
    const racing = event.start === "together" && order && isOn(order, event);
    const rows = racing ? [] : event.table.slice(0, ROWS);
    if (!event.table.some(({ played }) => played)) table.show([racing, event.table], () => !racing && entrants(event));
    else
      table.show([rows, event.ended], () => rows.length > 0 && h("div", { class: "panel" }, pointsTable(rows, event)));
    const inviting = phase === "waiting" && admits;
    invite.show(inviting, () => inviting && invitation(event));
    live.draw(event);
    if (!event.casting) boards.draw([]);
    const late = t(event.delay ? "casterSeesLate" : "casterSees", { time: formatDuration(event.delay) });
    setText(note, !key || phase === "finished" ? "" : event.casting ? late : t("deadKey"));
    setText(final, finalNote(event, order?.round === event.rounds.length ? order.top : undefined));
  }

  /** @param {import("./data.js").Live} news */
  function hear(news) {
    order = news;
    live.hear(news);
    if (event) draw(event);
  }

  const refused = (/** @type {any} */ error) => fill(root, missing(page, error));
  followEvent(code, { event: draw, live: hear, boards: (news) => boards.draw(news.boards), refused, key }, signal);
}

/** Before there are points, whoever has just scanned the code looks for their name. @param {Event} event */
function entrants({ table, entrants: count }) {
  const names = table.slice(0, NAMES).map((row) => h("li", null, racerName(row)));
  const more = count > NAMES && h("li", null, t("andMore", { n: formatNumber(count - NAMES) }));
  const heading = h("h2", null, t("entrants", { n: formatNumber(count) }));
  return count > 0 && h("div", { class: "panel" }, heading, h("ul", { class: "event-names" }, names, more));
}

/** @param {Event} event */
function invitation({ code, club }) {
  const qr = qrCode(url(`api/events/${code}/invite.svg`), { alt: t("scan"), size: 240, members: !!club });
  const enter = button(t("toEvent"), { href: `e/${code}`, kind: "primary" });
  return h("div", { class: "panel invite-large" }, h("h2", null, t("scan")), qr, enter);
}

/** @param {AbortSignal} signal */
function casterBoards(signal) {
  const element = h("div", { class: "event-boards", hidden: true });
  /** @type {ReturnType<typeof boardTile>[]} */
  const tiles = [];
  signal.addEventListener("abort", () => draw([]));

  /** @param {{place: number, name: string, board: import("../../../js/position.js").BoardMessage}[]} boards */
  function draw(boards) {
    element.hidden = boards.length === 0;
    for (const spare of tiles.splice(boards.length)) {
      spare.board.destroy();
      spare.element.remove();
    }
    for (const [index, { place, name, board }] of boards.entries()) {
      tiles[index] ??= boardTile("event-board");
      const tile = tiles[index];
      if (!tile.element.parentNode) element.append(tile.element);
      fill(tile.caption, placeMark(place), h("strong", null, h("bdi", null, name)));
      tile.board.show(patch(null, board), { animate: false });
    }
  }
  return { element, draw };
}
