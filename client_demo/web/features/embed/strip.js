// The line under a framed page. In an element, it has what the header would have had.

import { connection } from "../../app/connection.js";
import { askName, showPreferences } from "../../app/dialogs.js";
import { inElement, start } from "../../app/framing.js";
import { url } from "../../app/site.js";
import { recall } from "../../app/storage.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button } from "../../ui/controls.js";
import { joinOwnPlayer } from "./join.js";

const t = translator("embed");
const app = translator("app");

const SMALL = /** @type {const} */ ({ kind: "quiet", size: "small" });

export function strip() {
  const element = h("nav", { class: "embed-strip row" });
  const draw = () => {
    const { me } = connection;
    const isAway = location.pathname !== new URL(url(start.path)).pathname;
    const isOwn = recall("joined") || me?.has_account || (connection.token && connection.token === recall("token"));
    const join = () => joinOwnPlayer();
    fill(
      element,
      inElement && me && isAway && button(t("back"), { ...SMALL, icon: "back", key: "back", href: "./" }),
      inElement && me && button(me.name, { ...SMALL, icon: "person", key: "name", onclick: askName }),
      inElement &&
        me &&
        button(app("preferences"), {
          ...SMALL,
          icon: "sliders",
          iconOnly: true,
          key: "look",
          onclick: showPreferences,
        }),
      !isOwn && button(t("join", { here: location.host }), { ...SMALL, icon: "link", key: "join", onclick: join }),
    );
  };
  connection.on("welcome", draw);
  for (const type of ["navigated", "languagechange"]) document.addEventListener(type, draw);
  return element;
}
