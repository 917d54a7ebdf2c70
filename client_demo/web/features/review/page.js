// The page review/CODE/PLAYER: where a game slipped. `?at=` names the moment on show, or a move.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDate, formatSuits } from "../../app/format.js";
import { readCode } from "../../app/rooms.js";
import { showWithin } from "../../app/router.js";
import { pause } from "../../app/timers.js";
import { storedToken } from "../../app/token.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { headwayChart } from "../../playback/chart.js";
import { Track } from "../../playback/playback.js";
import { button, panel, waiting } from "../../ui/controls.js";
import { nameOf } from "../../ui/racers.js";
import { announce } from "../../ui/toast.js";
import { MOVE_MS } from "./stage.js";
import { blunderMoment, leadMoment, missMoments, verdict, winMoment } from "./story.js";
import { momentViewer } from "./viewer.js";

const t = translator("review");

/**
 * @typedef {import("../../app/router.js").Page} Page
 * @typedef {import("../../playback/playback.js").Replay} Replay
 * @typedef {import("../../playback/playback.js").Game} Game
 * @typedef {import("./story.js").Moment} Moment
 * @typedef {import("./story.js").Review} Review
 */

/** @type {import("../../playback/chart.js").Axis} */
const MOVES = {
  steps: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map((moves) => moves * MOVE_MS),
  width: 44,
  label: (ms) => String(ms / MOVE_MS),
};
const POLL_MS = 200;
const RETRY_MS = 2000;
const PASSING = ["offline", "unavailable"];

/** @param {Page} page */
export async function show(page) {
  const { root, params, signal } = page;
  const [code, player] = [readCode(params.code ?? ""), params.player ?? ""];
  const room = `rooms/${encodeURIComponent(code)}`;
  page.setTitle(t("review"));
  const greeted = connection.greeted().catch(() => {});
  const bar = h("progress", { class: "review-progress", "aria-label": t("progress"), max: 1 });
  const note = h("p", { class: "help", role: "status" });
  const working = h("div", { class: "stack" }, waiting(t("working")), bar, note);
  fill(root, h("section", { class: "notice" }, h("h1", null, t("review")), working));

  /**
   * Asks until the answer has what is wanted. A busy server or a lost link only takes longer.
   * @param {(answer: Review & {so_far?: Review}) => Review | undefined} wanted @returns {Promise<Review>}
   */
  async function ask(wanted) {
    for (;;) {
      const path = `${room}/review/${encodeURIComponent(player)}`;
      const answer = await api(path, { token: storedToken(), signal }).catch((error) => {
        if (!PASSING.includes(error.code)) throw error;
      });
      const review = answer && wanted(answer);
      if (answer?.progress) bar.value = answer.progress;
      fill(note, !answer && t("delayed"));
      if (review) return review;
      await pause(answer ? POLL_MS : RETRY_MS);
    }
  }

  let whole = false;
  const first = await ask((answer) => {
    whole = !!answer.misses;
    return whole ? answer : answer.so_far;
  }).catch((error) => {
    if (!["not_public", "no_such_room"].includes(error.code)) throw error;
  });
  // The replay's page says until when a deal is secret, and how long a race is kept.
  if (!first) return showWithin(`replay/${code}`, page);
  // Knowing who asks is worth a short wait, but a review needs no socket.
  /** @type {[Replay, unknown]} */
  const [replay] = await Promise.all([api(`${room}/replay`, { signal }), Promise.race([greeted, pause(1000)])]);
  const game = replay.players.find((each) => each.player === player);
  if (!game || signal.aborted) return;
  const tell = draw(page, replay, game, missMoments(first));
  if (whole) return tell(first);
  tell(first, working);
  const review = await ask((answer) => (answer.misses ? answer : undefined));
  tell(review);
  announce(document.title);
}

/**
 * Draws the page, and gives the function that puts the findings on it. That is called again when the rest have come,
 * and then leaves the boards alone if the reader has begun to use them.
 * @param {Page} page @param {Replay} replay @param {Game} game @param {Moment[]} misses
 */
function draw(page, replay, game, misses) {
  const { root, signal } = page;
  const winner = game.place > 1 ? replay.players.find(({ place }) => place === 1) : undefined;
  const ours = new Track(replay, game.actions).headways;
  const theirs = winner ? alongside(new Track(replay, winner.actions), game) : [];
  const lead = winner && leadMoment(winner, theirs, ours);
  const series = [{ name: nameOf(game), points: steps(ours), colour: 0 }];
  if (winner) series.push({ name: nameOf(winner), points: steps(theirs), colour: 1 });

  /** @type {Map<string, HTMLElement>} by the moment's id */
  const choices = new Map();
  let [cursor, used] = [0, false];
  const onSeek = (/** @type {number} */ ms) => viewer.showMove(Math.round(ms / MOVE_MS));
  const chart = headwayChart({ label: t("chartLabel"), signal, onSeek, axis: MOVES });
  const viewer = momentViewer(page, replay, game, (moment, seq) => {
    cursor = seq * MOVE_MS;
    chart.cursor(cursor);
    for (const [id, element] of choices) element.ariaPressed = String(id === moment?.id);
  });
  // On a phone the boards are far below the chart.
  const reveal = () => viewer.element.scrollIntoView({ block: "nearest" });
  chart.element.addEventListener("click", reveal);
  const choose = (/** @type {Moment} */ moment) => {
    viewer.show(moment);
    reveal();
    viewer.heading.focus({ preventScroll: true });
  };
  /** @param {Moment} moment */
  function listed(moment) {
    if (!choices.has(moment.id))
      choices.set(
        moment.id,
        choice(moment, () => choose(moment)),
      );
    return choices.get(moment.id);
  }

  const [heading, summary] = [h("h1"), h("p", { class: "soft" })];
  const [thrown, allKnown] = [h("div", { class: "contents" }), h("div", { class: "contents" })];
  const about = [nameOf(game), formatSuits(replay.rules.suits), formatDate(replay.starts_at)];
  const element = h(
    "div",
    { class: "page review" },
    h(
      "header",
      { class: "stack tight" },
      h("p", { class: "eyebrow" }, [t("review"), ...about].join(" · ")),
      heading,
      summary,
    ),
    h(
      "div",
      { class: "review-moments stack" },
      panel(t("seen"), thrown, misses.map(listed)),
      game.status !== "won" && panel(t("allKnown"), allKnown),
      lead && panel(t("race"), listed(lead)),
      h(
        "div",
        { class: "row" },
        button(t("replay"), { icon: "chart", href: replayPath(replay, game) }),
        game.player === connection.me?.player && button(t("toResult"), { href: `r/${replay.code}` }),
      ),
    ),
    h("div", { class: "review-chart" }, panel(t("chart"), chart.element, h("p", { class: "help" }, t("chartHelp")))),
    viewer.element,
  );
  for (const type of ["pointerdown", "keydown", "click"]) element.addEventListener(type, () => (used = true), true);
  fill(root, element);
  const at = page.query.get("at") ?? "";

  /** @param {Review} review @param {HTMLElement} [working] stands in for the last win, while that is searched for */
  return (review, working) => {
    const { title, text } = verdict(review, game, game.player === connection.me?.player, !working);
    const [blunder, win] = [blunderMoment(review), working ? null : winMoment(review, game)];
    const moments = [blunder, ...misses, win, lead].filter((moment) => !!moment);
    page.setTitle(title);
    fill(heading, title);
    fill(summary, text);
    fill(thrown, blunder ? listed(blunder) : !misses.length && h("p", { class: "soft" }, t("noMisses")));
    const cutShort = review.cut_short && h("p", { class: "help" }, t("cutShort"));
    fill(allKnown, working ?? [win ? listed(win) : h("p", { class: "soft" }, t("noWinText")), cutShort]);
    const marks = moments.map((moment) => {
      const { seq, sign, kind } = moment;
      return { ms: seq * MOVE_MS, value: ours[seq], sign, kind, onclick: () => choose(moment) };
    });
    chart.draw(series, game.seq * MOVE_MS, { marks, max: 20 * Math.ceil(Math.max(1, ...ours, ...theirs) / 20) });

    const first = moments.find(({ id }) => id === at) ?? moments[0];
    if (used) chart.cursor(cursor);
    else if (/^\d+$/.test(at) || !first) viewer.showMove(Number(at) || 0);
    else viewer.show(first);
  };
}

/** @param {Replay} replay @param {Game} game */
const replayPath = ({ code }, { player }) => `replay/${code}?player=${player}`;

/** @param {number[]} values @returns {[number, number][]} */
const steps = (values) => values.map((value, seq) => [seq * MOVE_MS, value]);

/** A rival's headway at the time of each of the game's actions. @param {Track} rival @param {Game} game */
function alongside(rival, game) {
  return [0, ...game.actions.map(({ ms }) => ms)].map((ms) => {
    rival.seek(ms);
    return rival.headways[rival.seq];
  });
}

/** @param {Moment} moment @param {() => void} onclick */
function choice({ sign, kind, title, text }, onclick) {
  return h(
    "button",
    { type: "button", class: "review-choice", onclick },
    h("span", { class: "review-sign", "data-kind": kind, "aria-hidden": true }, sign),
    h("span", null, h("strong", null, title), " ", h("span", { class: "soft" }, text)),
  );
}
