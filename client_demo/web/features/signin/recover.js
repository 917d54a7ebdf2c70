// The page `recover`: becomes, on this device, the player whose recovery code is typed in.

import { api } from "../../app/api.js";
import { changePlayer } from "../../app/change-player.js";
import { connection } from "../../app/connection.js";
import { errorText } from "../../app/errors.js";
import { navigate } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, field, panel, problemLine, submitting } from "../../ui/controls.js";

const t = translator("signin");

/** @param {import("../../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  setTitle(t("recover"));
  const input = h("input", { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", maxlength: 200 });
  const problem = problemLine();
  const onsubmit = submitting(async () => {
    problem.replaceChildren();
    try {
      const body = { code: input.value };
      const { player } = await api("recover/look", { method: "POST", body, signal });
      if (connection.token?.startsWith(player)) return navigate("me", { replace: true });
      const work = async () => (await api("recover", { method: "POST", body })).token;
      await changePlayer({ present: "forgotten", work, path: "me", signal });
    } catch (/** @type {any} */ error) {
      const n = error.details?.length;
      if (error.code !== "bad_link") problem.textContent = errorText(error);
      else if (error.details?.cause === "banned") problem.textContent = errorText({ code: "banned" });
      else problem.textContent = n === undefined ? t("wrongCode") : t("wrongLength", { count: n });
    }
  });
  const go = h("div", { class: "row" }, button(t("continue"), { kind: "primary", submit: true }));
  const form = h("form", { class: "stack", onsubmit }, field(t("code"), input, t("recoverHelp")), problem, go);
  root.append(h("div", { class: "page narrow" }, h("h1", null, t("recover")), panel("", form)));
}
