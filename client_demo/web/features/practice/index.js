import { translator } from "../../i18n.js";

const t = translator({
  en: {
    bot: "Race a bot",
    botText: "Starts at once, at the pace you choose.",
    practice: "Practise",
    practiceText: "Graded deals on your own, in your own time.",
  },
  nb: {
    bot: "Løp mot en robot",
    botText: "Starter med en gang, i tempoet du velger.",
    practice: "Øv deg",
    practiceText: "Graderte kabaler alene, i ro og mak.",
  },
  da: {
    bot: "Løb mod en robot",
    botText: "Starter med det samme, i det tempo du vælger.",
    practice: "Øv dig",
    practiceText: "Kabaler efter sværhedsgrad, alene og i ro og mag.",
  },
});

const css = ["features/practice/practice.css"];

/** @type {import("../../app/features.js").Feature} */
export const practice = {
  routes: [
    { path: "bot", load: () => import("./bot.js"), css },
    { path: "practice", load: () => import("./page.js"), css },
  ],
  tiles: [
    { order: 30, icon: "bot", title: () => t("bot"), text: () => t("botText"), href: "bot" },
    { order: 60, icon: "cards", title: () => t("practice"), text: () => t("practiceText"), href: "practice" },
  ],
  room: () => import("./room.js"),
};
