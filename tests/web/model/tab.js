/**
 * A tab that runs the room page's own modules, each tab in a context of its own, on happy-dom.
 * The test supplies its clock, its network and its storage. Needs `node --experimental-vm-modules`.
 */

import { readFileSync } from "node:fs";
import vm from "node:vm";
import { Window } from "happy-dom";
import { CODE } from "./server.js";

const WEB = new URL("../../../client_demo/web/", import.meta.url);
const SITE = "http://spider.test/";

const ENTRY = `
  import { setLanguage } from "./i18n.js";
  import { show } from "./room/page.js";
  await setLanguage("en");
  const [root, params, signal, nothing] = [document.body, { code: "${CODE}" }, new AbortController().signal, () => {}];
  show({ root: root.appendChild(document.createElement("main")), params, signal,
    setTitle: nothing, setFullScreen: nothing, onLanguage: nothing });`;

/** The board needs a screen to measure. Its stand-in keeps what it is shown, and lets the test make gestures. */
const BOARD = `export class BoardView {
  constructor(element, { onGesture }) { tab.board = Object.assign(this, { onGesture }); }
  show(position) { this.position = position; }
  destroy() { tab.board = null; }
  mark() {} shake() {} letGo() {}
}`;

const sources = new Map([
  [new URL("entry.js", WEB).href, ENTRY],
  [new URL("table/board.js", WEB).href, BOARD],
]);

function source(address) {
  if (!sources.has(address)) sources.set(address, readFileSync(new URL(address), "utf8"));
  return sources.get(address);
}

/** Compiling is most of what a tab costs, so each module is compiled once. */
const compiled = new Map();

function compile(identifier, context) {
  const initializeImportMeta = (meta) => Object.assign(meta, { url: identifier });
  const cachedData = compiled.get(identifier);
  const module = new vm.SourceTextModule(source(identifier), { context, identifier, initializeImportMeta, cachedData });
  if (!cachedData) compiled.set(identifier, module.createCachedData());
  return module;
}

export class Tab {
  /** Whether the player has asked for the seat here, and not yet been given it. */
  asking = true;
  closed = false;
  board = null;
  #window = new Window({ url: `${SITE}r/${CODE}` });

  constructor(world, device) {
    Object.assign(this, { world, device, document: this.#window.document });
    this.document.head.innerHTML = `<base href="${SITE}">`;
    Object.defineProperty(this.document, "hidden", { get: () => device.inFront !== this });
  }

  async load() {
    const context = vm.createContext(this.#globals());
    // The page's own chance, in its pauses between tries, would make one seed tell different stories.
    vm.runInContext("globalThis.window = globalThis.parent = globalThis; Math.random = () => 0.5", context);
    const modules = new Map();
    const find = (address) => modules.get(address) ?? modules.set(address, compile(address, context)).get(address);
    const entry = find(new URL("entry.js", WEB).href);
    await entry.link((path, from) => find(new URL(path, from.identifier).href));
    await entry.evaluate();
  }

  /** How many actions the table shows. */
  get seq() {
    return Number(this.document.querySelector(".race")?.dataset.seq);
  }

  /** Presses the button with that text, in the dialog if one is open. Gives whether there was one. */
  press(text) {
    const buttons = (this.document.querySelector("dialog") ?? this.document).querySelectorAll("button");
    const button = [...buttons].find((it) => it.textContent === text && !it.closest("[inert]"));
    button?.click();
    return Boolean(button);
  }

  fire(type) {
    this.document.dispatchEvent(new this.#window.Event(type, { bubbles: true }));
  }

  /** A tab that is killed hears nothing of it. */
  close(killed) {
    if (!killed) for (const type of ["visibilitychange", "pagehide"]) this.fire(type);
    this.closed = true;
    return this.#window.happyDOM.close();
  }

  #globals() {
    const [tab, window, { clock }] = [this, this.#window, this.world];
    const dom = "document Node Element HTMLElement Event CustomEvent EventTarget AbortController AbortSignal CSS";
    const timer = (repeats) => (action, ms) => clock.add({ tab, action, ms, repeats });
    return {
      ...Object.fromEntries(
        `${dom} ResizeObserver location history navigator`.split(" ").map((name) => [name, window[name]]),
      ),
      tab,
      URL,
      URLSearchParams,
      Headers,
      crypto,
      console,
      addEventListener: window.addEventListener.bind(window),
      matchMedia: window.matchMedia.bind(window),
      scrollTo() {},
      reportError: (error) => this.world.errors.push(error),
      performance: { now: () => clock.now },
      setTimeout: timer(false),
      setInterval: timer(true),
      requestAnimationFrame: (action) => timer(false)(action, 16),
      cancelAnimationFrame: clock.remove,
      clearTimeout: clock.remove,
      clearInterval: clock.remove,
      localStorage: this.device.storage,
      WebSocket: this.world.socketsOf(tab),
      fetch: async (address) => {
        if (address.protocol === "file:") return { json: async () => JSON.parse(source(address.href)) };
        if (!this.device.online) throw new TypeError("Failed to fetch");
        return { ok: true, status: 200, json: async () => this.world.server.room() };
      },
    };
  }
}
