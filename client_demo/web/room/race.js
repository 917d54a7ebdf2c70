// The race as a racer has it: the table, with the clock, the counts and the opponents always in sight.

import { RUNS } from "../../js/position.js";
import { connection } from "../app/connection.js";
import { showPreferences } from "../app/dialogs.js";
import { formatTime } from "../app/format.js";
import { playSound } from "../app/sound.js";
import { keepAwake } from "../app/wake-lock.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { Game } from "../play/game.js";
import { button } from "../ui/controls.js";
import { confirmDialog, dialog } from "../ui/dialog.js";
import { calm } from "../ui/motion.js";
import { nameOf, racerList } from "../ui/racers.js";
import { announce, toastError } from "../ui/toast.js";
import { donePanel } from "./done.js";
import { followRivals, hooked } from "./hooks.js";
import { countdown, kindText, roomTitle, ruleBadges } from "./parts.js";
import { quit } from "./quitting.js";
import { rivalOutline } from "./rival-outline.js";
import { isCalm, nearestRival, standing } from "./standing.js";
import { statistics } from "./statistics.js";
import { tableId } from "./uncounted.js";

const t = translator("race");

/** @typedef {import("../app/features.js").RoomView} RoomView */
/** @typedef {(type: "stop" | "leave") => Promise<void>} Quit */

/** Long enough to see the last run leave the table. */
const CHEER_MS = 2500;
/** Long enough that a tap meant for a card does not land on a button of the result. */
const CUT_OFF_MS = 1200;

const COVERS = {
  countdown,
  done: donePanel,
  over: (/** @type {RoomView} */ { room }) =>
    h("div", { class: "race-done" }, h("h2", null, t(room.ended === "time_limit" ? "timeUp" : "over"))),
};

/** @type {import("./page.js").Screen} */
export function race(page, view) {
  const { signal, me, link = connection } = view;
  const heading = h("h1", { class: "sr-only", tabindex: -1 });
  const table = h("div", { class: "race-table" });
  // A click leaves the focus on the table, so that Space still deals when their dialog has closed.
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  const menu = h("div", { class: "race-menu", onmousedown });
  const stop = h("div", { class: "race-stop", onmousedown });
  const tools = h("div", { class: "race-tools" });
  const cover = h("div", { class: "race-cover" });
  const stats = statistics(view);
  const [position, outline] = [standing(view), rivalOutline(view, table)];
  const racers = racerList(me, (ranked) => {
    position.draw(ranked);
    outline.follow(isCalm() ? undefined : nearestRival(ranked, me));
    outline.makeWay();
  });
  // A long list scrolls, so the keyboard must be able to reach it.
  const field = h(
    "div",
    { class: "race-field", role: "group", tabindex: view.room.players.length > 4 ? 0 : null },
    racers.element,
  );
  const element = h(
    "div",
    { class: "race on-felt" },
    [heading, menu, stats.element, position.element, field, outline.element],
    [table, cover, tools],
  );
  page.setFullScreen(true);
  fill(page.root, element);
  keepAwake(signal);
  // The player may be in another tab or window, waiting for this.
  if (!document.hasFocus() && !view.seat?.seq) playSound("call");

  let holdUntil = 0;
  let runs = view.seat?.runs ?? 0;
  const game = new Game(table, {
    rules: view.room.rules,
    id: tableId(view),
    finishes: true,
    send: (/** @type {any} */ message) => link.send(message),
    advise: view.room.policy.hints ? () => askForHint(link) : undefined,
    onChange(/** @type {any} */ state) {
      const cheering = state.runs === RUNS && runs < RUNS && !calm();
      if (cheering) holdUntil = performance.now() + CHEER_MS;
      runs = state.runs;
      stats.update(state);
      const ms = stats.elapsed();
      racers.progress({ ...state, player: me, best: [state.runs, state.headway, ms] });
      Object.assign(element.dataset, { seq: state.seq, pending: Number(state.pending) });
    },
  });
  fill(tools, game.controls, stop);
  element.append(hooked("raceExtras", view, game));

  const here = () => link.room?.code === view.room.code;
  link.on("board", (board) => here() && board.player === me && boardCame(board), signal);
  link.on("error", (error) => typeof error.seq === "number" && game.receive(error), signal);
  connection.on("progress", (progress) => here() && progress.player !== me && racers.progress(progress), signal);
  signal.addEventListener("abort", () => game.destroy());

  /** @param {import("../../js/types.js").Message} board */
  function boardCame(board) {
    game.receive(board);
    // A stop that an earlier page could not send goes now, as the board shows that nothing was played since.
    if (game.stopping && !quitting) giveUp("stop").catch(toastError);
  }

  /** @type {import("../app/features.js").Field} */
  let elsewhere = { rivals: [] };
  function drawField() {
    const seated = view.room.players.map((racer) => (racer.player === me ? { ...racer, ...elsewhere.mine } : racer));
    const all = [...seated, ...elsewhere.rivals];
    const n = all.length;
    element.dataset.field = n === 1 ? "alone" : n <= 4 ? "few" : "many";
    racers.update(all);
  }
  document.addEventListener("preferencechange", drawField, { signal });
  followRivals(view, (news) => {
    elsewhere = news;
    drawField();
  });

  let quitting = false;
  /** @type {Quit} */
  const giveUp = async (type) => {
    quitting = true;
    follow();
    try {
      await quit(type, view, game);
    } finally {
      quitting = false;
      if (!signal.aborted) follow();
    }
  };

  let before = view.room;
  let covered = "";
  const follow = () => {
    const { room, seat } = view;
    const playing = room.phase === "racing" && seat?.status === "racing" && !quitting;
    element.dataset.phase = room.phase;
    drawField();
    game.setActive(playing);
    stop.inert = !playing;
    const state = coverFor(view, before);
    if (state === "over") holdUntil = performance.now() + CUT_OFF_MS;
    if (state !== covered) fill(cover, state && COVERS[state](view));
    covered = state;
    // The tab's title calls back a player who is waiting in another.
    page.setTitle(state === "countdown" ? t("starting") : roomTitle(room));
    tellNews(before, view);
    before = room;
  };
  const relabel = () => {
    setText(heading, roomTitle(view.room));
    field.ariaLabel = t("racers");
    const open = () => showMenu(view, racers.ranked(), giveUp);
    fill(menu, button(t("menu"), { icon: "menu", iconOnly: true, kind: "quiet", key: "menu", onclick: open }));
    fill(stop, button(t("stop"), { icon: "stop", kind: "quiet", onclick: () => askStop(view, giveUp) }));
    stats.relabel();
    covered = "stale";
    follow();
  };
  relabel();
  view.onRoom(follow);
  return {
    relabel,
    suspend: () => game.suspend(),
    lingerMs: () => holdUntil - performance.now(),
  };
}

/**
 * What lies over the table, if anything.
 * @param {RoomView} view
 * @param {import("../../js/types.js").Room} before
 * @returns {keyof typeof COVERS | ""}
 */
function coverFor({ room, seat, me }, before) {
  if (room.phase === "countdown") return "countdown";
  if (room.phase === "racing") return seat?.status === "racing" ? "" : "done";
  const wasRacing = before.players.some(({ player, status }) => player === me && status === "racing");
  return wasRacing && seat?.status !== "won" && room.ended !== "done" ? "over" : "";
}

/**
 * @param {import("../../js/types.js").Room} before
 * @param {RoomView} view
 */
function tellNews(before, { room, me }) {
  if (before.phase === "countdown" && room.phase === "racing") {
    announce(t("go"));
    playSound("go");
  }
  if (room.phase !== "racing") return;
  for (const racer of room.players) {
    const { player, status, ms } = racer;
    const name = nameOf(racer);
    if (player === me || before.players.find((it) => it.player === player)?.status === status) continue;
    if (status === "won") announce(t("theyWon", { name, time: formatTime(ms ?? 0) }));
    if (status === "stopped") announce(t("theyStopped", { name }));
  }
}

/**
 * With the link down there is no advice, so that the quick hint comes at once.
 * @param {import("../app/features.js").Link} link
 * @returns {Promise<any>}
 */
const askForHint = async (link) => (link.state === "online" ? link.request({ type: "get_hint" }, "hint") : undefined);

/** @param {RoomView} view @param {Quit} giveUp */
async function askStop({ room, signal }, giveUp) {
  const text = kindText(room, "stop");
  if (await confirmDialog({ title: t("stopTitle"), text, yes: t("stop"), signal })) await giveUp("stop");
}

/**
 * @param {RoomView} view
 * @param {import("../ui/racers.js").Racer[]} ranked
 * @param {Quit} giveUp
 */
function showMenu(view, ranked, giveUp) {
  const { room, me, signal } = view;
  const racers = racerList(me);
  racers.update(ranked);
  const instead = (/** @type {() => unknown} */ action) => () => {
    box.close();
    return action();
  };
  const askLeave = async () => {
    const question = { title: t("leaveTitle"), text: t("leaveText"), yes: t("leave"), signal };
    if (["won", "stopped"].includes(view.seat?.status ?? "") || (await confirmDialog(question))) await giveUp("leave");
  };
  const box = dialog(
    roomTitle(room),
    h("p", { class: "row room-rules" }, ruleBadges(room)),
    h(
      "div",
      { class: "stack tight" },
      hooked("menuActions", view),
      button(t("preferences"), { icon: "sliders", onclick: instead(showPreferences) }),
      button(t("learn"), { icon: "book", href: "learn" }),
      button(t("leave"), { icon: "exit", onclick: instead(askLeave) }),
    ),
    ranked.length > 1 && racers.element,
  );
  connection.on("progress", racers.progress, box.signal);
  signal.addEventListener("abort", box.close, { signal: box.signal });
}
