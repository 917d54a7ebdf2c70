// Making a recovery code: on My page, and in the offer that a player gets once.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { loadCss } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel } from "../../ui/controls.js";
import { copyButton } from "../../ui/copy.js";
import { confirmDialog, dialog } from "../../ui/dialog.js";
import { announce } from "../../ui/toast.js";

const t = translator("signin");

const CSS = "features/signin/signin.css";

/**
 * @param {string | undefined} token
 * @param {AbortSignal} [signal]
 */
async function makeCode(token, signal) {
  // The server is asked now, as another tab or device may have made a code since this page was drawn.
  const [ways] = await Promise.all([api("me/signin", { token }), loadCss(CSS)]);
  const question = { title: t("replace"), text: t("replaceText"), yes: t("replaceYes"), signal };
  if (ways.recovery_code && !(await confirmDialog(question))) return;
  const { code } = await api("me/recovery", { method: "POST", token });
  document.querySelector(".recovery-offer")?.remove();
  const done = button(t("written"), { kind: "primary", onclick: () => box.close() });
  const box = dialog(
    t("code"),
    h("p", null, t("codeText")),
    h("p", { class: "recovery-code", translate: "no" }, code),
    h("p", { class: "help" }, t("codeSecret")),
    h("div", { class: "row end" }, copyButton(t("copy"), code), done),
  );
}

/** The server knows whether this player has had the offer, on any device. @param {string} token */
export async function offer(token) {
  await loadCss(CSS);
  if (!(await api("me/recovery/offer", { method: "POST", token })).offer) return;
  const main = /** @type {HTMLElement} */ (document.querySelector(".site-main"));
  const close = () => {
    if (element.contains(document.activeElement)) main.focus();
    element.remove();
  };
  const element = h(
    "aside",
    { class: "recovery-offer", "aria-label": t("code") },
    h("p", null, t("offer")),
    h(
      "div",
      { class: "row" },
      button(t("make"), { size: "small", onclick: () => makeCode(token) }),
      button(t("decline"), { size: "small", kind: "quiet", onclick: close }),
    ),
  );
  main.before(element);
  announce(t("offer"));
  connection.on("switched", close);
}

/** @type {import("../../app/features.js").ProfileHook} */
export function panels({ own, signal }) {
  if (!own) return null;
  const { token } = connection;
  const body = h("div", { class: "contents" });
  const draw = (/** @type {boolean} */ hasCode) => {
    const make = async () => {
      await makeCode(token, signal);
      state.replaceChildren(t("hasCode"));
      maker.replaceChildren(t("replace"));
    };
    const state = h("p", null, t(hasCode ? "hasCode" : "noCode"));
    const maker = button(t(hasCode ? "replace" : "make"), { onclick: make });
    const row = h("div", { class: "row" }, maker, button(t("haveCode"), { kind: "quiet", href: "recover" }));
    fill(body, panel(t("code"), state, row));
  };
  api("me/signin", { token, signal }).then(
    (ways) => draw(ways.recovery_code),
    () => {},
  );
  return body;
}
