// Where this browser keeps its player's token: in storage, with a spare copy in a cookie that scripts cannot read.
// A frame is another site's to steer. So it has a place of its own to write to, and never uses the cookie.

import { api } from "./api.js";
import { framed } from "./framing.js";
import { serverNow } from "./server-time.js";
import { claimToken, recall, remember, unclaimedToken } from "./storage.js";

const COOKIE_FRESH_MS = 86_400_000;

let inCookie = { token: "", at: 0 };

/** @returns {string | undefined} empty if a new guest is wanted, and undefined if `restoreToken` may find one */
export function storedToken() {
  return (framed ? recall("framed-token") : undefined) ?? recall("token");
}

/** @param {string | undefined} token as `storedToken` is to give it */
export function keepToken(token) {
  if (framed) return remember("framed-token", token ?? "");
  // Frames that were the same player go on being so.
  if ([token, recall("token")].includes(recall("framed-token"))) remember("framed-token", undefined);
  remember("token", token);
}

/** @returns {string[]} the guests who have made way for a member, the latest first */
const waiting = () => [recall("signin-guest") ?? []].flat();

/** Keeps a guest for when the member who takes their place has gone. @param {string} token */
export function setAside(token) {
  remember("signin-guest", [...new Set([token, ...waiting()])]);
}

/** @param {string} token one that has ended, or that the visitor has given up */
export function giveUp(token) {
  const others = waiting().filter((it) => it !== token);
  remember("signin-guest", others.length ? others : undefined);
}

/**
 * A guest stays on the list when they come back, so that every tab gets the same answer, whichever is first.
 * @param {string | undefined} leaving
 */
export function nextGuest(leaving) {
  return framed ? undefined : waiting().find((it) => it !== leaving);
}

/**
 * Looks in the cookie, at the token that the host's sites shared, and at a guest who began in a frame.
 * @returns {Promise<boolean>} true if all that it found was a cookie whose token has been ended
 */
export async function restoreToken() {
  const frameGuest = !framed && recall(recall("account") ? "guest" : "framed-token");
  const held = [unclaimedToken(), frameGuest].filter((it) => it && typeof it === "string" && it.length <= 256);
  if (framed && !held.length) return false;
  const { token, ended } = await api("browser/restore", { method: "POST", body: { held, framed } }).catch(unlessBarred);
  if (token && storedToken() === undefined) {
    keepToken(token);
    claimToken(token);
  }
  return Boolean(ended);
}

/** A server that does not know its own address gives no cookie, and can be played on all the same. @param {any} error */
function unlessBarred(error) {
  if (error.code !== "bad_origin") throw error;
  return {};
}

/** @param {string} token one that the server has just welcomed */
export function renewCookie(token) {
  if (framed || token !== storedToken()) return;
  if (token === inCookie.token && serverNow() - inCookie.at < COOKIE_FRESH_MS) return;
  inCookie = { token, at: serverNow() };
  api("browser", { method: "POST", token }).catch(() => {
    inCookie.at = 0;
  });
}
