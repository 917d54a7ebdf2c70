import { connection } from "../../app/connection.js";
import { formatSuits } from "../../app/format.js";
import { openRoom } from "../../app/rooms.js";
import { translator } from "../../i18n.js";
import { allKept, dropAllOf, handIn, keep, kept } from "./kept.js";
import { lastBot } from "./paces.js";

const t = translator("practice");

const css = ["features/practice/practice.css"];
const roomCss = ["features/practice/pause.css"];

/** @param {{suits: number, signal: AbortSignal}} choice */
const raceBot = ({ suits, signal }) => openRoom({ type: "race_bot", suits, ...lastBot() }, { signal });

/** @type {import("../../app/features.js").Feature} */
export const practice = {
  routes: [
    { path: "bot", load: () => import("./bot.js"), css },
    { path: "practice", load: () => import("./page.js"), css, offline: true },
    { path: "practice/:id", load: () => import("./game.js"), css: roomCss, offline: true },
  ],
  tiles: [
    { order: 30, icon: "bot", title: () => t("bot"), text: () => t("botText"), href: "bot" },
    { order: 60, icon: "cards", title: () => t("practice"), text: () => t("practiceText"), href: "practice" },
  ],
  async playNow({ suits, signal }) {
    if (connection.state !== "offline") return raceBot({ suits, signal });
    return (await import("./start.js")).startPractice(suits, undefined, { signal });
  },
  errands: async () => unfinished(["own"]),
  withoutServer: () => [
    ...unfinished(["own", "copy"]),
    { order: 60, icon: "cards", title: t("practice"), text: t("offlineText"), href: "practice" },
  ],
  redirect(path) {
    const game = path.startsWith("r/") && kept(path.slice(2));
    return game && (game.state !== "copy" || connection.state === "offline") && `practice/${game.id}`;
  },
  deleted: dropAllOf,
  starts: { bot: raceBot },
  room: () => import("./room.js"),
  roomCss,
};

/**
 * One that began in a room has that room's address, so that the front page lists it once.
 * @param {string[]} states
 */
function unfinished(states) {
  return allKept()
    .filter(({ state }) => states.includes(state))
    .map(({ id, room, rules, actions }) => ({
      order: 9,
      icon: "play",
      title: t("goOnWith"),
      text: `${formatSuits(rules.suits)} · ${translator("home")("movesMade", { n: actions.length })}`,
      href: room ? `r/${room}` : `practice/${id}`,
    }));
}

connection.on("online", async () => {
  for (const game of allKept()) if (!game.player) keep(game);
  // The player may change while one is on its way.
  for (const game of allKept()) if (kept(game.id)?.state === "over") await handIn(game).catch(console.warn);
});
