// One racer with several tabs on two devices, who moves, stops, reloads and loses the link in a random order.

import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { moves } from "../../client_demo/web/play/hints.js";
import { Server } from "./model/server.js";
import { Tab } from "./model/tab.js";
import { Device, settle, World } from "./model/world.js";
import { dice, layout } from "./support.js";

const SEEDS = Number(process.env.SEEDS ?? 40);
const STEPS = 60;
const MOST_TABS = 4;
const DID_NOT_COUNT = /did not count/;
const TELLING = /did not count|may not have counted|may not have reached|Taken back/;

const heights = ({ columns }) => columns.map(({ down, up }) => down + up.length).join();

class Story {
  tabs = [];
  devices = [new Device(), new Device()];
  /** Each action that a table has shown, and whether its device has warned of lost moves since. */
  shown = [];
  /** The table as it was each time that Stop was pressed. */
  stops = [];
  faults = [];
  steps = [];

  constructor(seed) {
    this.roll = dice(seed);
    this.server = new Server(layout(this.roll), {
      taken: (tab) => tab.asking || this.faults.push("a tab took the seat unasked"),
      stopped: (tab) => this.#wasStopPressed(tab) || this.faults.push("a stop ended a game that had gone on"),
    });
    this.world = new World(this.server);
  }

  /** What the player or the network may do next, each with its weight. */
  choices(device, tab) {
    const { roll, world } = this;
    const other = this.tabs.filter((it) => it.device === device && it !== tab);
    return [
      [20, "move", tab && (() => this.#act(tab))],
      [6, "carry some", () => world.carry(roll, 1 + roll(6))],
      [10, "wait", () => this.#wait(1 + roll(12))],
      [5, "cut", device.online && (() => world.cut(device, roll(3) === 0))],
      [4, "mend", !device.online && (() => Object.assign(device, { online: true }))],
      [3, "open", device.online && this.tabs.length < MOST_TABS && (() => this.#open(device))],
      [1, "reload", device.online && tab && (() => this.#close(tab).then(() => this.#open(device)))],
      [2, "close", tab && (() => this.#close(tab))],
      [3, "switch", other.length && (() => this.#look(device, other[roll(other.length)]))],
      [4, "play here", tab && (() => tab.press("Play here instead") && Object.assign(tab, { asking: true }))],
      [4, "stop", tab?.board?.position && !device.online && (() => this.#stop(tab))],
      [1, "end", this.steps.length > STEPS * 0.7 && !this.server.ended && (() => this.server.end())],
    ].flatMap(([weight, name, action]) => (action ? Array(weight).fill([name, action]) : []));
  }

  async run() {
    let device = this.devices[0];
    await this.#open(device);
    while (this.steps.length < STEPS) {
      if (this.roll(device.online ? 10 : 5) === 0) device = this.devices[this.roll(2)];
      const choices = this.choices(device, device.inFront);
      const [name, action] = choices[this.roll(choices.length)];
      this.steps.push(`${this.devices.indexOf(device)}:${name}`);
      await action();
      await settle();
      this.#read();
    }
    await this.#finish();
  }

  /** Every tab goes. Then the player opens the game once more on each device, and later its result. */
  async #finish() {
    for (const tab of [...this.tabs]) await this.#close(tab);
    for (const ending of [false, true]) {
      if (ending) this.server.end();
      for (const device of this.devices) {
        device.online = true;
        await this.#open(device);
        await this.#wait(3);
        await this.#close(device.inFront);
      }
    }
    const untold = this.shown.filter((move) => !this.#isStored(move) && !move.told);
    if (untold.length) this.faults.push("a move was lost without a word");
    this.faults.push(...this.world.errors);
  }

  #isStored = ({ seq, action }) => isDeepStrictEqual(this.server.log[seq - 1], action);

  /** The player reads the tab in front on each device. */
  #read() {
    for (const device of this.devices) {
      const parts = device.inFront?.document.querySelectorAll(".game-notice:not([hidden]), .notice, .result-hero");
      const text = [...(parts ?? [])].map((part) => part.textContent).join();
      const made = this.shown.filter((move) => move.device === device);
      if (TELLING.test(text)) for (const move of made) move.told = true;
      if (DID_NOT_COUNT.test(text) && made.every(this.#isStored)) this.faults.push("stored moves were called lost");
    }
  }

  #wasStopPressed({ device }) {
    const { log, state } = this.server;
    // After an undo the table may be waiting to be told what it shows.
    const isAlike = (table) => log.at(-1)?.type === "undo" || table === heights(state.position);
    return this.stops.some((stop) => stop.device === device && stop.seq === log.length && isAlike(stop.table));
  }

  async #wait(seconds) {
    for (let second = 0; second < seconds; second++) {
      await this.world.carry(this.roll);
      this.#read();
      await this.world.clock.advance(1000);
    }
  }

  async #open(device) {
    const tab = new Tab(this.world, device);
    this.tabs.push(tab);
    this.#look(device, tab);
    await tab.load();
    await this.world.carry(this.roll, this.roll(4) ? undefined : this.roll(8));
  }

  #look(device, tab) {
    const before = device.inFront;
    device.inFront = tab;
    for (const each of [before, tab]) if (each && !each.closed) each.fire("visibilitychange");
  }

  async #close(tab) {
    this.tabs = this.tabs.filter((it) => it !== tab);
    await tab.close(this.roll(2));
    const next = this.tabs.findLast((it) => it.device === tab.device);
    if (tab.device.inFront === tab) this.#look(tab.device, next);
  }

  #act(tab) {
    const { board, seq, device } = tab;
    if (!board?.position) return;
    const legal = moves(board.position);
    const action = legal[this.roll(legal.length + 2)] ?? { type: this.roll(3) ? "undo" : "deal" };
    if (action.type === "undo") tab.press("Undo");
    else if (action.type === "deal") board.onGesture({ type: "stock" });
    else board.onGesture({ type: "drop", column: action.source, count: action.count, target: action.target });
    if (tab.seq > seq) this.shown.push({ device, seq: tab.seq, action, told: false });
  }

  #stop(tab) {
    const stop = { device: tab.device, seq: tab.seq, table: heights(tab.board.position) };
    if (tab.press("Stop") && tab.press("Stop")) this.stops.push(stop);
  }
}

test("a move that was shown is stored or reported, and no tab takes the seat or stops the game unasked", async () => {
  const seedsByFault = {};
  const seen = { stored: 0, lost: 0, stopped: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const story = new Story(seed);
    await story.run();
    for (const fault of new Set(story.faults)) seedsByFault[fault] = [...(seedsByFault[fault] ?? []), seed];
    seen.stored += story.server.log.length;
    seen.lost += story.shown.length - story.server.log.length;
    seen.stopped += story.stops.length;
  }
  assert.deepEqual(seedsByFault, {});
  assert.ok(seen.stored > SEEDS && seen.lost > SEEDS && seen.stopped > SEEDS / 10, JSON.stringify(seen));
});
