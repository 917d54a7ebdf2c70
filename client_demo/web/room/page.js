// The page r/CODE. It holds the seat through lost links, and shows the screen that fits the room's phase.

import { backoff } from "../../js/socket.js";
import { api } from "../app/api.js";
import { connection } from "../app/connection.js";
import { errorText, TEMPORARY_ERRORS, UNANSWERED } from "../app/errors.js";
import { readCode } from "../app/rooms.js";
import { setAddress } from "../app/router.js";
import { url } from "../app/site.js";
import { recall, remember } from "../app/storage.js";
import { fill } from "../dom.js";
import { translator } from "../i18n.js";
import { button, homeButton, notice, waiting } from "../ui/controls.js";
import { toastError } from "../ui/toast.js";
import { hooked, mendHooks } from "./hooks.js";
import { lobby } from "./lobby.js";
import { onlooker } from "./onlooker.js";
import { kindText } from "./parts.js";
import { race } from "./race.js";
import { result } from "./result.js";
import { leftUnsent } from "./uncounted.js";

const t = translator("room");

/** @typedef {import("../../js/types.js").Room} Room */
/** @typedef {import("../app/features.js").RoomView} RoomView */

/**
 * A screen draws itself into `page.root`, and follows the room through `view.onRoom`.
 * @typedef {(page: import("../app/router.js").Page, view: RoomView) => ScreenControls | void} Screen
 */

/**
 * @typedef {object} ScreenControls
 * @property {() => void} [relabel] without it, a change of language draws the screen anew
 * @property {() => void} [suspend] the seat is out of reach, or about to be joined again
 * @property {() => number} [lingerMs] how much longer the screen should stay, now that the race is over
 */

/** Errors after which we are out of the room, and which have a heading of their own. */
const FINAL = new Set(["replaced", "removed", "no_such_room"]);

/** @param {import("../app/router.js").Page} page */
export function show(page) {
  new RoomPage(page).begin();
}

class RoomPage {
  /** @type {Room | undefined} */
  #room;
  /** @type {{screen: Screen, life: AbortController, listeners: ((room: Room) => void)[], controls: ScreenControls} | undefined} */
  #shown;
  /** @type {{code: string} | undefined} why we are out of the room; then only the player may send us back in */
  #shutOutBy;
  /** Whether the player's wish to be here has been met. Later joins then take nothing from another tab or device. */
  #admitted = false;
  #rememberedPhase = "";
  #failures = 0;
  #retry = 0;
  #linger = 0;
  #page;
  #code;

  /** @param {import("../app/router.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.#code = readCode(page.params.code ?? "");
  }

  begin() {
    const { root, signal } = this.#page;
    if (connection.room && connection.room.code !== this.#code) connection.reset();
    if (connection.room) this.#present(connection.room);
    else fill(root, waiting(t("joining")));
    connection.on("room", (room) => room.code === this.#code && this.#present(room), signal);
    connection.on("unclaimed", (error) => this.#refused(error), signal);
    connection.on("state", (state) => state === "online" || this.#shown?.controls.suspend?.(), signal);
    connection.whenOnline(() => this.#join(), signal);
    this.#page.onLanguage(() => this.#relabel());
    signal.addEventListener("abort", () => this.#end());
  }

  /** @returns {Promise<Room | undefined>} */
  #lookUp() {
    return api(`rooms/${this.#code}`, { signal: this.#page.signal }).catch(() => undefined);
  }

  async #join() {
    clearTimeout(this.#retry);
    if (this.#shutOutBy || connection.state !== "online") return;
    this.#shown?.controls.suspend?.();
    try {
      // A link leads to the newest race of its series, but a lost link takes nobody away from a result.
      const newest = !this.#room;
      const resume = this.#admitted;
      const room = await connection.request({ type: "join", code: this.#code, or_watch: true, newest, resume });
      if (this.#page.signal.aborted) return;
      this.#failures = 0;
      if (room.code === this.#code) return;
      // That race's boards have gone by unseen, so join it anew.
      this.#code = room.code;
      setAddress(`r/${room.code}`);
      this.#clear();
      this.#join();
    } catch (/** @type {any} */ error) {
      if (this.#page.signal.aborted || UNANSWERED.has(error.code)) return;
      if (TEMPORARY_ERRORS.has(error.code)) this.#joinLater(error);
      else this.#shutOut(error.code === "bad_message" ? { code: "no_such_room" } : error);
    }
  }

  /** @param {{code: string}} error */
  #joinLater(error) {
    this.#shown?.controls.suspend?.();
    if (this.#failures > 0) toastError(error);
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.#join(), backoff(this.#failures++));
  }

  /** @param {{code: string, seq?: number}} error */
  #refused(error) {
    if (FINAL.has(error.code)) this.#shutOut(error);
    else if (error.code === "unavailable") this.#joinLater(error);
    else if (typeof error.seq !== "number") toastError(error);
  }

  /** @param {{code: string}} error */
  #shutOut(error) {
    this.#shutOutBy = error;
    this.#clear();
    const last = this.#room ?? recall("room");
    if (error.code === "no_such_room" && last?.code === this.#code && ["lobby", "countdown"].includes(last.phase)) {
      return this.#closed(last);
    }
    const title = t(FINAL.has(error.code) ? error.code : "shut");
    const comeBack = () => {
      this.#shutOutBy = undefined;
      this.#admitted = false;
      fill(this.#page.root, waiting(t("joining")));
      this.#join();
    };
    const back = button(t(error.code === "replaced" ? "playHere" : "watch"), { kind: "primary", onclick: comeBack });
    back.hidden = error.code !== "replaced";
    if (error.code === "removed") {
      // Whoever the host started without can watch.
      this.#lookUp().then((room) => room && room.phase !== "lobby" && back.removeAttribute("hidden"));
    }
    const unsent = error.code === "replaced" && this.#room ? leftUnsent(this.#view(this.#page.signal, [])) : "";
    this.#tell(title, `${errorText(error)} ${unsent}`, back);
  }

  /** A room that ran out before its race. @param {Room} room */
  #closed(room) {
    this.#room = room;
    const actions = hooked("goneActions", this.#view(this.#page.signal, []));
    this.#tell(t("closed"), kindText(room, "gone"), actions);
  }

  /** @param {string} title @param {string} text @param {HTMLElement} action */
  #tell(title, text, action) {
    const message = notice(title, text, action, homeButton());
    message.setAttribute("role", "alert");
    this.#page.setTitle(title);
    fill(this.#page.root, message);
  }

  /** @param {Room} room */
  #present(room) {
    if (this.#shutOutBy) return;
    const joined = this.#room?.players.length !== room.players.length;
    this.#room = room;
    if (joined && this.#shown?.screen === result) this.#mount(result); // a later game has been set beside this one
    const seated = room.players.some(({ player }) => player === connection.me?.player);
    this.#admitted = seated || room.host === connection.me?.player;
    const running = seated ? race : onlooker;
    const screen = { lobby, countdown: running, racing: running, finished: result }[room.phase];
    // For a tab that is restored after its lobby has closed.
    if (seated && room.phase !== this.#rememberedPhase) remember("room", room);
    this.#rememberedPhase = room.phase;
    const shown = this.#shown;
    const lingers = screen === result && shown?.controls.lingerMs;
    if (shown?.screen === screen || lingers) for (const listener of shown?.listeners ?? []) listener(room);
    if (shown?.screen === screen) return;
    const ms = lingers ? lingers() : 0;
    if (ms > 0) this.#linger ||= window.setTimeout(() => this.#mount(result), ms);
    else if (!this.#linger) this.#mount(screen);
  }

  /** @param {Screen} screen */
  #mount(screen) {
    const moved = this.#shown && this.#shown.screen !== screen;
    this.#clear();
    /** @type {((room: Room) => void)[]} */
    const listeners = [];
    const life = new AbortController();
    this.#shown = { screen, life, listeners, controls: screen(this.#page, this.#view(life.signal, listeners)) ?? {} };
    if (screen !== race) mendHooks(life.signal);
    if (!moved) return;
    scrollTo(0, 0);
    this.#page.root.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {AbortSignal} signal @param {((room: Room) => void)[]} listeners @returns {RoomView} */
  #view(signal, listeners) {
    const newest = () => /** @type {Room} */ (this.#room);
    const me = connection.me?.player;
    return {
      me,
      signal,
      onRoom: (listener) => listeners.push(listener),
      get room() {
        return newest();
      },
      get seat() {
        return newest().players.find(({ player }) => player === me);
      },
      get casterKey() {
        return newest().caster && connection.caster?.code === newest().code ? connection.caster.key : undefined;
      },
    };
  }

  #relabel() {
    if (this.#shutOutBy) this.#shutOut(this.#shutOutBy);
    else if (this.#shown?.controls.relabel) this.#shown.controls.relabel();
    else if (this.#shown) this.#mount(this.#shown.screen);
  }

  #clear() {
    clearTimeout(this.#linger);
    this.#linger = 0;
    this.#shown?.life.abort();
    this.#shown = undefined;
    this.#page.setFullScreen(false);
  }

  #end() {
    clearTimeout(this.#retry);
    this.#clear();
    if (connection.room && location.href === url(`r/${connection.room.code}`)) return;
    // The seat waits for us, but a race should not start while we are on another page.
    const seat = connection.room?.players.find(({ player }) => player === connection.me?.player);
    if (connection.room?.phase === "lobby" && seat?.ready) connection.send({ type: "ready", ready: false });
    connection.reset();
  }
}
