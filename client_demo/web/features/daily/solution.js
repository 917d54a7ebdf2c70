// The page daily/DATE/solution: the solver's line, which is kept long after the day's replays.

import { api } from "../../app/api.js";
import { formatDay, formatSuits } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { namedSuits } from "../../app/preferences.js";
import { showAnew } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { Boards } from "../../playback/boards.js";
import { playbackControls } from "../../playback/controls.js";
import { Playback } from "../../playback/playback.js";
import { button, notice } from "../../ui/controls.js";
import { dayPath } from "./data.js";

const t = translator("daily");

const STEP_MS = 2500;

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, params, query, signal, setTitle }) {
  const day = { date: params.date, suits: namedSuits(query) ?? 1 };
  const back = button(t("wholeBoard"), { icon: "trophy", href: dayPath(day) });
  setTitle(t("solution"));
  const deal = await api("daily/deal", { query: day, signal }).catch((error) => {
    if (error.code !== "not_public" && error.code !== "not_found") throw error;
    fill(root, notice(t("solution"), t(error.code === "not_public" ? "stillSecret" : "noDeal"), back));
    const read = () => api("daily", { query: { ...day, limit: 1 }, signal });
    if (error.code === "not_public") keepFresh({ read, draw: (board) => board.seed && showAnew() }, signal);
  });
  if (!deal) return;

  /** @type {import("../../playback/playback.js").Game["actions"]} */
  const line = deal.solution;
  const actions = line.map((action, index) => ({ ...action, ms: (index + 1) * STEP_MS }));
  // It is played back as a race of one, of which only the solver's track is shown.
  const playback = new Playback({ ...deal, players: [{ status: "won", ms: line.length * STEP_MS, actions }] });
  playback.racers = [];
  playback.tracks = playback.tracks.filter(({ game }) => !game);
  const boards = new Boards(playback, { me: undefined, first: null, signal, onChange() {} });
  const onMove = (/** @type {boolean} */ animate) => boards.draw(animate);
  const controls = playbackControls(playback, { shown: () => boards.shown, onMove, onPlay() {}, signal });
  const about = [t("title"), formatDay(deal.date), formatSuits(deal.suits)].join(" · ");
  const title = h("div", { class: "replay-title" }, h("h1", null, t("solution")), h("p", { class: "soft" }, about));
  fill(
    root,
    h(
      "div",
      { class: "page replay" },
      h("div", { class: "row spread" }, title, back),
      h("div", { class: "replay-stage" }, boards.element, controls.element),
      h("p", { class: "help" }, t("solutionHelp", { n: line.length })),
    ),
  );
  controls.seek(0);
}
