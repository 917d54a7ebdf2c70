// Stands in for a page that would seat or enter the visitor, once the browser has become another player.

import { connection } from "../app/connection.js";
import { showAnew } from "../app/router.js";
import { fill } from "../dom.js";
import { translator } from "../i18n.js";
import { button, homeButton, notice } from "../ui/controls.js";

const t = translator("app");

/** @param {import("../app/router.js").Page} page */
export function show({ root, signal, setTitle, onLanguage }) {
  const draw = () => {
    const name = connection.me?.name;
    const onward = name && button(t("switched.continue", { name }), { kind: "primary", onclick: showAnew });
    setTitle(t("switched.title"));
    fill(root, notice(t("switched.title"), t("switched.text"), onward, homeButton()));
  };
  root.role = "alert";
  connection.on("welcome", draw, signal);
  onLanguage(draw);
  draw();
}
