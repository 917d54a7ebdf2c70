import { navigate } from "../../app/router.js";
import { translator } from "../../i18n.js";

const t = translator("match");

const css = ["features/match/match.css"];

/** @type {import("../../app/features.js").Feature} */
export const match = {
  routes: [
    { path: "match", load: () => import("./waiting.js"), css },
    { path: "ratings", load: () => import("./ratings.js"), css },
  ],
  tiles: [
    {
      order: 20,
      icon: "bolt",
      title: () => t("title"),
      text: () => t("text"),
      run: ({ suits }) => navigate(`match?suits=${suits}`),
    },
  ],
  links: [{ order: 45, label: () => t("ratings"), href: "ratings" }],
  room: () => import("./room.js"),
  roomCss: css,
  profile: () => import("./profile.js"),
  profileCss: [...css, "playback/chart.css"],
};
