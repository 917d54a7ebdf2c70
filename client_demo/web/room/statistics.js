import { DEALS } from "../../js/position.js";
import { formatTime, formatTimeLeft } from "../app/format.js";
import { serverNow } from "../app/server-time.js";
import { h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { everyTick } from "../ui/clock.js";
import { announce } from "../ui/toast.js";
import { ownClock } from "./own-clock.js";

const t = translator("race");

/** The time left is shown from here on, or from the first win. */
const HURRY_MS = 120_000;

/**
 * A racer's clock, moves, headway and deals left.
 * @param {import("../app/features.js").RoomView} view
 */
export function statistics(view) {
  const cells = ["time", "moves", "headway", "deals"].map((name) => ({ name, label: h("dt"), value: h("dd") }));
  const [time, moves, headway, deals] = /** @type {any[]} */ (cells);
  const element = h(
    "dl",
    { class: "race-stats" },
    cells.map(({ name, label, value }) => h("div", { "data-stat": name }, label, value)),
  );
  const clock = ownClock(view);
  const digits = h("span");
  time.value.append(digits, clock.link);
  let warned = false;
  everyTick((now) => {
    const { room } = view;
    const { elapsed, left } = clock.read(now);
    const won = room.players.some(({ status }) => status === "won");
    const hurry = room.phase === "racing" && (left < HURRY_MS || (won && room.rules.grace !== null));
    setText(digits, formatTime(elapsed));
    setText(time.label, hurry ? t("left", { time: formatTimeLeft(left) }) : t("time"));
    element.classList.toggle("is-hurried", hurry);
    if (hurry && !warned) announce(time.label.textContent);
    warned = hurry;
  }, view.signal);
  /** @param {{seq: number, runs: number, headway: number, stock: number}} state */
  const update = (state) => {
    clock.noteRuns(state.runs);
    setText(moves.value, state.seq);
    setText(headway.value, state.headway);
    setText(deals.value, state.stock);
  };
  const { seq = 0, runs = 0, headway: reached = 0, stock = DEALS } = view.seat ?? {};
  update({ seq, runs, stock, headway: reached });
  return {
    element,
    update,
    elapsed: () => clock.read(serverNow()).elapsed,
    relabel() {
      for (const { name, label } of cells) setText(label, t(name));
    },
  };
}
