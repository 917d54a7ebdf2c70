// The page daily/DATE: today's challenge or a past one, with its leaderboard.

import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { panelsOn } from "../../app/features.js";
import { formatDay } from "../../app/format.js";
import { inElement } from "../../app/framing.js";
import { keepFresh } from "../../app/fresh.js";
import { chosenSuits, namedSuits, setPreference } from "../../app/preferences.js";
import { prefetch, setAddress } from "../../app/router.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { clock } from "../../ui/clock.js";
import { button, waiting } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { proofPanel } from "../../ui/proof.js";
import { archivePanel } from "./archive.js";
import { calendarPanel } from "./calendar.js";
import { dayPath, followBoard, readStatus } from "./data.js";
import { embedding } from "./embedding.js";
import { drawStreak, pastOffer, todayOffer } from "./hero.js";
import { leaderboardPanel, PAGE } from "./leaderboard.js";
import { countPicker } from "./picker.js";

const t = translator("daily");

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, query, signal, setTitle }) {
  const asked = params.date?.trim();
  let suits = chosenSuits(query);
  let isChosen = Boolean(namedSuits(query)); // else it gives way to a count that the day has
  /** @type {import("./data.js").Board | undefined} */
  let board;
  /** @type {import("./data.js").Status | undefined} */
  let status;
  /** @type {import("./data.js").Entry | undefined} */
  let first;
  let following = new AbortController();
  let listing = new AbortController();
  let [drawnDay, drawnOffer, drawnProof] = ["", "", ""];

  const heading = h("h1", null, t("title"));
  const offer = h("div", { class: "daily-offer" }, waiting(t("loading")));
  const streak = h("span", { class: "daily-streak", hidden: true });
  const left = clock((now) => (status?.ends_at ?? now) - now + 999, signal);
  const facts = h("p", { class: "row daily-facts" }, streak, h("span", null, icon("clock"), t("nextDeal"), " ", left));
  const leaderboard = leaderboardPanel(follow);
  const [archive, footnotes] = [h("div", { class: "contents" }), h("div", { class: "contents" })];
  const groups = h("div", { class: "contents" });
  const picker = countPicker(chooseSuits);
  const eyebrow = h("p", { class: "eyebrow" }, t("title"));
  const extras = !inElement && [archive, footnotes];
  const below = h("div", { class: "page narrow", hidden: true }, groups, leaderboard.element, extras);
  const { refresh: askStatus } = keepFresh({ read: readStatus, draw: heardStatus }, signal);
  facts.hidden = true;
  setTitle(t("title"));
  fill(
    root,
    h("section", { class: "daily-hero banner felt on-felt" }, eyebrow, heading, picker.element, offer, facts),
    below,
  );

  /** @param {number} chosen */
  function chooseSuits(chosen) {
    [suits, board, isChosen] = [chosen, undefined, true];
    setPreference("suits", suits);
    setAddress(dayPath({ date: asked ?? "", suits, today: !asked }));
    drawnOffer = "";
    fill(offer, waiting(t("loading")));
    follow(0);
  }

  /** @param {number} offset */
  function follow(offset) {
    following.abort();
    following = new AbortController();
    followBoard({ suits, date: asked, offset, limit: PAGE }, heard, refused, following.signal);
  }

  /** @param {import("./data.js").Board} next */
  function heard(next) {
    if (!asked && !next.today) {
      isChosen = false; // midnight
      return follow(0);
    }
    if (!isChosen && !next.suit_counts.includes(suits)) {
      suits = next.suit_counts[0];
      return follow(0);
    }
    if (status && next.today && next.date !== status.date) askStatus();
    if (next.offset === 0) first = next.entries[0];
    board = next;
    draw();
  }

  /** @param {any} error */
  function refused(error) {
    const text = { not_found: t("notYet"), bad_message: t("badDate") }[/** @type {string} */ (error.code)];
    const today = button(t("toToday"), { href: "daily", kind: "primary" });
    fill(offer, h("p", { role: "alert" }, text ?? errorText(error)), today);
  }

  /** @param {any} next */
  function heardStatus(next) {
    status = next;
    draw();
  }

  function draw() {
    if (!board || !status || signal.aborted) return;
    setText(heading, formatDay(board.date));
    picker.offer([...board.suit_counts, ...(board.today ? status.past_suit_counts : [])], suits);
    setTitle(board.today ? t("title") : `${t("title")} · ${formatDay(board.date)}`);
    // Others' entries must not replace a button that is being pressed.
    const mine = JSON.stringify([
      board.date,
      suits,
      board.today,
      board.seed,
      board.me && [board.me, board.total],
      status,
    ]);
    const offered = mine + (board.today ? "" : first?.code);
    if (offered !== drawnOffer) fill(offer, board.today ? todayOffer(board, status) : pastOffer(board, status, first));
    drawStreak(streak, status.streak);
    facts.hidden = !board.today;
    below.hidden = false;
    leaderboard.element.hidden = board.today && !board.rules;
    leaderboard.draw(board);
    const day = `${board.date}:${suits}`;
    if (day !== drawnDay) drawArchive(board.date, board.today ? board.date : status.date);
    if (day + board.seed !== drawnProof) fill(footnotes, proofPanel(board), embedding(suits));
    [drawnDay, drawnOffer, drawnProof] = [day, offered, day + board.seed];
    prefetch("r/-");
  }

  /** @param {string} date @param {string} today */
  function drawArchive(date, today) {
    listing.abort();
    listing = new AbortController();
    fill(groups, panelsOn("daily", listing.signal, { date, suits }));
    fill(archive, calendarPanel({ date, suits }, today, listing.signal), archivePanel(suits, date, listing.signal));
  }

  signal.addEventListener("abort", () => {
    following.abort();
    listing.abort();
  });
  connection.on("state", (state) => state === "banned" && refused({ code: "banned" }), signal);
  connection.whenOnline(askStatus, signal);
  follow(0);
}
