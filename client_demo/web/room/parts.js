// Pieces that more than one screen of the room shows.

import { api } from "../app/api.js";
import { connection } from "../app/connection.js";
import { formatDuration, formatSuits, formatTime } from "../app/format.js";
import { navigate } from "../app/router.js";
import { playSound } from "../app/sound.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { everyTick } from "../ui/clock.js";
import { badge, panel } from "../ui/controls.js";
import { calm } from "../ui/motion.js";
import { botOf, racerName } from "../ui/racers.js";
import { dataTable, placeMark } from "../ui/standings.js";
import { announce } from "../ui/toast.js";

const t = translator("room");
const kinds = translator("kinds");

/** @typedef {import("../app/features.js").RoomView} RoomView */
/** @typedef {import("../../js/types.js").Room} Room */

/** A long countdown is spoken again with this many seconds left. */
const LAST_CALL = 10;
const TICKING_SECONDS = 3;
const MOST_REPLAYS = 30;

/**
 * What the catalogue says for this kind of room, or else for a friendly one, or else nothing.
 * @param {{kind: string}} room
 * @param {"title" | "badge" | "alone" | "stop" | "early" | "notCleared" | "gone" | "opens"} key
 * @param {Record<string, string>} [facts]
 */
export function kindText({ kind }, key, facts) {
  const found = [`${kind}.${key}`, `friendly.${key}`].find(kinds.has);
  return found ? kinds(found, facts) : "";
}

/** @param {Pick<Room, "kind"> & Partial<Room>} room */
export function roomTitle({ kind, round = 1, named, deal_name }) {
  const title = kindText({ kind }, "title");
  const name = deal_name?.replace(/^practice-/, "");
  // A seed that the server drew, as after "Play from here", is 32 digits that say nothing to a player.
  if (name && name.length < 32)
    return t(named === "kpatience" ? "kpatienceDeal" : "numberedDeal", { kind: title, name });
  return round > 1 ? t("round", { kind: title, n: round }) : title;
}

/**
 * The rules at a glance.
 * @param {Pick<Room, "kind" | "rules"> & Partial<Room>} room
 */
export function ruleBadges({ kind, rules, ranked, owner, named, players }) {
  const honest = players?.some(({ player }) => botOf(player)?.strength);
  const alone = players?.length === 1 && kindText({ kind }, "alone");
  const special = honest ? t("honestBot") : alone || kindText({ kind }, "badge");
  return [
    ranked && !owner && badge(t("ranked"), "accent"), // an event counts for nothing outside its own table
    badge(formatSuits(rules.suits)),
    badge(t(`undo_${rules.undo}`)),
    badge(formatDuration(rules.time_limit)),
    rules.relaxed && badge(t("relaxed")),
    rules.face_up && badge(t("face_up")),
    special !== "" && badge(special, "accent"),
    named && badge(t("named"), "accent"),
  ];
}

/** @param {RoomView} view */
export function tallyPanel({ room, me }) {
  const { tally } = room;
  // Only a rematch carries a tally on.
  if (tally.length < 2 || !room.policy.rematch) return null;
  const rows = tally.map((row) => ({ ...row, place: 1 + tally.filter(({ points }) => points > row.points).length }));
  /** @type {import("../ui/standings.js").Column<(typeof rows)[number]>[]} */
  const columns = [
    { label: t("place"), cell: (row) => placeMark(row.place) },
    { label: t("player"), cell: (row) => racerName(row, me), main: true },
    { label: t("points"), cell: (row) => h("strong", null, row.points), number: true },
  ];
  const table = dataTable(t("tally"), columns, rows, (row) => row.player === me);
  return panel(t("tally"), table, h("p", { class: "help" }, t("tallyHelp")), replayLinks(room));
}

/** A link for each finished round of a series. @param {Room} room */
function replayLinks({ code, round, phase }) {
  const element = h("p", { class: "row" });
  const finished = phase === "finished" ? round : round - 1;
  const draw = (/** @type {{codes: string[]}} */ { codes }) => {
    const links = codes
      .slice(0, finished)
      .map((it, at) => h("a", { href: `replay/${it}` }, t("roundN", { n: at + 1 })));
    fill(element, h("strong", null, t("replays")), links.slice(-MOST_REPLAYS));
  };
  if (round > 1) api(`rooms/${code}/rounds`).then(draw, () => {});
  return round > 1 && element;
}

/**
 * @param {Room} room
 * @param {number} now
 */
export function secondsToStart({ starts_at }, now) {
  return Math.max(1, Math.ceil(((starts_at ?? now) - now) / 1000));
}

/**
 * The seconds to the start, which is one instant on the server's clock. It hides itself once the race is on.
 * @param {RoomView} view
 */
export function countdown(view) {
  const number = h("p", { class: "countdown-number", "aria-hidden": true });
  const element = h(
    "div",
    { class: "countdown" },
    h("p", { class: "eyebrow" }, t("getReady")),
    number,
    h("p", { class: "row" }, ruleBadges(view.room)),
  );
  const tick = (/** @type {number} */ now) => {
    element.hidden = view.room.phase !== "countdown";
    const seconds = secondsToStart(view.room, now);
    const long = seconds > 60;
    const text = long ? formatTime(1000 * seconds) : String(seconds);
    if (element.hidden || number.textContent === text) return;
    if (!number.textContent || seconds === LAST_CALL) announce(t("startsIn", { time: formatDuration(seconds) }));
    if (view.seat && seconds <= TICKING_SECONDS) playSound("tick");
    setText(number, text);
    number.classList.toggle("is-long", long);
    if (!long && !calm()) number.animate({ scale: [1.25, 1] }, 250);
  };
  everyTick(tick, view.signal);
  view.onRoom(() => {
    element.hidden = view.room.phase !== "countdown";
  });
  return element;
}

/** Gives up the seat, and goes to the front page. */
export async function leave() {
  await connection.request({ type: "leave" });
  navigate("./");
}
