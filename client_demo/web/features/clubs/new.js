// The page clubs: the player's clubs, and starting one.

import { introduce } from "../../app/dialogs.js";
import { navigate } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { post } from "./data.js";
import { wordsForm } from "./form.js";
import { standingPanel } from "./standing.js";

const t = translator("clubs");

/** @param {import("../../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  const form = wordsForm({ name: "", note: "" }, t("start"), async (words) => {
    if (await introduce()) navigate(`c/${(await post("", words)).code}`);
  });
  setTitle(t("clubs"));
  fill(
    root,
    h(
      "div",
      { class: "page narrow" },
      h("h1", null, t("clubs")),
      standingPanel({}, signal),
      panel(t("new"), h("p", { class: "soft" }, t("pitch")), form),
    ),
  );
}
