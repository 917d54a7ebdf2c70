/** What lies between the tabs and the server: a clock and a network, which move only when the test says so. */

/** Lets every promise that can settle do so. */
export const settle = () => new Promise(setImmediate);

class Clock {
  now = 0;
  #timers = new Map();
  #lastId = 0;

  add(timer) {
    this.#timers.set(++this.#lastId, { ...timer, at: this.now + timer.ms });
    return this.#lastId;
  }

  remove = (id) => this.#timers.delete(id);

  /** Runs what is due after `ms`, each timer once at most. */
  async advance(ms) {
    this.now += ms;
    for (const [id, { tab, action, at, repeats }] of [...this.#timers]) {
      if (at > this.now || !this.#timers.has(id)) continue;
      if (!repeats || tab.closed) this.remove(id);
      if (!tab.closed) action();
    }
    await settle();
  }
}

/** A browser with one storage for all its tabs. */
export class Device {
  online = true;
  inFront = null;
  #items = new Map([["spider-race.token", '"token"']]);
  storage = {
    getItem: (key) => this.#items.get(key) ?? null,
    setItem: (key, value) => this.#items.set(key, value),
    removeItem: (key) => this.#items.delete(key),
  };
}

export class World {
  clock = new Clock();
  /** What the pages have reported as their own faults. */
  errors = [];
  #sockets = [];

  constructor(server) {
    this.server = server;
  }

  /** The `WebSocket` class of one tab. */
  socketsOf(tab) {
    const world = this;
    return class {
      static CONNECTING = 0;
      static OPEN = 1;
      static CLOSED = 3;
      readyState = 0;
      tab = tab;
      /** What is under way each way, as functions that make it arrive. */
      up = [];
      down = [() => (tab.device.online ? this.#opened() : this.cut())];

      constructor() {
        world.#sockets.push(this);
      }

      send(text) {
        this.up.push(() => world.server.receive(this, JSON.parse(text)));
      }

      answer(message) {
        this.down.push(() => {
          if (message.type === "room") tab.asking = false;
          this.onmessage?.({ data: JSON.stringify(message) });
        });
      }

      close() {
        this.readyState = 3;
        world.#sockets = world.#sockets.filter((socket) => socket !== this);
      }

      cut() {
        this.close();
        this.onclose?.();
      }

      #opened() {
        this.readyState = 1;
        this.onopen?.();
      }
    };
  }

  /** Whatever is under way is lost. After a silent cut, the page has to find that out for itself. */
  cut(device, silently) {
    device.online = false;
    const lost = this.#sockets.filter(({ tab }) => tab.device === device && !tab.closed);
    this.#sockets = this.#sockets.filter((socket) => !lost.includes(socket));
    if (!silently) for (const socket of lost) socket.cut();
  }

  /** Lets up to `most` messages arrive, in an order that `roll` chooses. */
  async carry(roll, most = Number.POSITIVE_INFINITY) {
    for (let carried = 0; carried < most; carried++) {
      const queues = this.#sockets.flatMap(({ tab, up, down }) => (tab.closed ? [] : [up, down]));
      const waiting = queues.filter((queue) => queue.length);
      if (!waiting.length) return;
      waiting[roll(waiting.length)].shift()();
      await settle();
    }
  }
}
