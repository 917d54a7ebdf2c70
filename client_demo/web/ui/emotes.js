// The reactions that there are, and hearing them.

import { connection } from "../app/connection.js";
import { preference } from "../app/preferences.js";
import { translator } from "../i18n.js";
import { named } from "./track.js";

const t = translator("reactions");

/** @type {Record<string, string>} */
export const EMOTES = { hello: "👋", good_luck: "🍀", nice: "👏", oops: "🙈", good_game: "🤝", thanks: "😊" };

/**
 * Calls back with each reaction in the connection's room, as a line to show. One who has muted them hears only their own.
 * @param {(text: string, player: string) => void} listener
 * @param {AbortSignal} signal
 */
export function onReaction(listener, signal) {
  /** @param {{player: string, emote: string}} reaction */
  const heard = ({ player, emote }) => {
    const racer = connection.room?.players.find((it) => it.player === player);
    if (!racer || !EMOTES[emote] || (preference("reactions") === "off" && player !== connection.me?.player)) return;
    listener(`${named(racer, true)}: ${t(emote)} ${EMOTES[emote]}`, player);
  };
  connection.on("reaction", heard, signal);
}
