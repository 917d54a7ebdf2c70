import { translator } from "../../i18n.js";

const t = translator({ en: { me: "My page" }, nb: { me: "Min side" }, da: { me: "Min side" } });

const css = ["features/match/match.css", "features/players/players.css"];

/** @type {import("../../app/features.js").Feature} */
export const players = {
  routes: [
    { path: "player/:id", load: () => import("./profile.js"), css },
    { path: "me", load: () => import("./me.js"), css },
    { path: "link", load: () => import("./link.js"), css },
  ],
  account: [{ order: 10, label: () => t("me"), href: "me" }],
};
