import { connection } from "../../app/connection.js";
import { reportUnlessRefusal } from "../../app/errors.js";
import { url } from "../../app/site.js";
import { everyInSight } from "../../app/timers.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { icon } from "../../ui/icons.js";
import { callIfUrgent, mention } from "./call.js";
import { changes, errandOf, notices as list, load, markRead, waits } from "./list.js";

const t = translator("notices");

const BELL = "M6 16.5V11a6 6 0 0 1 12 0v5.5l1.5 2h-15zM10 21h4";
const READ_EVERY_MS = 60_000;
/** Racers who reconnect together ask within this time, so that their games come first. */
const SPREAD_MS = 10_000;

const bell = h("a", { class: "btn btn-quiet btn-icon bell", href: "notices", "data-key": "notices" });

const isHere = (/** @type {string} */ path) => url(path) === location.origin + location.pathname;
const inRoom = () => location.href.startsWith(url("r/"));
const frame = () => document.documentElement.dataset.frame;

function drawBell() {
  const n = list.filter(({ read, path }) => !read && !isHere(path)).length;
  bell.ariaLabel = bell.title = n ? t("unread", { n }) : t("title");
  fill(bell, icon(BELL), n > 0 && h("span", { class: "bell-count" }, n > 9 ? "9+" : n));
  navigator.setAppBadge?.(n).catch(() => {}); // refused where the site is not installed
  return bell;
}

/** A notice is read once its page has been looked at. */
function follow() {
  if (frame() === "bare") return;
  drawBell();
  callIfUrgent(list, isHere);
  if (!document.hidden) markRead(list.filter(({ path }) => isHere(path))).catch(reportUnlessRefusal);
}

function reload() {
  if (frame() !== "bare" && connection.state === "online") load().catch(reportUnlessRefusal);
}

/** New ones come on the socket. But nothing says when one stops holding, or is read on another device. */
function recheck() {
  if (frame() === "page" && list.some(waits)) reload();
}

changes.addEventListener("change", follow);
connection.on("notice", (notice) => frame() === "page" && !isHere(notice.path) && mention(notice));
connection.on("online", () => setTimeout(reload, inRoom() ? SPREAD_MS * Math.random() : 0));
document.addEventListener("visibilitychange", follow);
document.addEventListener("navigated", () => {
  follow();
  if (!inRoom()) recheck();
});
everyInSight(READ_EVERY_MS, recheck, new AbortController().signal);

/** @type {import("../../app/features.js").Feature} */
export const notices = {
  routes: [{ path: "notices", load: () => import("./page.js"), css: ["ui/errands.css"] }],
  header: drawBell,
  errands: async () => (await load()).filter(waits).map(errandOf),
};
