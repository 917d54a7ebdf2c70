import { inElement } from "../app/framing.js";
import { showCode } from "../app/rooms.js";
import { shareUrl, site, url } from "../app/site.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button, panel } from "../ui/controls.js";
import { copyField } from "../ui/copy.js";
import { dialog } from "../ui/dialog.js";
import { qrCode } from "../ui/file.js";
import { icon } from "../ui/icons.js";

const t = translator("lobby");

/**
 * The link, its QR code and a room's code; and how to open up a server that no friend can reach.
 * @param {object} invite
 * @param {string} invite.path of the page
 * @param {string} invite.picture the path of its QR code
 * @param {boolean} [invite.members] whether only a club's members get that picture
 * @param {string} [invite.code] for the front page
 * @param {string} [invite.title]
 * @param {string} [invite.help] beside the QR code
 * @param {() => string} [invite.message] goes with the link
 */
export function invitePanel({
  path,
  picture,
  members,
  code,
  title = t("invite"),
  help,
  message = () => t("shareText"),
}) {
  const link = shareUrl(path);
  const qr = () => qrCode(url(picture), { alt: t("qr"), size: 132, members });
  const spelled = () => code && h("p", { class: "room-code", translate: "no" }, showCode(code));
  const enlarge = () => dialog(t("scan"), h("div", { class: "invite-large" }, qr(), spelled()));
  const share = () => openShareSheet(message(), link);
  return panel(
    title,
    copyField(t("link"), link),
    h(
      "div",
      { class: "invite" },
      h("button", { type: "button", class: "invite-qr", title: t("enlarge"), onclick: enlarge }, qr()),
      h(
        "div",
        { class: "stack tight" },
        h("p", { class: "help" }, help ?? t(code && !inElement ? "orCode" : "orScan")),
        spelled(),
        "share" in navigator && button(t("share"), { icon: "share", size: "small", onclick: share }),
      ),
    ),
    onlyHere(link) && loopbackHint(),
  );
}

/** @param {string} text @param {string} link */
export function openShareSheet(text, link) {
  // Closing the sheet rejects, and is no failure.
  return navigator.share({ title: site.name, text, url: link }).catch(() => {});
}

/**
 * A server behind a tunnel or a proxy listens on loopback too, but is then not opened by a loopback name.
 * @param {string} link
 */
function onlyHere(link) {
  return !site.reachable && /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link).hostname);
}

function loopbackHint() {
  const words = t("loopback")
    .split("`")
    .map((part, index) => (index % 2 ? h("code", null, part) : part));
  return h("div", { class: "callout" }, icon("info"), h("p", null, h("strong", null, t("loopbackTitle")), " ", words));
}
