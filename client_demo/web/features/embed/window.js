// The page `connect`: the window on our own site that join.js opens. The visitor says which player is to be in both places.

import { api } from "../../app/api.js";
import { atStake, changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { framed } from "../../app/framing.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, homeButton, notice, panel, waiting } from "../../ui/controls.js";

const t = translator("embed");

/** The change of player shows the page anew, but the choice has been made. */
let adopted = false;

/** @param {object} message */
const tellFrame = (message) => window.opener?.postMessage(message, location.origin);

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, signal, setTitle }) {
  setTitle(t("onePlayer"));
  if (framed || !window.opener) return fill(root, notice(t("onePlayer"), t("noFrame"), homeButton()));
  fill(root, waiting(t("starting")));
  if (adopted) return;
  const me = await connection.greeted();
  const [{ guest, asker }, own] = await Promise.all([askFrame(signal), atStake()]);
  const other = guest && !guest.token.startsWith(me.player) && guest;
  const where = { here: location.host, there: URL.canParse(asker) ? new URL(asker).host : t("otherSite") };
  /** @type {(name: string, help: string, first: boolean, onclick: () => unknown) => HTMLElement} */
  const choice = (name, help, first, onclick) =>
    panel("", button(t("be", { name }), { kind: first ? "primary" : undefined, onclick }), h("p", null, help));
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", null, t("onePlayer")),
      h("p", { class: "soft" }, t("onePlayerText", where), other && own.results && ` ${t("noMerging")}`),
      choice(me.name, t("ownHelp", where), own.results || !other, () => tellFrame({ token: me.token })),
      other && choice(other.name, t("guestHelp", where), !own.results, () => adopt(other.token)),
    ),
  );
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<{guest?: {name: string, token: string}, asker: string}>} the guest, if they have anything to lose
 */
function askFrame(signal) {
  return new Promise((resolve) => {
    const heard = (/** @type {MessageEvent} */ { source, origin, data }) =>
      source === window.opener && origin === location.origin && resolve(data);
    addEventListener("message", heard, { signal });
    tellFrame({ type: "who" });
  });
}

/** Takes a token of its own, since the other site may know the frame's. @param {string} token */
async function adopt(token) {
  const work = async () => {
    const { secret } = await api("me/link", { method: "POST", token });
    const fresh = await api("link", { method: "POST", token: secret });
    adopted = true;
    return fresh.token;
  };
  if (await changePlayer({ present: "forgotten", work })) tellFrame({ token: (await connection.greeted()).token });
}
