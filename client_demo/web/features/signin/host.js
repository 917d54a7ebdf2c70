// The conversation with the page that embeds the game and vouches for its visitor. docs/reference/sign-in.md has the messages.

import { api } from "../../app/api.js";
import { changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { errorText, TEMPORARY_ERRORS } from "../../app/errors.js";
import { serverNow } from "../../app/server-time.js";
import { site } from "../../app/site.js";
import { recall, remember } from "../../app/storage.js";
import { translator } from "../../i18n.js";
import { toast } from "../../ui/toast.js";

const t = translator("signin");

/** How long a `hello` waits for the page's answer. One that comes later still counts. */
const PATIENCE_MS = 2000;
const RENEW_BEFORE_MS = 60_000;
const LONGEST_TIMER_MS = 86_400_000;

/** @type {string | undefined} kept in memory alone */
let jwt;
/** @type {string | undefined} the JWT in this socket's `hello` */
let sent;
/** @type {string | undefined} a JWT that is not to be tried again */
let spoilt;
/** @type {string | undefined} the origin that has answered; only it hears who is playing */
let origin;
/** @type {(() => void) | undefined} set while a `hello` waits */
let wake;
let greeted = false;
let renewal = 0;

/** The fields for a `hello`. */
export async function credentials() {
  // The storage may hold another player than when this frame last saw it.
  if (!greeted && connection.token?.split(".")[0] !== recall("account")?.player) {
    remember("account", undefined);
    remember("guest", connection.token);
  }
  if (!greeted || (jwt && msLeft(jwt) <= 0)) {
    await new Promise((resolve) => {
      wake = () => resolve(undefined);
      setTimeout(wake, PATIENCE_MS);
      ask();
    });
    wake = undefined;
  }
  greeted = true;
  sent = jwt;
  return jwt ? { jwt } : undefined;
}

/** @param {{code?: string, message?: string}} error */
export function refused({ code, message }) {
  const lapsed = jwt && msLeft(jwt) <= 0;
  spoilt = code === "provider_down" ? undefined : jwt;
  jwt = sent = undefined;
  tell("refused", { code, message });
  if (lapsed) ask();
  else toast(code === "provider_down" ? errorText({ code }) : t("refused"), { tone: "bad" });
}

/** The question holds nothing secret, and a frame cannot always know its parent's origin. */
function ask() {
  window.parent.postMessage({ type: "spider-race:token-wanted" }, "*");
}

/**
 * @param {string} type
 * @param {object} fields
 */
function tell(type, fields) {
  if (origin) window.parent.postMessage({ type: `spider-race:${type}`, ...fields }, origin);
}

/** @param {MessageEvent} event */
function hear({ source, origin: from, data }) {
  const allowed = from !== "null" && [location.origin, ...site.embed_origins].some((it) => it === from || it === "*");
  if (source !== window.parent || !allowed || data?.type !== "spider-race:token") return;
  origin = from;
  if (!data.jwt) signOut();
  else if (typeof data.jwt === "string" && data.jwt !== jwt && data.jwt !== spoilt) signIn(data.jwt);
  wake?.();
}

/** @param {string} fresh */
function signIn(fresh) {
  jwt = fresh;
  connection.refusedFeatures.clear();
  if (wake || !greeted) return;
  // The same account stays on its socket, so a race does not notice.
  const { player, sub } = recall("account") ?? {};
  if (connection.state === "online" && player === connection.me?.player && sub === claims(fresh).sub) renew(fresh);
  else connection.reset();
}

/** @param {string} fresh */
async function renew(fresh) {
  sent = fresh;
  try {
    await connection.request({ type: "renew", jwt: fresh });
  } catch (/** @type {any} */ error) {
    if (TEMPORARY_ERRORS.has(error.code)) connection.reset();
    else if (["bad_token", "provider_down"].includes(error.code) && jwt === fresh) refused(error);
  }
}

/** The next person at this browser must not be the account's player, so the guest of before comes back. */
function signOut() {
  const wasIn = recall("account");
  const underWay = sent && connection.state !== "online";
  jwt = sent = undefined;
  clearTimeout(renewal);
  if (wasIn) {
    remember("account", undefined);
    const { token } = connection;
    const work = async () => {
      // The logout does not wait for the server, which may be out of reach.
      if (token?.startsWith(wasIn.player)) api("me/signin", { method: "DELETE", token }).catch(() => {});
      return recall("guest");
    };
    changePlayer({ present: "ended", work });
  } else if (underWay) connection.reset();
}

/** @param {import("../../../js/types.js").Message} welcome */
function welcomed({ player, name, token }) {
  if (sent) {
    remember("account", { player, sub: claims(sent).sub });
    clearTimeout(renewal);
    const left = msLeft(sent);
    renewal = window.setTimeout(ask, Math.min(Math.max(left - RENEW_BEFORE_MS, left / 2, 1000), LONGEST_TIMER_MS));
  } else if (recall("account")?.player !== player) {
    remember("account", undefined);
    remember("guest", token);
  }
  tell("player", { player, name, signedIn: Boolean(sent) });
}

/**
 * Unchecked: they only decide when to ask again, and whether to keep the socket.
 * @param {string} token
 * @returns {{sub?: unknown, exp?: unknown}}
 */
function claims(token) {
  try {
    return JSON.parse(atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"))) ?? {};
  } catch {
    return {};
  }
}

/** @param {string} token */
function msLeft(token) {
  return Number(claims(token).exp) * 1000 - serverNow();
}

addEventListener("message", hear);
connection.on("welcome", welcomed);
connection.on("error", ({ code }) => code === "sign_in_first" && tell("sign-in-wanted", {}));
