// The nearest rival's outline. It lies on the felt, under the cards, and goes when a column grows towards it.

import { connection } from "../app/connection.js";
import { h, setText } from "../dom.js";
import { CARD_RATIO } from "../table/geometry.js";
import { everyTick } from "../ui/clock.js";
import { outline } from "../ui/outline.js";
import { nameOf } from "../ui/racers.js";

/** The server makes an outline at each such step of the race's clock. */
const STEP_MS = 5000;
/** So that a clock that runs a little ahead does not ask just before the step. */
const LATE_MS = 200;
const CLEARANCE_PX = 6;

/**
 * @param {import("../app/features.js").RoomView} view
 * @param {HTMLElement} table
 */
export function rivalOutline(view, table) {
  const [picture, name] = [outline(), h("bdi")];
  const element = h("figure", { class: "race-outline", hidden: true }, h("figcaption", null, name), picture.element);
  /** @type {import("../ui/racers.js").Racer | undefined} */
  let rival;
  let askedAt = -1;

  everyTick(async (now) => {
    const { phase, starts_at } = view.room;
    const step = Math.floor((now - LATE_MS - (starts_at ?? now)) / STEP_MS);
    if (!rival || phase !== "racing" || step === askedAt || document.hidden || !connection.room) return;
    askedAt = step;
    const asked = rival;
    const answer = await connection.request({ type: "get_outline", player: asked.player }, "outline").catch(() => {});
    if (!answer || !rival) return;
    setText(name, nameOf(asked));
    picture.draw(answer);
    element.hidden = false;
    makeWay();
  }, view.signal);

  /** It goes by where the cards will come to rest, since they may still be on their way. */
  function makeWay() {
    if (element.hidden) return;
    const own = element.getBoundingClientRect();
    const crowded = [...table.querySelectorAll(".board-column")].some((column) => {
      const { left, right, top, width } = column.getBoundingClientRect();
      const lastCard = Number.parseFloat(/** @type {HTMLElement} */ (column).style.getPropertyValue("--end"));
      return left < own.right && right > own.left && top + lastCard + CARD_RATIO * width + CLEARANCE_PX > own.top;
    });
    element.classList.toggle("is-crowded", crowded);
  }
  const resizes = new ResizeObserver(() => requestAnimationFrame(makeWay));
  resizes.observe(table);
  view.signal.addEventListener("abort", () => resizes.disconnect());

  return {
    element,
    makeWay,
    /** Only a rival who plays in this room, now, has one. @param {typeof rival} racer */
    follow(racer) {
      const seated = view.room.players.some(({ player, kind }) => player === racer?.player && kind !== "ghost");
      rival = seated && !view.room.policy.shared_deal ? racer : undefined;
      if (!rival) [element.hidden, askedAt] = [true, -1];
    },
  };
}
