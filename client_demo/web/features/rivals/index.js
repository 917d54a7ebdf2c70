import { connection } from "../../app/connection.js";
import { keepFresh } from "../../app/fresh.js";
import { orReload } from "../../app/reachable.js";
import { loadCss } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { readRivals } from "./data.js";

const t = translator("rivals");

const css = ["features/rivals/rivals.css"];
const ON_FRONT_PAGE = 3;

/** @template T @param {Promise<T>} module */
const styled = async (module) => (await orReload(Promise.all([module, loadCss(...css)])))[0];

/** The code that draws rivals is fetched only for a player who has one. @param {AbortSignal} signal */
async function latest(signal) {
  if (!connection.token) return null;
  const place = h("div", { class: "contents" });
  /** @param {import("./data.js").RivalList} list */
  const draw = async ({ rivals }) =>
    fill(place, rivals.length > 0 && (await styled(import("./rows.js"))).latestPanel(rivals));
  connection.whenOnline(
    keepFresh({ read: () => readRivals({ limit: ON_FRONT_PAGE }, signal), draw }, signal).refresh,
    signal,
  );
  return place;
}

// A race is not interrupted, and nor is another question.
connection.on("notice", async (notice) => {
  if (notice.text !== "rivals.roomInvitation" || document.documentElement.dataset.frame !== "page") return;
  const { askToJoin } = await orReload(import("./answering.js"));
  if (!document.querySelector("dialog[open]")) askToJoin(notice);
});

/** @type {import("../../app/features.js").Feature} */
export const rivals = {
  routes: [{ path: "rivals", load: () => import("./page.js"), css }],
  account: [{ order: 20, label: () => t("title"), href: "rivals" }],
  panels: {
    home: latest,
    event: async (signal, event) => (await styled(import("./event.js"))).eventPanel(event, signal),
  },
  challenge: async (player) => (await orReload(import("./inviting.js"))).challenge(player),
  room: () => import("./room.js"),
  roomCss: css,
  profile: () => import("./profile.js"),
  profileCss: css,
};
