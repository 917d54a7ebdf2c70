import { connection } from "../app/connection.js";
import { formatPlace, formatTime, formatTimeLeft } from "../app/format.js";
import { serverNow } from "../app/server-time.js";
import { h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { everyTick } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { isRecorded, nameOf } from "../ui/racers.js";
import { announce } from "../ui/toast.js";
import { hooked } from "./hooks.js";
import { leave } from "./parts.js";

const t = translator("race");

/**
 * What a racer sees who has won or stopped while others race on.
 * @param {import("../app/features.js").RoomView} view
 */
export function donePanel(view) {
  const won = view.seat?.status === "won";
  const heading = h("h2");
  const outOfTime = serverNow() >= (view.room.ends_at ?? 0);
  const wait = h("p", { class: "soft" });
  const absence = h("p", { class: "soft" });
  const end = button(t("end"), { kind: "primary", onclick: () => connection.request({ type: "end" }) });
  everyTick((now) => {
    const { room, seat } = view;
    const racing = room.players.filter((racer) => racer.status === "racing");
    const endAt = seat?.end_at ?? null;
    const title = seat && won ? winText(seat) : t(outOfTime ? "timeUp" : "youStopped");
    if (title !== heading.textContent) announce(title);
    setText(heading, title);
    const time = formatTimeLeft((room.ends_at ?? now) + Math.max(0, ...racing.map(({ credit }) => credit)) - now);
    setText(wait, t("stillRacing", { n: racing.length, name: racing[0] ? nameOf(racing[0]) : "", time }));
    absence.hidden = endAt === null || room.players.some(isRecorded);
    end.hidden = endAt === null || now < endAt;
    setText(absence, end.hidden ? t("mayEndIn", { time: formatTimeLeft((endAt ?? 0) - now) }) : t("mayEnd"));
  }, view.signal);
  return h(
    "section",
    { class: ["race-done", won && "is-won"] },
    icon(won ? "trophy" : "stop"),
    heading,
    wait,
    absence,
    h("div", { class: "row" }, end, hooked("doneActions", view), button(t("leaveDone"), { onclick: leave })),
  );
}

/** There is no place yet while a racer whose own clock is behind can still be quicker. @param {import("../../js/types.js").Racer} seat */
function winText({ place, ms }) {
  const time = formatTime(ms ?? 0, 1);
  return place ? t("youWon", { place: formatPlace(place), time }) : t("youCleared", { time });
}
