// <spider-race>, which runs in another site's page. The server sends this file as /embed.js, with a call of `define` added.
// It imports nothing, and frame.js is its other half. docs/programmers/embedding.md describes it for site owners.

const BASE = new URL("./", import.meta.url);
const KEPT = `spider-race:${BASE}`;
const PHONE = matchMedia("(max-width: 40rem), (max-height: 32rem)");
const PERMISSIONS = "screen-wake-lock; web-share; fullscreen; clipboard-write; autoplay";

/** @type {Record<string, string>} */
const VIEWS = {
  daily: "daily",
  race: "embed/start/race",
  bot: "bot",
  practice: "practice",
  leaderboard: "embed/daily",
  room: "embed/start/room/{code}",
  event: "e/{code}",
  club: "c/{code}",
};

// The frame lies in a <dialog>, which can rise above any page's layers without the frame being moved, and so loaded anew.
// The transition makes the browser tell us when the page changes a colour that we inherit.
const STYLES = new CSSStyleSheet();
STYLES.replaceSync(`
  :host { display: block; }
  :host([hidden]) { display: none; }
  div { height: var(--height, 20rem); }
  dialog { all: unset; display: block; box-sizing: border-box; height: 100%; overflow: hidden; border-radius: 12px;
    box-shadow: 0 0 0 1px #8884; transition: color 1ms, accent-color 1ms; }
  dialog:modal { position: fixed; inset: 0; border-radius: 0; background: #000;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left); }
  iframe { display: block; width: 100%; height: 100%; border: 0; }
  p { margin: 0; padding: 1em; border: 1px dashed; border-radius: 12px; overflow-wrap: anywhere; }
  code { display: block; margin-top: 0.5em; }
`);

/** @type {{name: string, origins: string[], texts: Record<string, Record<string, string>>}} */
let site;
/** @type {Set<SpiderRace>} */
const elements = new Set();

/** @param {typeof site} described */
export function define(described) {
  site = described;
  if (!customElements.get("spider-race")) customElements.define("spider-race", SpiderRace);
}

/**
 * Reads what is stored under a key, after making a change to it. A page with no storage goes without.
 * @param {"localStorage" | "sessionStorage"} where
 * @param {string} key
 * @param {object} [change]
 * @returns {Record<string, any>}
 */
function stored(where, key, change) {
  try {
    const values = { ...JSON.parse(window[where].getItem(key) ?? "{}"), ...change };
    if (change) window[where].setItem(key, JSON.stringify(values));
    return values;
  } catch {
    return { ...change };
  }
}

/** Whether black reads better on it than white. A canvas understands every way of writing a colour. @param {string} colour */
function isLight(colour) {
  const canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = [...canvas.getImageData(0, 0, 1, 1).data].map((it) => (it / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
}

class SpiderRace extends HTMLElement {
  static observedAttributes = ["view", "code", "path", "suits", "lang", "theme", "jwt"];

  #root = this.attachShadow({ mode: "open" });
  #box = document.createElement("div");
  #layer = document.createElement("dialog");
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #life = new AbortController();
  /** @type {Record<string, any>} what outlives a reload: the frame's `path`, and the last game `started` and `finished` */
  #visit = {};
  #visitKey = "";
  #inGame = false;
  #inDialog = false;
  #toldLook = "";
  #overflow = "";

  connectedCallback() {
    this.#root.adoptedStyleSheets = [STYLES];
    elements.add(this);
    this.#life = new AbortController();
    const { signal } = this.#life;
    addEventListener("message", (event) => this.#hear(event), { signal });
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#tellSight(), { signal, capture: true });
    this.#layer.addEventListener("transitionend", () => this.#tellLook(), { signal });
    this.#layer.addEventListener("close", () => this.#layer.open || this.#fill(false), { signal });
    const languages = new MutationObserver(() => this.#tellLook());
    languages.observe(document.documentElement, { subtree: true, attributeFilter: ["lang"] });
    signal.addEventListener("abort", () => languages.disconnect());
    this.#load();
  }

  disconnectedCallback() {
    this.#fill(false);
    this.#life.abort();
    elements.delete(this);
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (!elements.has(this) || before === now) return;
    if (name === "jwt") this.vouch();
    else if (name === "lang" || name === "theme") this.#tellLook();
    else this.#load();
  }

  /** Hands the game your member's JWT, or says that there is none. Call it when the visitor logs in or out. */
  async vouch() {
    const source = this.getAttribute("jwt-url");
    const response = source && (await fetch(source, { cache: "no-store" }));
    if (response && !response.ok) return; // a failure is not a logout
    const jwt = response ? await response.text() : this.getAttribute("jwt");
    this.#tell("token", { jwt: jwt?.trim() || null });
  }

  /** @param {string} name */
  #setting(name) {
    return this.getAttribute(name)?.trim() ?? "";
  }

  /** The page at which the frame begins, or undefined if the attributes name none. */
  #home() {
    const path = this.#setting("path").replace(/^\/+/, "");
    // A room seats whoever opens it, so it waits behind a button.
    if (path) return path.replace(/^r\//, "embed/start/room/");
    const [view, code] = [this.#setting("view").toLowerCase() || "daily", this.#setting("code")];
    if (!Object.hasOwn(VIEWS, view) || (VIEWS[view].includes("{code}") && !code)) return undefined;
    const query = this.#setting("suits") && `?suits=${encodeURIComponent(this.#setting("suits"))}`;
    return VIEWS[view].replace("{code}", encodeURIComponent(code)) + query;
  }

  /** @param {boolean} [afresh] whether to forget the place at which the frame was */
  #load(afresh = false) {
    this.#fill(false);
    this.#inGame = false;
    const home = this.#home();
    if (![BASE.origin, ...site.origins].some((it) => it === "*" || it === location.origin)) {
      return this.#explain("notAllowed", `--allowed-origins ${location.origin}`);
    }
    if (!home) return this.#explain("badView", Object.keys(VIEWS).join(", "));
    const twins = [...elements].filter((it) => it.#home() === home);
    this.#visitKey = `${KEPT} ${location.pathname}${location.search} ${home} ${twins.indexOf(this)}`;
    this.#visit = stored("sessionStorage", this.#visitKey, afresh && this.#visit.path ? { path: home } : undefined);
    this.#frame = Object.assign(document.createElement("iframe"), {
      name: "spider-race:element",
      title: site.name,
      allow: PERMISSIONS,
      loading: this.#visit.path ? "eager" : "lazy",
      // After "./" it can only be a page of the game's server.
      src: new URL(`./${this.#visit.path ?? home}`, BASE).href,
    });
    this.#layer.replaceChildren(this.#frame);
    this.#box.replaceChildren(this.#layer);
    this.#root.replaceChildren(this.#box);
  }

  /** For the site's owner. @param {string} key @param {string} setting */
  #explain(key, setting) {
    const texts = site.texts[this.#look().language.split("-")[0]] ?? site.texts.en;
    const note = document.createElement("p");
    const link = Object.assign(document.createElement("a"), { href: BASE.href, textContent: site.name });
    note.append(link, `: ${texts[key]}`, Object.assign(document.createElement("code"), { textContent: setting }));
    this.#root.replaceChildren(note);
  }

  /** @param {string} type @param {object} fields */
  #tell(type, fields) {
    this.#frame?.contentWindow?.postMessage({ type: `spider-race:${type}`, ...fields }, BASE.origin);
  }

  /** @param {MessageEvent} event */
  #hear({ source, origin, data }) {
    if (!source || source !== this.#frame?.contentWindow || origin !== BASE.origin) return;
    const { type, ...detail } = data;
    const fire = () => this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
    const others = [...elements].filter((it) => it !== this);
    switch (type.replace("spider-race:", "")) {
      case "ready":
        return this.#introduce();
      case "size":
        return this.#resize(detail);
      case "fill":
        return this.#fill(detail.fills);
      case "place":
        if (detail.path.split("?")[0] !== (this.#visit.path ?? this.#home()).split("?")[0]) this.#reveal();
        return this.#note(detail);
      case "keep": {
        const kept = stored("localStorage", KEPT, detail.values);
        for (const other of others) other.#tell("kept", { kept });
        return;
      }
      case "joined":
        for (const other of others) other.#load(true);
        return;
      case "started":
        if (this.#visit.started === detail.code) return;
        this.#note({ started: detail.code });
        return fire();
      case "finished":
        if (this.#visit.started !== detail.code || this.#visit.finished === detail.code) return;
        this.#note({ finished: detail.code });
        return fire();
      case "token-wanted":
        this.vouch();
        return fire();
      default:
        return fire();
    }
  }

  /** @param {object} change */
  #note(change) {
    this.#visit = stored("sessionStorage", this.#visitKey, { ...this.#visit, ...change });
  }

  #introduce() {
    const [look, suits] = [this.#look(), Number(this.#setting("suits"))];
    this.#toldLook = JSON.stringify(look);
    this.#tellSight();
    this.#tell("page", { home: `./${this.#home()}`, suits, look, kept: stored("localStorage", KEPT) });
  }

  /** A page is dark if its text is light. Few dark pages say so in any other way. */
  #look() {
    const { color, accentColor } = getComputedStyle(this);
    const theme = ["light", "dark"].find((it) => it === this.#setting("theme").toLowerCase());
    const accent = accentColor !== "auto" && { accent: accentColor, onAccent: isLight(accentColor) ? "#000" : "#fff" };
    const language = this.closest("[lang]")?.getAttribute("lang") ?? document.documentElement.lang;
    return { language, theme: theme ?? (isLight(color) ? "dark" : "light"), ...accent };
  }

  #tellLook() {
    const look = this.#look();
    if (this.#toldLook && JSON.stringify(look) !== this.#toldLook) this.#tell("look", look);
    this.#toldLook &&= JSON.stringify(look);
  }

  /** The frame cannot see which part of it is on the screen, and must put its dialogs and messages there. */
  #tellSight() {
    if (!this.#toldLook) return; // it has not loaded
    const { top, bottom } = this.#layer.getBoundingClientRect();
    const hidden = { above: Math.max(0, -top), below: Math.max(0, bottom - innerHeight) };
    this.#tell("sight", { ...hidden, screen: document.documentElement.clientHeight, fills: this.#layer.open });
  }

  /** @param {{game: boolean, height?: number, dialog?: boolean}} size */
  #resize({ game, height, dialog = false }) {
    this.#box.style.setProperty("--height", game ? "min(94svh, 50rem)" : `${height}px`);
    if (game !== this.#inGame) this.#fill(game && PHONE.matches);
    if (game !== this.#inGame || (dialog && !this.#inDialog)) this.scrollIntoView({ block: "nearest" });
    if (!game && this.#inGame) this.#reveal();
    [this.#inGame, this.#inDialog] = [game, dialog];
    this.#tellSight();
  }

  #reveal() {
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
  }

  /** @param {boolean} fills whether the frame is to have the whole screen */
  #fill(fills) {
    const { style } = document.documentElement;
    const wasFilled = this.#layer.role === "dialog";
    Object.assign(this.#layer, { role: fills ? "dialog" : "group", ariaLabel: site.name });
    if (fills === wasFilled) return;
    if (fills) {
      [this.#overflow, style.overflow] = [style.overflow, "hidden"];
      this.#layer.showModal();
    } else {
      style.overflow = this.#overflow;
      this.#layer.close();
    }
    this.#tellSight();
  }
}
