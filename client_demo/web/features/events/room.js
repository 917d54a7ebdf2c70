// On an attempt's room page: the terms, the others beside the table, the result, and the way on.

import { navigate } from "../../app/router.js";
import { serverNow } from "../../app/server-time.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { everyTick } from "../../ui/clock.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { slot } from "../../ui/slot.js";
import { readEvent } from "./data.js";
import { attendEvent } from "./follow.js";
import { copyResult, myResult, roundPanel } from "./round.js";
import { roundName } from "./words.js";

export { rivals } from "./rivals.js";

const t = translator("events");

/** @typedef {import("../../app/features.js").RoomView} RoomView */

/** After a tournament's round, a player sees their own result for this long before the table. */
const RETURN_MS = 4000;
/** A result that is opened later than this after its end is being looked up, and stays. */
const FRESH_MS = 15_000;

/** @param {RoomView} view */
const pathOf = ({ room }) => `e/${room.owner.event}`;

/** @param {RoomView} view */
export async function lobbyPanel(view) {
  const { owner } = view.room;
  const event = await readEvent({ code: owner.event, season: owner.season }, "", { limit: 1, signal: view.signal });
  const name = h("a", { href: pathOf(view) }, h("bdi", null, event.title));
  const heading = h("strong", null, name, event.planned > 1 && ` · ${roundName(event, owner.round)}`);
  return h("div", { class: "callout event-terms" }, icon("trophy"), h("p", null, heading, h("br"), t("usedOnStart")));
}

/** @param {RoomView} view */
export function menuActions(view) {
  return button(t("toEvent"), { icon: "trophy", href: pathOf(view) });
}

/** @param {RoomView} view */
export function resultActions(view) {
  return button(t("toEvent"), { icon: "trophy", kind: "primary", href: pathOf(view) });
}

/** @param {RoomView} view */
export function resultPanel(view) {
  const { room, seat, signal } = view;
  const only = { season: room.owner.season, round: room.owner.round };
  const element = h("div", { class: "contents" });
  const mine = slot(signal);
  /** @type {ReturnType<typeof roundPanel> | undefined} */
  let panel;

  /** @param {import("./data.js").Event} event */
  function heard(event) {
    if (!panel) {
      const onResults = (/** @type {import("./data.js").Results} */ results) =>
        mine.show(
          [results.me, results.total, results.over],
          () =>
            seat &&
            results.me && [myResult(results), h("p", { class: "row event-actions" }, copyResult(event, results))],
        );
      panel = roundPanel(event, { only, onResults }, signal);
      panel.element.children[0].after(mine.element);
      const fresh = serverNow() - (room.ends_at ?? 0) < FRESH_MS;
      fill(element, seat && fresh && event.start === "together" && returning(view), panel.element);
    }
    panel.draw(event);
  }

  attendEvent(room.owner.event, { event: heard, live: () => panel?.refresh() }, signal);
  return element;
}

/** @param {RoomView} view */
function returning(view) {
  const text = h("span");
  const stay = button(t("stay"), { size: "small", onclick: () => element.remove() });
  const element = h("p", { class: "row event-actions soft" }, text, stay);
  const at = performance.now() + RETURN_MS;
  everyTick(() => {
    const left = at - performance.now();
    setText(text, t("returning", { n: Math.max(1, Math.ceil(left / 1000)) }));
    if (left > 0 || !element.isConnected) return;
    element.remove();
    navigate(pathOf(view), { replace: true });
  }, view.signal);
  return element;
}
