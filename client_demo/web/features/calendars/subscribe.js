// Subscribing to a calendar of one's own events, or of a club's.

import { connection } from "../../app/connection.js";
import { site } from "../../app/site.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { copyField } from "../../ui/copy.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";

const t = translator("calendars");

/** @param {string} [club] */
export function calendarPanel(club) {
  const open = button(t("subscribe"), { icon: "calendar", key: "calendar", onclick: () => showAddress(club) });
  return panel(t("title"), h("p", null, t(club ? "ofClub" : "own")), h("div", { class: "row" }, open));
}

/** @param {string} [club] */
async function showAddress(club) {
  const body = h("div", { class: "contents" });
  const replace = async () => {
    if (!(await confirmDialog({ title: t("replace"), text: t("replaceText"), yes: t("replace") }))) return;
    await draw(true);
    toast(t("replaced"));
  };

  /** @param {boolean} anew */
  async function draw(anew) {
    const { url } = await connection.call("me/calendar", { method: "POST", body: { club, replace: anew } });
    fill(
      body,
      copyField(t("address"), url),
      !site.reachable && h("p", { class: "callout" }, t("local")),
      h("p", { class: "help" }, t("secret")),
      h(
        "div",
        { class: "row" },
        button(t("open"), { kind: "primary", href: url.replace(/^https?:/, "webcal:") }),
        button(t("replace"), { kind: "quiet", key: "replace", onclick: replace }),
      ),
    );
  }

  await draw(false);
  dialog(t("subscribe"), h("p", null, t("how")), body);
}
