// This browser's push subscription. The storage's `push` is the player for whom it was turned on.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { Refusal } from "../../app/errors.js";
import { framed } from "../../app/framing.js";
import { recall, remember } from "../../app/storage.js";
import { language } from "../../i18n.js";

/** @typedef {{manager: PushManager, key: Uint8Array<ArrayBuffer>}} Means */

/** Why pushes cannot be turned on here, if they cannot. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (framed) return "framed";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // Only Safari on an iPhone or an iPad has `standalone`.
    return Reflect.get(navigator, "standalone") === false ? "homeScreen" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : undefined;
}

export function isOn() {
  return !obstacle() && Notification.permission === "granted" && recall("push") === connection.me?.player;
}

/**
 * What `turnOn` needs. Have it ready before the tap, since Safari lets a page subscribe only at once after one.
 * @returns {Promise<Means>}
 */
export async function prepare() {
  const [{ pushManager }, { push_key }] = await Promise.all([navigator.serviceWorker.ready, api("site")]);
  if (!push_key) throw new Refusal("unavailable");
  const bytes = atob(push_key.replaceAll("-", "+").replaceAll("_", "/"));
  return { manager: pushManager, key: Uint8Array.from(bytes, (sign) => sign.charCodeAt(0)) };
}

/**
 * The browser asks for permission if it has none.
 * @param {Means} means
 * @param {string[]} [off] the kinds that are not to be pushed; left out, they stay as they are
 * @returns {Promise<string[]>} those kinds
 */
export async function turnOn({ manager, key }, off) {
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { player, token } = await connection.greeted();
  const { endpoint, keys } = subscription.toJSON();
  const body = { endpoint, keys, off, timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  const answer = await api("me/push", { method: "POST", token, body: { ...body, language: language() } });
  remember("push", player);
  return answer.off;
}

export async function turnOff() {
  await api("me/push", { method: "DELETE", token: connection.token });
  await unsubscribe();
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.ready;
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  remember("push", undefined);
}

/**
 * Tells the server of a new address, language or time zone. It ends a subscription that was another player's.
 * @returns {Promise<string[] | undefined>} the kinds that are off, if pushes are on
 */
export async function renew() {
  if (!isOn()) {
    if (!framed && recall("push")) await unsubscribe();
    return undefined;
  }
  const means = await prepare();
  const held = await means.manager.getSubscription();
  // A site that was restored from an older backup may have another key.
  const heldKey = held?.options.applicationServerKey;
  if (heldKey && String(new Uint8Array(heldKey)) !== String(means.key)) await held.unsubscribe();
  return turnOn(means);
}
