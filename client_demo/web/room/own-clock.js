// A racer's own clock, which is behind the server's by what was given back for waits, and the link that causes them.

import { RUNS } from "../../js/position.js";
import { connection } from "../app/connection.js";
import { formatSeconds } from "../app/format.js";
import { roundTrip } from "../app/server-time.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";

const t = translator("race");

const GOOD_MS = 100;
/** The server gives back no more than this for a wait. */
const COVERED_MS = 300;

/** @param {import("../app/features.js").RoomView} view */
export function ownClock(view) {
  let credit = 0;
  let elapsed = 0;
  let cleared = false;
  const link = h("span", { class: "race-link", role: "img" }, h("i"), h("i"), h("i"));
  /** @param {import("../../js/types.js").Message} board */
  const noteCredit = (board) => {
    if (connection.room?.code === view.room.code && board.player === view.me) credit = board.credit ?? credit;
  };
  connection.on("board", noteCredit, view.signal);

  function drawLink() {
    const ms = Math.round(roundTrip());
    const quality =
      connection.state !== "online" ? "none" : ms <= GOOD_MS ? "good" : ms <= COVERED_MS ? "fair" : "poor";
    const label = `${t(`link_${quality}`, { ms })} ${t("givenBack", { seconds: formatSeconds(credit) })}`;
    if (label === link.title) return;
    link.dataset.quality = quality;
    link.title = link.ariaLabel = label;
  }

  return {
    /** Three bars, for beside the clock. */
    link,
    /** The clock stops with the last run, which is before the server's word of the time. @param {number} runs */
    noteRuns(runs) {
      cleared = runs === RUNS;
    },
    /** The ms gone and left. The first never goes back: it stands still instead. @param {number} now */
    read(now) {
      const { room, seat } = view;
      credit = Math.max(credit, seat?.credit ?? 0);
      drawLink();
      const end = room.ends_at ?? Number.POSITIVE_INFINITY;
      // One wait may yet be given back, and the time of a win must not be less than what the clock has shown.
      const own = now - credit - Math.min(roundTrip(), COVERED_MS);
      if (!cleared) elapsed = Math.max(elapsed, Math.min(own, end) - (room.starts_at ?? now));
      return { elapsed: seat?.status === "won" ? (seat.ms ?? elapsed) : elapsed, left: end - now + credit };
    },
  };
}
