// The page `link#SECRET`: becomes, on this device, the player who made the link. Only a click spends it.

import { api } from "../../app/api.js";
import { changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { url } from "../../app/site.js";
import { historyState } from "../../app/storage.js";
import { fill } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, homeButton, notice } from "../../ui/controls.js";

const t = translator("players");

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, signal, setTitle }) {
  // It moves to the history entry's state, which is in no address bar and outlives a reload.
  const secret = location.hash.slice(1) || history.state?.secret || "";
  history.replaceState({ ...historyState(), secret }, "", url("link"));
  setTitle(t("addDevice"));
  const spoilt = () => fill(root, notice(t("badLink"), t("badLinkText"), homeButton()));
  const id = /^([0-9a-f]{16})\.[\w-]+$/.exec(secret)?.[1];
  const them = id && (await api(`players/${id}`, { signal }).catch(unlessMissing));
  if (!them) return spoilt();

  const me = await connection.greeted().catch(() => undefined);
  if (me?.player === id) {
    return fill(root, notice(t("already", { name: them.name }), t("alreadyText"), button(t("me"), { href: "me" })));
  }
  const work = async () => (await api("link", { method: "POST", token: secret })).token;
  const accept = () =>
    changePlayer({ present: "forgotten", work, path: "me", signal }).catch((error) => unlessMissing(error) ?? spoilt());
  fill(
    root,
    notice(
      t("continueAs", { name: them.name }),
      t("continueText"),
      button(t("continue"), { kind: "primary", onclick: accept }),
      homeButton(),
    ),
  );
}

/** @param {any} error */
function unlessMissing(error) {
  if (error.status !== 404) throw error;
  return undefined;
}
