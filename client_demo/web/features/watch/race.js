// One race as a spectator knows it: the sum of what the server has sent.

import { patch } from "../../../js/position.js";
import { connection } from "../../app/connection.js";
import { serverNow } from "../../app/server-time.js";
import { onReaction } from "../../ui/emotes.js";
import { rank } from "../../ui/racers.js";
import { retell, Story } from "../../ui/story.js";

/**
 * @typedef {import("../../../js/types.js").Room} Room
 * @typedef {import("../../../js/types.js").Racer} Racer
 * @typedef {import("../../../js/position.js").Position} Position
 * @typedef {{seq: number, position: Position, action: import("../../../js/position.js").Action | null}} Cards
 * @typedef {import("../../ui/outline.js").Outline} Outline
 * @typedef {import("../../ui/story.js").PastMoment | {kind: "reaction", player: string, ms: number, text: string}} Told
 */

const COLOURS = 6;
/** The server's lines hold neither deals nor these, so a late spectator's story has them only from their arrival. */
const NOT_IN_THE_LINES = ["lastDeal", "stopped", "reaction"];

/** These come on arriving, which may be in the lobby, long before anything draws the race. */
const told = /** @type {Record<string, import("../../../js/types.js").Message | undefined>} */ ({});
for (const type of ["watching", "spectators"]) {
  connection.on(type, (message) => {
    told[type] = message;
  });
}

export class WatchedRace {
  /** @type {Racer[]} the room's players, with their newest progress */
  racers = [];
  /** @type {Map<string, Cards | Outline>} */
  pictures = new Map();
  /** @type {Map<string, [number, number][]>} each racer's headway over the race's ms */
  lines = new Map();
  /** @type {Told[]} oldest first */
  story = [];
  /** Whether its replay is on the screen, or about to be, and has not reached its end. */
  replaying = false;
  #teller = new Story();
  /** @type {(string | undefined)[]} who has each colour */
  #colours = Array(COLOURS).fill(undefined);
  #listeners = new EventTarget();
  #hasGap = true;

  /**
   * @param {Room} room
   * @param {AbortSignal} signal
   * @param {{lead?: boolean}} [options] `lead` asks for what the chart and the story have missed
   */
  constructor(room, signal, { lead = true } = {}) {
    this.room = room;
    this.signal = signal;
    /** @param {string} type @param {(message: any) => void} listener */
    const on = (type, listener) =>
      connection.on(type, (message) => connection.room?.code === room.code && listener(message), signal);
    on("room", (next) => this.#takeRoom(next));
    on("progress", (progress) => this.#takeProgress(progress));
    on("board", (board) => this.#takeBoard(board));
    on("outline", (outline) => this.#show(outline.player, outline));
    on("spectators", () => this.#emit("change"));
    on("lead", ({ players }) => this.#takeLead(players));
    on("watching", () => {
      if (lead && this.#hasGap && this.started) connection.send({ type: "get_lead" });
      this.#hasGap = false;
      this.#emit("change");
    });
    const lost = () => {
      this.#hasGap = true;
    };
    connection.on("state", lost, signal);
    onReaction((text, player) => this.#tell({ kind: "reaction", player, text, ms: this.elapsed() }), signal);
    this.#takeRoom(room);
  }

  /** @returns {"progress" | "outlines" | "delayed" | "live" | undefined} */
  get sight() {
    return this.#told("watching")?.sight;
  }

  /** @returns {boolean | undefined} */
  get caster() {
    return this.#told("watching")?.caster;
  }

  /** @returns {number | undefined} */
  get spectators() {
    return this.#told("spectators")?.count;
  }

  get started() {
    return this.room.phase === "racing" || this.room.phase === "finished";
  }

  /** Whether this spectator sees no cards. */
  get blind() {
    return this.sight === "progress" || this.sight === "outlines";
  }

  /** Only the best few have one, and keep it while they are among them. @param {string} player */
  colourOf(player) {
    return this.#colours.includes(player) ? this.#colours.indexOf(player) : undefined;
  }

  /** @param {boolean} replaying */
  setReplaying(replaying) {
    this.replaying = replaying;
    this.#emit("change");
  }

  /** The race's own clock. @param {number} [now] */
  elapsed(now = serverNow()) {
    const { starts_at, ends_at, phase } = this.room;
    if (starts_at === null || ends_at === null) return 0;
    return Math.max(0, (phase === "finished" ? ends_at : Math.min(now, ends_at)) - starts_at);
  }

  /**
   * @param {"change" | "progress" | "picture" | "story"} type `change` is for the room, the sight and the number watching
   * @param {(player: string) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal = this.signal) {
    this.#listeners.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
  }

  /** @param {string} type */
  #told(type) {
    return told[type]?.code === this.room.code ? told[type] : undefined;
  }

  /** @param {Room} room */
  #takeRoom(room) {
    this.room = room;
    this.racers = room.players.map((racer) => ({ ...racer }));
    if (room.phase === "racing") for (const racer of this.racers) this.#plot(racer);
    this.#follow();
    this.#emit("change");
  }

  #follow() {
    const best = rank(this.racers)
      .slice(0, COLOURS)
      .map(({ player }) => player);
    const newcomers = this.racers
      .map(({ player }) => player)
      .filter((id) => best.includes(id) && !this.#colours.includes(id));
    this.#colours = this.#colours.map((id) => (id && best.includes(id) ? id : newcomers.shift()));
    if (!this.started) return;
    for (const moment of this.#teller.hear(this.racers)) this.#tell({ ...moment, ms: this.elapsed() });
  }

  /** @param {Told} told */
  #tell(told) {
    this.story.push(told);
    this.#emit("story", told.player);
  }

  /** @param {Racer} progress */
  #takeProgress({ player, seq, runs, headway, stock, best }) {
    const racer = this.racers.find((it) => it.player === player);
    if (!racer || seq <= racer.seq || this.room.phase === "finished") return;
    this.#plot(Object.assign(racer, { seq, runs, headway, stock, best }));
    this.#follow();
    this.#emit("progress", player);
  }

  /** @param {import("../../../js/position.js").BoardMessage & {player: string}} board */
  #takeBoard(board) {
    const held = this.pictures.get(board.player);
    const before = held && "position" in held ? held.position : null;
    this.#show(board.player, { seq: board.seq, position: patch(before, board), action: board.action ?? null });
  }

  /** @param {string} player @param {Cards | Outline} picture */
  #show(player, picture) {
    this.pictures.set(player, picture);
    this.#emit("picture", player);
  }

  /** @param {Racer} racer */
  #plot({ player, seq, headway }) {
    const line = this.lines.get(player) ?? [];
    this.lines.set(player, line);
    if (line.at(-1)?.[1] !== headway) line.push([seq ? Math.max(this.elapsed(), line.at(-1)?.[0] ?? 0) : 0, headway]);
  }

  /** @param {{player: string, points: [number, number, number][]}[]} players */
  #takeLead(players) {
    for (const { player, points } of players) {
      const past = points.map(([ms, , headway]) => /** @type {[number, number]} */ ([ms, headway]));
      const [end, reached] = past[past.length - 1];
      const since = (this.lines.get(player) ?? []).filter(([ms]) => ms > end);
      if (since[0]?.[1] === reached) since.shift();
      this.lines.set(player, [...past, ...since]);
    }
    const kept = this.story.filter(({ kind }) => NOT_IN_THE_LINES.includes(kind));
    this.story = [...retell(players), ...kept].sort((a, b) => a.ms - b.ms);
    this.#emit("story");
    this.#emit("change");
  }

  /** @param {string} type @param {string} [detail] */
  #emit(type, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
