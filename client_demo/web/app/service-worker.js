// The page's side of the service worker, which is ../worker.js.

import { connection } from "./connection.js";
import { framed } from "./framing.js";
import { url } from "./site.js";

/** The worker fetches the whole release, which must not compete with the first page's own files. */
const SETTLED_MS = 3000;

/** Plain HTTP has no workers, and a frame is another site's page, which keeps nothing unasked. */
export function startWorker() {
  if (framed || !navigator.serviceWorker) return;
  const workers = navigator.serviceWorker;
  const registered = new AbortController();
  const register = () => {
    registered.abort();
    // It keeps unsent games from being cleared away. Outside an installed app, Firefox would ask the visitor.
    if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
    setTimeout(() => workers.register(url("worker.js")).catch(console.warn), SETTLED_MS);
  };
  connection.on("online", register, registered.signal);
  // Whoever has already gone on from an old front page keeps its release, as any tab does that was open before.
  workers.onmessage = ({ data }) => {
    const idle = location.href.split("#")[0] === url("") && !document.querySelector("dialog[open], [aria-busy=true]");
    if (data === "outdated" && idle) location.reload();
  };
  // A word that came unasked could come before this script runs, and be lost.
  workers.controller?.postMessage("outdated?");
}
