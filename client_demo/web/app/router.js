// Shows the page that the address names, loading its code and styles when they are first needed.

import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button, homeButton, notice } from "../ui/controls.js";
import { connection } from "./connection.js";
import { errorText, Refusal, reportUnlessRefusal } from "./errors.js";
import { features } from "./features.js";
import { asleep, inElement, start } from "./framing.js";
import { isReachable, reloadWhenReachable } from "./reachable.js";
import { site, url } from "./site.js";
import { historyState } from "./storage.js";

/**
 * @typedef {object} Route
 * @property {string} path such as `daily/:date?` or `embed/race/:code`
 * @property {() => Promise<{show(page: Page): unknown}>} load
 * @property {string[]} [css] paths under static/
 * @property {boolean} [joins] opening it can take a seat or an attempt, so after a change of player it asks first
 * @property {boolean} [offline] it works with no server; any other gives way to a page that says that it needs one
 * @property {Route["load"]} [poster] what a frame shows until the visitor acts, if not the plain poster. It opens no socket.
 * @property {boolean} [frame] false for a bare, transparent page that makes no connection unless it asks for one
 */

/**
 * @typedef {object} Page
 * @property {HTMLElement} root empty, and the page's own
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {boolean} clicked whether a link or button of this site led here, and not Back, a reload or a restored tab
 * @property {AbortSignal} signal aborts when the visitor leaves
 * @property {(title: string) => void} setTitle
 * @property {(full: boolean) => void} setFullScreen hides the header and footer, and stops the page from scrolling
 * @property {(redraw: () => void) => void} onLanguage without it, a change of language shows the page anew
 */

/** @typedef {{main: HTMLElement, setMode(mode: "page" | "full" | "bare"): void}} Frame */

const t = translator("app");

/** @type {Route} */
const NEEDS_SERVER = { path: "", load: () => import("../pages/needs-server.js"), css: ["ui/errands.css"] };

/** @type {Route[]} */
let routes = [];
/** @type {Frame} */
let frame;
let visit = new AbortController();
let turn = 0;
/** @type {(() => void) | undefined} */
let redraw;
/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Fetches the files of the page that the address names, and gives its route.
 * @param {Route[]} all
 */
export function prepareRouter(all) {
  routes = all;
  prefetch(location.href);
  return find(location)?.route;
}

/**
 * @param {Route[]} all
 * @param {Frame} within
 */
export function startRouter(all, within) {
  routes = all;
  frame = within;
  addEventListener("popstate", () => render(true));
  document.addEventListener("languagechange", () => (redraw ? redraw() : render(false)));
  document.addEventListener("click", followLink);
  // The header, and the greeting that it starts, need not wait for the first page's files.
  frame.setMode(find(location)?.route.frame === false ? "bare" : "page");
  render(false);
}

/**
 * @param {string} path relative to the site, with no leading slash
 * @param {{replace?: boolean, clicked?: boolean}} [options]
 */
export function navigate(path, { replace = false, clicked = true } = {}) {
  // In an element, the Back button belongs to the page around it.
  const stays = replace || inElement || addressOf(path) === location.href;
  history[stays ? "replaceState" : "pushState"](historyState(), "", addressOf(path));
  render(true, clicked);
}

/** @param {string} path */
function addressOf(path) {
  return url(url(path) === url("./") ? start.path : path);
}

/** Shows the page as a reload would. */
export function showAnew() {
  render(false);
}

/**
 * The page stops at once, so that nothing it had begun goes on in the new player's name.
 * @param {Route} question shown in place of a page that `joins`
 */
export function showForNewPlayer(question) {
  visit.abort();
  render(false, false, find(location)?.route.joins ? question : undefined);
}

/**
 * Changes the address and leaves the page as it is.
 * @param {string} path
 */
export function setAddress(path) {
  history.replaceState(historyState(), "", addressOf(path));
  document.dispatchEvent(new Event("navigated"));
}

/**
 * Loads style sheets, each once.
 * @param {string[]} paths under static/
 */
export function loadCss(...paths) {
  for (const path of paths) {
    if (sheets.has(path)) continue;
    const link = h("link", { rel: "stylesheet", href: new URL(`../${path}`, import.meta.url) });
    const loading = new Promise((resolve, reject) => {
      link.onload = resolve;
      link.onerror = () => {
        sheets.delete(path);
        link.remove();
        reject(new Refusal("offline"));
      };
    });
    sheets.set(path, loading);
    document.head.append(link);
  }
  return Promise.all(paths.map((path) => sheets.get(path)));
}

/**
 * Fetches a page's code and styles ahead of need.
 * @param {string} path
 */
export async function prefetch(path) {
  const found = find(new URL(url(path)));
  if (found) await load(found.route).catch(() => {});
}

/**
 * Draws another page inside this one, if the site has that page.
 * @param {string} path
 * @param {Page} page with the `root` to draw in
 */
export async function showWithin(path, page) {
  const found = find(new URL(url(path)));
  if (found) await (await load(found.route)).show({ ...page, params: found.params });
}

/** @param {Route} route */
async function load(route) {
  const [module] = await Promise.all([route.load(), loadCss(...(route.css ?? []))]);
  return module;
}

/** @param {Route} route @returns {Route} */
function posterOrPage(route) {
  return asleep() && route.poster && route.frame !== false ? { path: route.path, load: route.poster } : route;
}

/** @param {URL | Location} address */
function find(address) {
  const base = new URL(document.baseURI);
  if (address.origin !== base.origin || !`${address.pathname}/`.startsWith(base.pathname)) return undefined;
  const parts = address.pathname.slice(base.pathname.length).split("/").filter(Boolean);
  for (const route of routes) {
    const pattern = route.path.split("/").filter(Boolean);
    /** @type {Record<string, string>} */
    const params = {};
    const fits = pattern.every((step, index) => {
      const part = parts[index];
      if (!step.startsWith(":")) return step === part?.toLowerCase();
      if (part !== undefined) params[step.replace(/[:?]/g, "")] = decode(part);
      return part !== undefined || step.endsWith("?");
    });
    if (fits && parts.length <= pattern.length) return { route, params };
  }
  return undefined;
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!(link instanceof HTMLAnchorElement) || link.target || link.hasAttribute("download")) return;
  if (event.defaultPrevented || event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
    return;
  if (!find(new URL(link.href))) return;
  event.preventDefault();
  navigate(link.href);
}

/**
 * @param {boolean} moved whether the visitor went somewhere, and so should start at the top
 * @param {boolean} [clicked]
 * @param {Route} [instead] of the route that the address names
 */
async function render(moved, clicked = false, instead = undefined) {
  const path = `${location.origin}${location.pathname}`.slice(url("").length);
  const other = features.map(({ redirect }) => redirect?.(path)).find(Boolean);
  if (other) return navigate(other, { replace: true, clicked });
  const mine = ++turn;
  const found = find(location);
  // The old page stays in sight until the new one can be drawn.
  const module = found && (await load(instead ?? posterOrPage(found.route)).catch(() => null));
  if (mine !== turn) return;
  visit.abort();
  visit = new AbortController();
  redraw = undefined;
  const { signal } = visit;
  const mode = found?.route.frame === false ? "bare" : "page";
  /** @type {Page} */
  const page = {
    root: h("div", { class: "view" }),
    params: found?.params ?? {},
    query: new URLSearchParams(location.search),
    clicked,
    signal,
    setTitle(title) {
      if (!signal.aborted) document.title = title ? `${title} · ${site.name}` : site.name;
    },
    setFullScreen: (full) => signal.aborted || frame.setMode(full ? "full" : mode),
    onLanguage(listener) {
      if (!signal.aborted) redraw = listener;
    },
  };
  page.setTitle("");
  frame.setMode(mode);
  frame.main.replaceChildren(page.root);
  document.dispatchEvent(new Event("navigated"));
  if (moved) {
    scrollTo(0, 0);
    frame.main.focus({ preventScroll: true });
  }
  const home = homeButton(found ? undefined : "primary");
  if (!found) {
    page.setTitle(t("missing"));
    page.root.append(notice(t("missing"), "", home));
    return;
  }
  try {
    if (!module) {
      reloadWhenReachable(signal);
      throw new Refusal("offline");
    }
    if (instead === NEEDS_SERVER) connection.whenOnline(showAnew, signal);
    if (!instead && !found.route.offline && mode === "page") giveWayIfNoServer(signal);
    await module.show(page);
  } catch (error) {
    if (signal.aborted) return;
    reportUnlessRefusal(error);
    const again = button(t("again"), { kind: "primary", onclick: () => location.reload() });
    page.setFullScreen(false);
    page.root.replaceChildren(notice(t("failed"), errorText(error), again, home));
  }
}

/**
 * Only until the page has had a link: what it has shown by then is worth keeping through a break.
 * @param {AbortSignal} signal
 */
function giveWayIfNoServer(signal) {
  let linked = false;
  const look = async () => {
    linked ||= connection.state === "online";
    if (linked || connection.state !== "offline" || (await isReachable())) return;
    // With no service worker, that page is out of reach too.
    const ready = await load(NEEDS_SERVER).catch(() => null);
    if (ready && !linked && !signal.aborted) render(false, false, NEEDS_SERVER);
  };
  connection.on("state", look, signal);
  look();
}
