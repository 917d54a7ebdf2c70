import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { keepFresh } from "../../app/fresh.js";
import { orReload } from "../../app/reachable.js";
import { loadCss } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";

const t = translator("events");

const LIST = "features/events/list.css";
const TABLES = "features/events/tables.css";
const PAGE = ["room/room.css", "playback/chart.css", "features/events/page.css", TABLES];
const STAGE = ["table/table.css", "room/room.css", "features/events/page.css", "features/events/watch.css", TABLES];

/**
 * The code that draws a list is fetched only if there is an event on it.
 * @param {"mine" | "public"} which
 * @param {AbortSignal} signal
 */
async function listed(which, signal) {
  if (which === "mine" && !connection.token) return null;
  const read = () => api(which === "mine" ? "me/events" : "events", { token: connection.me?.token, signal });
  // The greeting may change who we are, or find that the token is stale.
  await connection.greeted();
  const place = h("div", { class: "contents" });
  /** @type {ReturnType<typeof import("./list.js").eventList> | undefined} */
  let list;
  /** @param {{events: import("./data.js").Listed[]}} answer */
  async function draw({ events }) {
    if (!list && events.length) {
      const [{ eventList }] = await Promise.all([orReload(import("./list.js")), loadCss(LIST)]);
      list ??= eventList(which, signal);
      place.append(list.element);
    }
    list?.draw(events);
  }
  keepFresh({ read, draw }, signal).refresh();
  return place;
}

/**
 * Every room page loads these hooks, so each fetches its code when an event's room calls it.
 * @param {keyof typeof import("./room.js")} name
 */
function whenNeeded(name) {
  return async (/** @type {any} */ view, /** @type {any} */ show = undefined) => {
    const [hooks] = await Promise.all([import("./room.js"), loadCss(TABLES)]);
    return view.signal.aborted ? null : hooks[name](view, show);
  };
}

const hooks = [
  {
    kinds: ["event"],
    lobbyPanel: whenNeeded("lobbyPanel"),
    rivals: whenNeeded("rivals"),
    menuActions: whenNeeded("menuActions"),
    resultActions: whenNeeded("resultActions"),
    resultPanel: whenNeeded("resultPanel"),
  },
];

/** @param {{suits: number}} choice */
async function challenge({ suits }) {
  await (await orReload(import("./data.js"))).createEvent("challenge", { rules: { suits } });
}

/** @type {import("../../app/features.js").Feature} */
export const events = {
  routes: [
    { path: "events/:form?", load: () => import("./new.js"), css: ["room/room.css"] },
    { path: "e/:code", joins: true, load: () => import("./page.js"), css: PAGE },
    { path: "e/:code/watch", load: () => import("./watch.js"), css: STAGE },
    { path: "overlay/event/:code", load: () => import("./overlay.js"), css: ["ui/overlay.css", TABLES], frame: false },
    { path: "embed/event/:code", load: () => import("./embed.js"), css: ["ui/embedded-table.css"], frame: false },
  ],
  tiles: [
    {
      order: 25,
      icon: "share",
      title: () => t("challengeTile"),
      text: () => t("challengeTileText"),
      run: challenge,
    },
    { order: 45, icon: "trophy", title: () => t("hostTile"), text: () => t("hostTileText"), href: "events" },
  ],
  starts: { challenge },
  panels: { home: (signal) => listed("mine", signal), watch: (signal) => listed("public", signal) },
  room: async () => ({ hooks }),
};
