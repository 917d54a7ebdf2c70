// Where a browser gives a frame no storage, the page around it keeps the frame's guest.
// The only token that it is ever told is that of a guest whom this frame has just made.

import { connection } from "../../app/connection.js";
import { asleep } from "../../app/framing.js";
import { CHOICES } from "../../app/preferences.js";
import { recall, remember, withheld } from "../../app/storage.js";
import { keepToken, storedToken } from "../../app/token.js";
import { tell } from "./page-link.js";

const HARMLESS = ["browser", "joined", ...Object.keys(CHOICES)];

/** @param {Record<string, unknown>} kept */
export function takeBack(kept) {
  if (!withheld) return;
  for (const key of HARMLESS) remember(key, kept[key] ?? recall(key));
  if (typeof kept.token === "string" && storedToken() === undefined) keepToken(kept.token);
}

/** @param {{token?: string | null}} [change] null makes the page forget its guest */
export function handOver(change) {
  if (!withheld || asleep()) return;
  tell("keep", { values: { ...Object.fromEntries(HARMLESS.map((key) => [key, recall(key)])), ...change } });
}

connection.on("created", (token) => {
  remember("joined", undefined);
  handOver({ token });
});
document.addEventListener("preferencechange", () => handOver());
