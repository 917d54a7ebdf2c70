// Signing in at the site's OpenID Connect provider, and the page `signin`, to which the provider sends the visitor back.

import { api } from "../../app/api.js";
import { atStake, changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { framed } from "../../app/framing.js";
import { navigate, setAddress } from "../../app/router.js";
import { shareUrl, site, url } from "../../app/site.js";
import { recall, remember } from "../../app/storage.js";
import { fill, h } from "../../dom.js";
import { language, translator } from "../../i18n.js";
import { button, notice, panel, toggle, waiting } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";

const t = translator("signin");

const MOST_ATTEMPTS = 5;

/** @returns {{state: string, secret: string, back: string}[]} the sign-ins that this browser's tabs have begun */
const attempts = () => recall("signin-attempts") ?? [];

/** @param {string} [back] the page to return to. The provider is not told of it. */
export async function signIn(back = location.href) {
  const body = { ask_again: Boolean(recall("signin-left")) };
  const { url: address, state, secret } = await api("signin", { method: "POST", body });
  remember("signin-attempts", [{ state, secret, back }, ...attempts()].slice(0, MOST_ATTEMPTS));
  location.assign(address);
}

export async function signOut() {
  const { token } = connection;
  const work = () => api("me/signin", { method: "DELETE", token }).then(() => undefined);
  await changePlayer({ present: "ended", work, path: "./" });
  remember("signin-left", true);
  toast(t("signedOut"));
}

/** For a guest who has met something that is for members. */
export function showTheWay() {
  const elsewhere = (/** @type {string} */ href, /** @type {string} */ label) =>
    h("a", { class: "btn btn-primary", href, target: framed ? "_blank" : "_self" }, label);
  const club = site.share_url
    ? shareUrl(location.href.slice(url("").length).split("#")[0] ?? "")
    : site.embed_origins.find((origin) => origin !== "*");
  let way;
  if (!site.oidc) way = club && elsewhere(club, t("goTo", { site: new URL(club).host }));
  else if (framed) way = elsewhere(location.href, t("ownTab"));
  else way = button(t("signIn"), { kind: "primary", onclick: () => signIn() });
  dialog(t("members"), h("p", null, t(site.oidc ? "membersText" : "membersElsewhere")), way);
}

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, query, signal, setTitle, onLanguage }) {
  if (!site.oidc || framed) return navigate("./", { replace: true });
  setTitle(t("signIn"));
  // Some providers leave the state out of a refusal.
  const refusedBare = query.has("error") && !query.has("state") && !query.has("code");
  const attempt = attempts().find(({ state }) => refusedBare || state === query.get("state"));
  const back = attempt && !attempt.back.startsWith(url("signin")) ? attempt.back : url("./");
  /** @param {string} title @param {string} text */
  const offer = (title, text) => {
    setAddress("signin");
    const again = button(t("signIn"), { kind: "primary", onclick: () => signIn(back) });
    fill(root, notice(title, text, again, button(t("without"), { href: back })));
  };
  if (!attempt) {
    // The Back button brings one who has just signed in here again.
    const me = await connection.greeted().catch(() => undefined);
    if (signal.aborted) return;
    if (me?.signed_in) return navigate("./", { replace: true });
    return query.has("state") || query.has("error") ? offer(t("failed"), t("stale")) : offer(t("signIn"), t("why"));
  }
  const code = query.get("code");
  if (!code) return offer(t("failed"), t("denied", { cause: /^\w{1,40}$/.exec(query.get("error") ?? "")?.[0] ?? "?" }));

  fill(root, waiting(t("signingIn")));
  try {
    const answer = { state: attempt.state, secret: attempt.secret, code };
    const { token } = connection;
    const [seen, stake] = await Promise.all([api("signin/look", { method: "POST", body: answer, token }), atStake()]);
    const guest = seen.can_keep_guest && stake.results ? (await connection.greeted()).name : undefined;
    const name = seen.new ? seen.name : undefined;
    const wishes = guest || name ? await askNewMember(root, guest, name) : { keep_guest: true, use_name: false };
    if (signal.aborted) return;
    onLanguage(() => {}); // showing the page anew would finish twice
    fill(root, waiting(t("signingIn")));
    const waits = stake.results && !stake.account && !(seen.can_keep_guest && wishes.keep_guest);
    await finish({ ...answer, ...wishes }, back, waits);
  } catch (error) {
    if (!signal.aborted) offer(t("failed"), errorText(error));
  }
}

/**
 * @param {HTMLElement} root
 * @param {string | undefined} guest the name of a guest whose results the account could take over
 * @param {string | undefined} name the provider's
 * @returns {Promise<{keep_guest: boolean, use_name: boolean}>}
 */
function askNewMember(root, guest, name) {
  return new Promise((resolve) => {
    let use_name = false;
    /** @type {(label: string, keep_guest: boolean, kind?: "primary") => HTMLElement} */
    const choice = (label, keep_guest, kind) =>
      button(label, { kind, onclick: () => resolve({ keep_guest, use_name }) });
    const onchange = (/** @type {boolean} */ value) => {
      use_name = value;
    };
    const choices = guest
      ? [choice(t("mine"), true), choice(t("notMine"), false)]
      : choice(t("continue"), true, "primary");
    const sheet = panel(
      "",
      name && toggle({ label: t("useName", { name }), help: t("useNameHelp"), value: use_name, onchange }),
      guest && [h("h2", null, t("whose", { name: guest })), h("p", null, t("whoseText"))],
      h("div", { class: "row" }, choices),
    );
    const heading = h("h1", { tabindex: -1 }, t("newHere"));
    fill(root, h("div", { class: "page narrow" }, heading, sheet));
    heading.focus();
  });
}

/**
 * @param {{state: string}} wishes with the provider's answer
 * @param {string} back
 * @param {boolean} waits whether the guest of now is to come back at the sign-out
 */
async function finish(wishes, back, waits) {
  const room = /^r\/([\w-]{1,20})/.exec(back.slice(url("").length))?.[1];
  const body = { ...wishes, room, language: language() };
  const work = async () => (await api("signin/finish", { method: "POST", body, token: connection.token })).token;
  await changePlayer({ present: waits ? "waits" : "ended", work, path: back });
  remember("signin-left", undefined);
  remember(
    "signin-attempts",
    attempts().filter((it) => it.state !== wishes.state),
  );
  // The sign-in has worked, however long the socket takes.
  connection.greeted().then(
    ({ name }) => toast(t(waits ? "guestWaits" : "signedIn", { name })),
    () => {},
  );
}
