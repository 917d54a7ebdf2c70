// The page `match`: waiting for an opponent. Leaving it leaves the queue.

import { connection } from "../../app/connection.js";
import { errorText, TEMPORARY_ERRORS } from "../../app/errors.js";
import { RETRY_MS } from "../../app/following.js";
import { formatSuits } from "../../app/format.js";
import { chosenSuits } from "../../app/preferences.js";
import { openRoom } from "../../app/rooms.js";
import { navigate, prefetch, showAnew } from "../../app/router.js";
import { serverNow } from "../../app/server-time.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { clock, everyTick } from "../../ui/clock.js";
import { button, homeButton, notice } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { announce, toast } from "../../ui/toast.js";
import { recordingsPanel } from "./recordings.js";

const t = translator("match");

/** A live opponent is looked for this long before a recorded one is offered. */
const LIVE_FIRST_MS = 4000;
/** After so long without a link, as when a laptop has slept, the player may have gone. */
const ABSENT_MS = 60_000;

/** Only a click joins the queue: whoever is matched while away loses. @param {import("../../app/router.js").Page} page */
export function show(page) {
  if (page.clicked) return lookForOpponent(page);
  const suits = chosenSuits(page.query);
  const onclick = () => navigate(`match?suits=${suits}`, { replace: true });
  const find = button(t("play"), { kind: "primary", icon: "bolt", onclick });
  page.setTitle(t("title"));
  fill(
    page.root,
    notice(t("title"), `${formatSuits(suits)}. ${t("notLooking")}`, find, homeButton()),
    h("div", { class: "page narrow match-own" }, recordingsPanel(page.signal)),
  );
}

/** @param {import("../../app/router.js").Page} page */
function lookForOpponent(page) {
  const search = new OpponentSearch(page);
  const { signal } = page;
  page.onLanguage(() => search.draw());
  connection.on("queued", (queued) => search.change({ queued, problem: undefined }), signal);
  connection.on("preparing", () => search.change({ preparing: true }), signal);
  connection.on("bot_offer", () => search.offerBot(), signal);
  connection.on("unclaimed", (error) => search.refused(error), signal);
  connection.on("room", (room) => search.arrive(room), signal);
  let lostAt = Number.POSITIVE_INFINITY;
  const lost = () => {
    lostAt = Math.min(lostAt, serverNow());
  };
  connection.on("state", (state) => state === "offline" && lost(), signal);
  // Back can bring this very page out of the browser's cache.
  addEventListener("pageshow", ({ persisted }) => persisted && showAnew(), { signal });
  connection.whenOnline(() => {
    if (serverNow() - lostAt > ABSENT_MS) return showAnew();
    lostAt = Number.POSITIVE_INFINITY;
    search.ask();
  }, signal);
  // A new socket is also out of a match that was made at this very moment.
  signal.addEventListener("abort", () => search.settled || connection.reset());
  everyTick((now) => search.offerNow(now), signal);
  search.draw();
  prefetch("r/-");
}

class OpponentSearch {
  /** @type {{queued?: {since: number, rating: number, alone: boolean}, preparing?: boolean, now?: boolean, bot?: boolean, problem?: any}} */
  #state = {};
  /** The connection is in a room, or on its way to one. */
  settled = false;
  #page;
  #suits;
  #clock;
  #body = h("div", { class: "contents" });

  /** @param {import("../../app/router.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.#suits = chosenSuits(page.query);
    this.#clock = clock((now) => now - (this.#state.queued?.since ?? now), page.signal);
    page.root.append(this.#body, h("div", { class: "page narrow match-own" }, recordingsPanel(page.signal)));
  }

  ask() {
    if (this.settled || this.#page.signal.aborted || this.#state.problem?.code === "replaced") return;
    connection.send({ type: "match", suits: this.#suits });
  }

  /** @param {object} changes */
  change(changes) {
    Object.assign(this.#state, changes);
    this.draw();
  }

  /** @param {number} now */
  offerNow(now) {
    const { queued } = this.#state;
    if (this.#state.now || !queued || (!queued.alone && now < queued.since + LIVE_FIRST_MS)) return;
    announce(`${t("playNow")}. ${t("playNowText")}`);
    this.change({ now: true });
  }

  offerBot() {
    if (!this.#state.bot) announce(t("alone"));
    this.change({ bot: true, preparing: false });
  }

  /** @param {import("../../../js/types.js").Message} error */
  refused(error) {
    if (TEMPORARY_ERRORS.has(error.code)) setTimeout(() => this.ask(), RETRY_MS);
    this.change({ problem: error, queued: undefined });
  }

  /** @param {import("../../../js/types.js").Room} room */
  arrive(room) {
    // Until the server says `queued`, news may still come from the room that we were in.
    if (this.settled || !this.#state.queued) return;
    this.settled = true;
    navigate(`r/${room.code}`, { replace: true });
  }

  /** Gives up the wait for another game. @param {import("../../../js/types.js").Message} message */
  async #instead(message) {
    await connection.request({ type: "cancel_match" });
    if (this.settled) return;
    this.settled = true;
    try {
      await openRoom({ ...message, suits: this.#suits }, { replace: true, signal: this.#page.signal });
    } catch (/** @type {any} */ error) {
      this.settled = false;
      this.ask();
      if (error.details?.cause !== "too_many_waiting") throw error;
      toast(t("tooManyWaiting"));
    }
  }

  draw() {
    const { problem, preparing } = this.#state;
    this.#page.setTitle(t(problem ? "title" : preparing ? "preparing" : "looking"));
    fill(this.#body, problem ? this.#trouble(problem) : this.#searching());
  }

  /** @param {import("../../../js/types.js").Message} problem */
  #trouble(problem) {
    const onclick = () => {
      this.change({ problem: undefined });
      this.ask();
    };
    const elsewhere = problem.code === "replaced";
    return notice(
      t(elsewhere ? "elsewhere" : "failed"),
      elsewhere ? t("elsewhereText") : errorText(problem),
      button(t(elsewhere ? "waitHere" : "again"), { kind: "primary", onclick }),
      homeButton(),
    );
  }

  #searching() {
    const { queued, preparing, now, bot } = this.#state;
    /** @type {(label: string, value: import("../../dom.js").Child) => HTMLElement} */
    const fact = (label, value) => h("div", null, h("dt", null, t(label)), h("dd", null, value));
    const playNow = () => this.#instead({ type: "match", now: true });
    const raceBot = () => this.#instead({ type: "race_bot", strength: 2 });
    const offers = !preparing && [
      now && button(t("playNow"), { kind: "primary", icon: "play", key: "now", onclick: playNow }),
      bot && button(t("raceBot"), { icon: "bot", key: "bot", onclick: raceBot }),
    ];
    return h(
      "section",
      { class: "match-wait felt on-felt" },
      h("span", { class: "match-pulse" }, icon("bolt")),
      h("p", { class: "eyebrow" }, `${t("title")} · ${formatSuits(this.#suits)}`),
      h("h1", null, t(preparing ? "preparing" : "looking")),
      h("dl", { class: "match-facts" }, fact("yourRating", queued?.rating ?? "–"), fact("waited", this.#clock)),
      h("p", { class: "match-note" }, t(preparing ? "preparingText" : now ? "playNowText" : "widening")),
      h("div", { class: "row" }, offers, button(t("cancel"), { href: "./", key: "cancel" })),
    );
  }
}
