// A page in another site's frame. Inside `<spider-race>` it takes that page's look, and tells its own size, place and games.

import { connection } from "../../app/connection.js";
import { asleep, inElement, start, wake } from "../../app/framing.js";
import { forcePreferences } from "../../app/preferences.js";
import { loadCss, setAddress } from "../../app/router.js";
import { url } from "../../app/site.js";
import { recall } from "../../app/storage.js";
import { storedToken } from "../../app/token.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { takeBack } from "./kept.js";
import { hear, tell } from "./page-link.js";
import { strip } from "./strip.js";

const t = translator("embed");

const AGAIN = "embed/start/again";
/** Around a dialog that is taller than the page behind it. */
const DIALOG_MARGIN_PX = 32;

const html = document.documentElement;
let filled = false;

const place = () => (location.origin + location.pathname).slice(url("").length) + location.search;

/** The first page waits for this. */
export async function prepare() {
  await Promise.all([loadCss("features/embed/frame.css"), inElement && meetPage()]);
  // Whoever has a player here has acted before, and may have a clock running.
  if (storedToken()) wake();
  else if (recall("joined") && !place().startsWith(AGAIN)) setAddress(`${AGAIN}?at=${encodeURIComponent(place())}`);
  const line = strip();
  document.addEventListener("navigated", () => document.querySelector(".site-main")?.after(line), { once: true });
}

async function meetPage() {
  html.dataset.element = "";
  const met = new Promise((resolve) => hear("page", resolve));
  hear("look", follow);
  hear("kept", ({ kept }) => takeBack(kept));
  hear("sight", ({ above, below, screen, fills }) => {
    filled = fills;
    for (const [name, px] of Object.entries({ above, below, "screen-height": screen })) {
      html.style.setProperty(`--${name}`, `${px}px`);
    }
  });
  tell("ready");
  const { home, suits, kept, look } = await met;
  start.path = home;
  takeBack(kept);
  await Promise.all([forcePreferences({ suits }), follow(look)]);
  tellSize();
  tellPlace();
  connection.on("room", tellGame);
}

/** @param {{language?: string, theme: string, accent?: string, onAccent?: string}} look */
function follow({ language, theme, accent = "", onAccent = "" }) {
  html.toggleAttribute("data-accent", Boolean(accent));
  html.style.setProperty("--page-accent", accent);
  html.style.setProperty("--on-page-accent", onAccent);
  return forcePreferences({ language, theme });
}

function tellSize() {
  let told = "";
  const measure = () => {
    const game = html.dataset.frame === "full";
    const size = game ? { game } : { game, ...pageSize() };
    if (!html.dataset.frame || JSON.stringify(size) === told) return;
    told = JSON.stringify(size);
    tell("size", size);
  };
  new ResizeObserver(measure).observe(document.body);
  // A frame that is off the screen is not drawn, and so hears of no resizing.
  new MutationObserver(measure).observe(html, { attributeFilter: ["data-frame"], childList: true, subtree: true });
}

function pageSize() {
  const dialogs = [...document.querySelectorAll(".dialog-sheet")].map((it) => it.scrollHeight + DIALOG_MARGIN_PX);
  const height = Math.ceil(Math.max(document.body.getBoundingClientRect().height, ...dialogs));
  return { height, dialog: dialogs.length > 0 };
}

/** With no fragment, since that is where secrets go. */
function tellPlace() {
  document.addEventListener("navigated", () => {
    if (!asleep() && !place().startsWith(AGAIN)) tell("place", { path: place() });
  });
}

/** The element fires each event once, however often it is told. @param {import("../../../js/types.js").Room} room */
function tellGame({ code, kind, phase, players }) {
  const seat = players.find(({ player }) => player === connection.me?.player);
  if (!seat) return;
  const { status, ms, runs } = seat;
  if (phase === "racing") tell("started", { code, kind });
  if (phase === "finished") tell("finished", { code, kind, status, ms, runs, place: seat.place });
}

/** @type {import("../../app/features.js").RoomHooks[]} */
export const hooks = [
  {
    menuActions() {
      const onclick = () => {
        document.querySelector("dialog")?.close();
        tell("fill", { fills: !filled });
      };
      return inElement && button(t(filled ? "shrink" : "fill"), { icon: filled ? "back" : "tv", onclick });
    },
  },
];
