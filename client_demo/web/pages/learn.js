// The game in pictures.

import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { drawCard, drawFan } from "../table/card.js";
import { button, panel } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { racerRow } from "../ui/racers.js";

const t = translator("learn");

const WIDTH = 58;

/** @param {string} cards such as "## 9S 8S", where ## lies face down */
const read = (cards) => cards.split(" ").map((card) => (card === "##" ? null : card));
/** @param {string} cards */
const column = (cards) => drawFan(read(cards), { width: WIDTH });
const gap = () => h("span", { class: "lesson-gap", style: { width: `${WIDTH}px` } });
const arrow = () => h("span", { class: "lesson-arrow" }, icon("arrow"));

/**
 * @param {boolean} allowed
 * @param {Node} cards
 */
function judged(allowed, cards) {
  return h(
    "span",
    { class: ["lesson-judged", allowed ? "is-yes" : "is-no"] },
    cards,
    icon(allowed ? "check" : "close"),
  );
}

/** @type {Record<string, () => import("../dom.js").Child>} */
const PICTURES = {
  goal: () =>
    h(
      "span",
      { class: "lesson-run" },
      [..."KQJT98765432A"].map((rank) => drawCard(`${rank}S`, { width: WIDTH, design: "full" })),
    ),
  build: () => [judged(true, column("8S 7S")), judged(true, column("8S 7H")), judged(false, column("8S 6S"))],
  carry: () => [judged(true, column("9H 8H 7H")), judged(false, column("9H 8S 7H"))],
  turn: () => [column("## ## 5S"), arrow(), column("## QH")],
  gaps: () => [column("KS QS"), arrow(), gap()],
  deal: () => [column("## ## ##"), arrow(), column("9S 4H"), column("6H JS")],
};

/** @param {import("../app/router.js").Page} page */
export function show({ root, setTitle }) {
  setTitle(t("title"));
  const lessons = Object.entries(PICTURES).map(([name, picture]) =>
    h(
      "li",
      { class: "lesson" },
      h("div", { class: "lesson-picture felt on-felt", role: "img", "aria-label": t(`${name}Picture`) }, picture()),
      h("h2", null, t(name)),
      h("p", null, t(`${name}Text`)),
    ),
  );
  const racers = [
    { player: "a", name: t("you"), place: 1, runs: 3, headway: 88 },
    { player: "b", name: t("friend"), place: 2, runs: 2, headway: 71 },
  ];
  fill(
    root,
    h(
      "div",
      { class: "page learn" },
      h("div", { class: "stack tight" }, h("h1", null, t("title")), h("p", { class: "soft" }, t("lead"))),
      h("ol", { class: "lessons" }, lessons),
      h(
        "div",
        { class: "columns" },
        panel(
          t("race"),
          h(
            "ol",
            { class: "racers lesson-racers felt on-felt" },
            racers.map((racer) => racerRow(racer, undefined).element),
          ),
          ["raceText", "headwayText"].map((key) => h("p", null, t(key))),
        ),
        h(
          "div",
          { class: "stack" },
          controls(),
          panel(
            t("tips"),
            h(
              "ul",
              { class: "tips" },
              [1, 2, 3].map((n) => h("li", null, t(`tip${n}`))),
            ),
          ),
        ),
      ),
      h("p", { class: "learn-end" }, button(t("play"), { href: "./", kind: "primary", size: "large", icon: "play" })),
    ),
  );
}

function controls() {
  const keys = { keyMove: ["1", "…", "0"], keyDeal: ["D"], keyUndo: ["Ctrl", "Z"], keyHint: ["H"], keyList: ["?"] };
  const cap = (/** @type {string} */ key) => (key === "…" ? key : h("kbd", null, key));
  return panel(
    t("controls"),
    h("p", null, t("controlsText")),
    h(
      "dl",
      { class: "learn-keys" },
      Object.entries(keys).map(([name, caps]) => [h("dt", null, caps.map(cap)), h("dd", null, t(name))]),
    ),
  );
}
