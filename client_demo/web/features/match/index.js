import { navigate } from "../../app/router.js";
import { translator } from "../../i18n.js";

const t = translator({
  en: { title: "Quick match", text: "A rated race against someone at your level.", ratings: "Ratings" },
  nb: { title: "Hurtigkamp", text: "Et løp om rating mot noen på ditt nivå.", ratings: "Rating" },
  da: { title: "Hurtig kamp", text: "Et løb om rating mod en på dit niveau.", ratings: "Rating" },
});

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
};
