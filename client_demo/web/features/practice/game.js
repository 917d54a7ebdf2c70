// The page practice/ID: a game that this browser runs by itself. It is paused unless a click has led here.

import { connection } from "../../app/connection.js";
import { errorText, UNANSWERED } from "../../app/errors.js";
import { formatSuits, formatTime } from "../../app/format.js";
import { navigate, prefetch } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { roomTitle } from "../../room/parts.js";
import { race } from "../../room/race.js";
import { button, homeButton, notice } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { handIn, keep, kept } from "./kept.js";
import { Referee } from "./referee.js";

const t = translator("practice");
const result = translator("result");

/** @typedef {import("../../app/router.js").Page} Page */

/** @param {Page} page */
export async function show(page) {
  const { root, params, signal } = page;
  await prefetch("r/-"); // for the race screen's styles
  const game = kept(params.id);
  if (signal.aborted) return;
  if (!game) return fill(root, notice(t("notKept"), t("notKeptText"), another(), homeButton()));
  if (game.state === "copy") keep(Object.assign(game, { state: "own" }));
  const referee = new Referee(game);
  if (game.state === "over") ended(page, referee);
  else if (page.clicked) playing(page, referee);
  else paused(page, referee);
}

const another = () => button(t("another"), { kind: "primary", icon: "cards", href: "practice" });

/** @param {Page} page @param {Referee} referee */
function playing(page, referee) {
  const { id } = referee.game;
  const life = new AbortController();
  const { signal } = life;
  const view = {
    me: referee.me,
    link: referee,
    casterKey: undefined,
    signal,
    onRoom: (/** @type {(room: any) => void} */ listener) => referee.on("room", listener, signal),
    get room() {
      return referee.room;
    },
    get seat() {
      return referee.room.players[0];
    },
  };
  page.root.classList.add("practice-kept");
  const screen = race(page, view) ?? {};
  page.onLanguage(() => screen.relabel?.());
  referee.showBoard();

  const isOursAlone = () => kept(id)?.state === "own" && kept(id)?.actions.length === referee.game.actions.length;
  const saveClock = () => isOursAlone() && referee.save();
  const yieldToOtherTab = () => {
    if (referee.game.state === "over" || isOursAlone()) return;
    life.abort();
    navigate(`practice/${id}`, { replace: true, clicked: false });
  };
  addEventListener("storage", yieldToOtherTab, { signal });
  addEventListener("pagehide", saveClock, { signal });
  document.addEventListener("visibilitychange", saveClock, { signal });
  page.signal.addEventListener("abort", () => {
    saveClock();
    life.abort();
  });

  const end = () => {
    if (signal.aborted) return;
    life.abort();
    page.setFullScreen(false);
    ended(page, referee);
  };
  referee.on("room", () => setTimeout(end, screen.lingerMs?.()), signal);
}

/** No card shows, so a pause gives no time to think. @param {Page} page @param {Referee} referee */
function paused(page, { game, room }) {
  const onclick = () => navigate(`practice/${game.id}`, { replace: true });
  const goOn = button(t("goOn"), { kind: "primary", icon: "play", onclick });
  const facts = t("pausedAt", { suits: formatSuits(game.rules.suits), time: formatTime(game.ms) });
  banner(page, room, "pause", t("paused"), [facts, " ", t("noBestTime")], goOn);
  goOn.focus();
}

/** The full result, with its replay and review, takes its place once the server has it. @param {Page} page @param {Referee} referee */
function ended(page, { game, room }) {
  const [{ status, runs, headway, seq }] = room.players;
  const won = status === "won";
  const why = won
    ? result("soloWon", { time: formatTime(game.ms, 1), n: seq })
    : result("soloStopped", { n: runs, headway });
  const fate = h("span", { role: "status" }, t("waitsForLink"));
  banner(page, room, won ? "trophy" : "cards", won ? result("cleared") : t("stopped"), [why, " ", fate], another());
  page.onLanguage(() => ended(page, new Referee(game)));
  const send = () =>
    handIn(game).then(
      ({ code }) => page.signal.aborted || navigate(`r/${code}`, { replace: true }),
      (error) => UNANSWERED.has(error.code) || fill(fate, errorText(error), " ", kept(game.id) && t("stillKept")),
    );
  connection.whenOnline(send, page.signal);
}

/**
 * @param {Page} page @param {import("../../../js/types.js").Room} room @param {string} medal @param {string} title
 * @param {import("../../dom.js").Child} text @param {HTMLElement} action
 */
function banner({ root, setTitle }, room, medal, title, text, action) {
  const heading = h("h1", { tabindex: -1 }, title);
  setTitle(title);
  fill(
    root,
    h(
      "section",
      { class: "result-hero banner felt on-felt" },
      h("span", { class: ["result-medal", medal === "trophy" && "is-gold"] }, icon(medal)),
      h("p", { class: "eyebrow" }, roomTitle(room)),
      heading,
      h("p", { class: "result-why" }, text),
      h("div", { class: "row result-actions" }, action, homeButton("quiet")),
    ),
  );
  heading.focus({ preventScroll: true });
}
