// The service worker. It keeps one whole release, so that the site opens with no server, and nothing of any player.
// A new worker takes over only when the last tab of the old one has closed, so a page never loses its own files.

/**
 * The server writes `release` in front of this file, so each release is a new worker.
 * @typedef {object} Release
 * @property {string} folder where its files are, which no other release shares
 * @property {string[]} files
 * @property {string[]} answers paths whose answers are the same for everyone
 * @property {string[]} pages the first part of each path at which there is a page
 * @property {string[]} scripts the features' own parts of this worker
 */

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LastingEvent */
/** @typedef {LastingEvent & {request: Request, resultingClientId: string, respondWith(it: Promise<Response>): void}} Fetch */

{
  const worker = /** @type {any} */ (self);
  /** @type {Release} */
  const release = worker.release;
  /** @type {string} The front page. Sites under two paths of one host share their caches, so it is in each name. */
  const home = worker.registration.scope;
  const cacheName = `${home} ${release.folder}`;

  /** Few enough to leave a slow link to the game that is being played on it. */
  const FETCHES_AT_ONCE = 4;
  const PATIENCE_MS = 4000;

  /** The kept front page has been found old, so the server is asked first for as long as this worker stays awake. */
  let outdated = false;
  /** @type {Map<string, Promise<boolean>>} whether each tab's front page is old, until that tab asks */
  const comparisons = new Map();

  worker.importScripts(...release.scripts.map((name) => home + release.folder + name));

  worker.addEventListener("install", (/** @type {LastingEvent} */ event) => event.waitUntil(keepRelease()));
  worker.addEventListener("activate", (/** @type {LastingEvent} */ event) => event.waitUntil(takeOver()));
  worker.addEventListener("message", (/** @type {LastingEvent & {source: any}} */ event) => {
    const comparison = comparisons.get(event.source.id);
    comparisons.delete(event.source.id);
    if (comparison) event.waitUntil(comparison.then((old) => old && event.source.postMessage("outdated")));
  });
  worker.addEventListener("fetch", (/** @type {Fetch} */ event) => {
    const { request } = event;
    if (request.method !== "GET" || !request.url.startsWith(home)) return;
    const path = request.url.slice(home.length).split("#")[0];
    if (request.mode === "navigate") {
      if (path === "" && request.destination === "document" && !outdated) event.respondWith(frontPage(event));
      else if (release.pages.includes(path.split(/[/?]/)[0])) event.respondWith(fromServer(request, keptPage));
    } else if (path.startsWith("static/v/")) {
      event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
    } else if (release.answers.includes(path)) {
      event.respondWith(fromServer(request, () => kept(request.url, cacheName)));
    }
  });

  /** If it fails, the browser tries again at the next visit. The page goes in last, as the sign that all is there. */
  async function keepRelease() {
    const cache = await caches.open(cacheName);
    const left = [...release.files];
    const keepFiles = async () => {
      for (let name = left.pop(); name; name = left.pop()) {
        const file = await fetch(home + release.folder + name, { priority: "low" });
        // While servers are upgraded one by one, the others answer with their own file, but not as a lasting one.
        if (!file.ok || !file.headers.get("cache-control")?.includes("immutable")) throw new Error(`No ${name}.`);
        await cache.put(home + release.folder + name, file);
      }
    };
    await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, keepFiles));
    await cache.addAll(release.answers.map((path) => home + path));
    const page = await fetch(home);
    if (!page.ok || !(await page.clone().text()).includes(release.folder)) throw new Error("No front page.");
    await cache.put(home, page);
  }

  async function takeOver() {
    // A still newer release may be filling its cache. It clears up when its own turn comes.
    const others = worker.registration.installing ? [] : (await cacheNames()).filter((name) => name !== cacheName);
    await Promise.all([...others.map((name) => caches.delete(name)), worker.clients.claim()]);
  }

  /** This site's, the newest first. */
  async function cacheNames() {
    return (await caches.keys()).filter((name) => name.startsWith(`${home} `)).reverse();
  }

  /** @param {string} address @param {string} [cacheName] */
  function kept(address, cacheName) {
    return caches.match(address, { cacheName, ignoreVary: true });
  }

  /** That of the newest release that is kept whole. */
  async function keptPage() {
    return (await Promise.all((await cacheNames()).map((name) => kept(home, name)))).find(Boolean);
  }

  /**
   * Falls back on what is kept if the server is silent, or if a proxy says that it is down.
   * @param {Request} request
   * @param {() => Promise<Response | undefined>} fallback
   */
  async function fromServer(request, fallback) {
    const asked = fetch(request);
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const answer = await Promise.race([asked, late]).catch(() => undefined);
    return answer && answer.status < 502 ? answer : ((await fallback()) ?? asked);
  }

  /** It shows at once, and is compared with the server's afterwards. @param {Fetch} event */
  async function frontPage(event) {
    const page = await keptPage();
    if (!page) return fetch(event.request);
    const comparison = isOld(page.clone(), event.request).catch(() => false);
    comparisons.set(event.resultingClientId, comparison);
    event.waitUntil(comparison);
    return page;
  }

  /** @param {Response} shown @param {Request} request */
  async function isOld(shown, request) {
    const page = await fetch(request);
    if (page.status >= 500 || page.status === 429) return false;
    const text = await page.clone().text();
    if (text === (await shown.text())) return false;
    // With the same files, only the operator's settings have changed.
    if (page.ok && text.includes(release.folder)) await (await caches.open(cacheName)).put(home, page);
    outdated = true;
    return true;
  }
}
