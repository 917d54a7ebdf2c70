// The page replay/CODE: a finished race, played back.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatDate, formatSuits, formatTime } from "../../app/format.js";
import { openRoom, readCode } from "../../app/rooms.js";
import { site, url } from "../../app/site.js";
import { pause } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { Boards, trackName } from "../../playback/boards.js";
import { headwayChart } from "../../playback/chart.js";
import { playbackControls } from "../../playback/controls.js";
import { Playback } from "../../playback/playback.js";
import { roomTitle } from "../../room/parts.js";
import { button, panel, waiting } from "../../ui/controls.js";
import { nameOf } from "../../ui/racers.js";
import { standingsTable } from "../../ui/standings.js";
import { unavailable } from "./unavailable.js";

const t = translator("replay");

/** @typedef {import("../../playback/playback.js").Replay} Replay */

const GREETING_MS = 1000;
/** `?from=decided` begins this long before the deciding move, or else shows this much of the finish. */
const RUN_UP_MS = 8000;
const FINISH_MS = 30_000;

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { root, params, query, signal } = page;
  const code = readCode(params.code ?? "");
  page.setTitle(t("replay"));
  fill(root, waiting(t("loading")));
  /** @type {Replay | undefined} */
  const replay = await api(`rooms/${encodeURIComponent(code)}/replay`, { signal }).catch(unavailable(page, code));
  // Knowing who watches is worth a short wait, but a replay needs no socket.
  await Promise.race([connection.greeted().catch(() => {}), pause(GREETING_MS)]);
  if (!replay || signal.aborted) return;

  const me = connection.me?.player;
  const playback = new Playback(replay);
  const chart = headwayChart({ label: t("chartLabel"), signal, onSeek: (ms) => controls.seek(ms) });
  const onChange = () => {
    const series = playback.tracks.map((track) => ({
      name: trackName(track),
      points: track.points,
      until: track.end,
      ...boards.look(track),
    }));
    chart.draw(series, playback.length);
    boards.draw(false);
  };
  const boards = new Boards(playback, { me, first: query.get("player"), signal, onChange });
  const onMove = (/** @type {boolean} */ animate) => {
    boards.draw(animate);
    chart.cursor(playback.ms);
    if (playback.ms >= playback.length) root.dispatchEvent(new Event("replayed"));
  };
  const onPlay = () => stage.scrollIntoView({ block: "nearest" });
  const controls = playbackControls(playback, { shown: () => boards.shown, onMove, onPlay, signal });
  const stage = h("div", null, boards.element, controls.element);
  const about = [roomTitle(/** @type {any} */ (replay)), formatSuits(replay.rules.suits), formatDate(replay.starts_at)];
  const solver = replay.solution ? t("solverHelp", { n: replay.solution.length }) : t("noSolver");
  fill(
    root,
    h(
      "div",
      { class: "page replay" },
      h(
        "div",
        { class: "row spread" },
        h("div", { class: "replay-title" }, h("h1", null, t("replay")), h("p", { class: "soft" }, about.join(" · "))),
        boards.picker,
      ),
      stage,
      panel(t("chart"), chart.element, h("p", { class: "help" }, t("chartHelp"), " ", solver)),
      h("div", { class: "columns" }, standings(replay, me), keeping(replay)),
    ),
  );
  onChange();
  if (query.get("from") !== "decided") return controls.seek(0);
  const at = playback.decidedAt;
  const facts = { name: trackName(playback.racers[0]), time: formatTime(at ?? 0) };
  stage.before(h("p", { class: "replay-decided" }, t(at === undefined ? "closeFinish" : "decided", facts)));
  controls.seek(at === undefined ? playback.length - FINISH_MS : at - RUN_UP_MS);
  controls.play();
}

/** @param {Replay} replay @param {string | undefined} me */
function standings(replay, me) {
  const games = replay.players.toSorted((a, b) => a.place - b.place);
  // The actions that were taken over from another game all have the time 0.
  const takenOver = replay.kind === "practice" ? games[0].actions.filter(({ ms }) => !ms).length : 0;
  const rival = takenOver ? undefined : games.find(({ kind, actions }) => kind !== "bot" && actions.length);
  const { seed, kpatience, layout } = replay;
  const { suits, undo, relaxed, face_up } = replay.rules;
  const deal = seed !== null ? { seed } : kpatience ? { kpatience } : layout;
  const practise = () => openRoom({ type: "practise", suits, undo, relaxed, face_up, deal });
  const ghost = rival && `ghost/${replay.code}/${rival.player}`;
  const review = (/** @type {Replay["players"][number]} */ game) =>
    button(t("review", { name: nameOf(game) }), { icon: "eye", href: `review/${replay.code}/${game.player}` });
  return panel(
    t("standings"),
    takenOver
      ? h("p", null, translator("result")("playedOn", { seq: takenOver }))
      : standingsTable(/** @type {any[]} */ (games), { me }),
    h("div", { class: "row" }, games.map(review)),
    h(
      "div",
      { class: "row" },
      button(t("practise"), { icon: "cards", onclick: practise }),
      ghost && button(t("raceGhost", { name: nameOf(rival) }), { icon: "ghost", href: ghost }),
    ),
  );
}

/** @param {Replay} replay */
function keeping({ code }) {
  const file = `spider-race-${code}.json`;
  const n = site.replay_days;
  return panel(
    t("keep"),
    h("p", null, t("kept", { n })),
    h(
      "div",
      { class: "row" },
      button(t("download"), { icon: "download", href: url(`api/rooms/${code}/replay`), download: file }),
    ),
    h("p", { class: "help" }, t("verify")),
    h("code", null, `spider-race verify ${file}`),
  );
}
