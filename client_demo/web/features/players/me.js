// The page `me`: one's own profile, other devices, and one's data.

import { api } from "../../app/api.js";
import { changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { askName } from "../../app/dialogs.js";
import { downloadJson } from "../../app/download.js";
import { features } from "../../app/features.js";
import { profilePanels } from "../../app/profile-panels.js";
import { navigate } from "../../app/router.js";
import { shareUrl, site } from "../../app/site.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { clock, everyTick } from "../../ui/clock.js";
import { button, panel } from "../../ui/controls.js";
import { copyField } from "../../ui/copy.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import { heading, records } from "./profile.js";
import { racesPanel } from "./races.js";

const t = translator("players");

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, signal, setTitle }) {
  const { player, token } = await connection.greeted();
  const [profile, races] = await Promise.all([api("me", { token, signal }), racesPanel(player, signal, token)]);
  const head = h("div", { class: "contents" });
  const drawHead = (/** @type {string} */ name) => {
    const rename = button(t("rename"), {
      icon: "pencil",
      iconOnly: true,
      kind: "quiet",
      key: "name",
      onclick: askName,
    });
    fill(head, heading({ ...profile, name }, rename));
  };
  drawHead(profile.name);
  connection.on("welcome", (me) => (me.token === token ? drawHead(me.name) : navigate("me")), signal);
  setTitle(t("me"));
  const own = h(
    "div",
    { class: "columns" },
    devicesPanel(token, profile.devices, signal),
    dataPanel(player, token, signal),
  );
  const added = profilePanels({ profile, own: true, signal });
  root.append(h("div", { class: "page narrow" }, head, records(profile, signal), added, races, own));
}

/**
 * @param {string} token
 * @param {number} count
 * @param {AbortSignal} signal
 */
function devicesPanel(token, count, signal) {
  const body = h("div", { class: "contents" });
  const signOut = async () => {
    if (!(await confirmDialog({ title: t("signOut"), text: t("signOutText"), yes: t("signOutYes"), signal }))) return;
    await api("me/devices", { method: "DELETE", token });
    navigate("me"); // the recovery code has gone too
    toast(t("signedOut"));
  };
  const link = async () => {
    const closed = await showLink(token, signal);
    closed.addEventListener("abort", () =>
      api("me", { token, signal }).then(
        (me) => draw(me.devices),
        () => {},
      ),
    );
  };
  const draw = (/** @type {number} */ n) =>
    fill(
      body,
      h("p", null, connection.me?.has_account ? t("devicesAccount") : t("devicesText", { n })),
      h(
        "div",
        { class: "row" },
        button(t("addDevice"), { icon: "link", key: "link", onclick: link }),
        // Also with one device, as a link or a recovery code may be in other hands.
        button(t("signOut"), { kind: "quiet", onclick: signOut }),
      ),
    );
  draw(count);
  return panel(t("devices"), body);
}

/**
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<AbortSignal>} aborts when the dialog closes
 */
async function showLink(token, signal) {
  const { secret, qr, expires_at } = await api("me/link", { method: "POST", token, signal });
  const left = h("p", { class: "help" }, t("linkLeft"), " ");
  const box = dialog(
    t("addDevice"),
    h("p", null, t("linkText")),
    h("img", { class: "profile-qr", src: qr, alt: t("linkQr") }),
    copyField(t("link"), shareUrl(`link#${secret}`)),
    !site.reachable && h("p", { class: "callout" }, t("linkLocal")),
    left,
  );
  left.append(clock((now) => expires_at - now, box.signal));
  everyTick((now) => now >= expires_at && box.close(), box.signal);
  return box.signal;
}

/**
 * @param {string} player
 * @param {string} token
 * @param {AbortSignal} signal
 */
function dataPanel(player, token, signal) {
  const download = async () => downloadJson("spider-race.json", await api("me/export", { token, signal }));
  const erase = async () => {
    if (!(await confirmDialog({ title: t("eraseTitle"), text: t("eraseText"), yes: t("eraseYes"), signal }))) return;
    const work = () => api("me", { method: "DELETE", token }).then(() => undefined);
    await changePlayer({ present: "ended", work, path: "./" });
    for (const feature of features) feature.deleted?.(player);
    // A site that embeds the game signs its member straight back in.
    toast(t((await connection.greeted()).signed_in ? "erasedMember" : "erased"));
  };
  return panel(
    t("data"),
    h("p", null, t("dataText"), " ", h("a", { href: `player/${player}` }, t("asOthers"))),
    h(
      "div",
      { class: "row" },
      button(t("download"), { icon: "download", onclick: download }),
      button(t("erase"), { icon: "trash", kind: "danger", onclick: erase }),
    ),
  );
}
