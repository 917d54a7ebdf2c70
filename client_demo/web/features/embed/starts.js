// The pages embed/start/…, at which an element begins. None of them connects or takes a seat until it is asked to.

import { preference, setPreference } from "../../app/preferences.js";
import { raceFriend, readCode } from "../../app/rooms.js";
import { fill } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, suitsPicker } from "../../ui/controls.js";
import { poster } from "../../ui/poster.js";
import { joinOwnPlayer } from "./join.js";

const t = translator("embed");
const home = translator("home");

const MAIN = /** @type {const} */ ({ kind: "primary", size: "large" });

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, query, signal }) {
  if (params.what === "room") {
    const enter = button(t("enter"), { ...MAIN, icon: "play", href: `r/${readCode(params.code ?? "")}` });
    fill(root, poster(t("title"), t("text"), enter));
  } else if (params.what === "again") {
    const again = button(t("again"), { ...MAIN, onclick: () => joinOwnPlayer(`./${query.get("at") ?? ""}`) });
    fill(root, poster(t("welcomeBack"), t("againText"), again, button(t("asGuest"), { kind: "quiet", href: "./" })));
  } else {
    const onchange = (/** @type {number} */ suits) => setPreference("suits", suits);
    const picker = suitsPicker({ label: home("suits"), hideLabel: true, value: preference("suits"), onchange });
    const onclick = () => raceFriend({ suits: preference("suits"), signal });
    fill(root, poster(home("friend"), t("text"), picker, button(t("getLink"), { ...MAIN, icon: "friends", onclick })));
  }
}
