// The front page: one click opens a lobby or starts a game, and the features add their own ways in.

import { playingAs } from "../app/dialogs.js";
import { contributed, features, panelsOn } from "../app/features.js";
import { preference, setPreference } from "../app/preferences.js";
import { raceFriend, readCode } from "../app/rooms.js";
import { navigate, prefetch } from "../app/router.js";
import { fill, h, svg } from "../dom.js";
import { translator } from "../i18n.js";
import { drawCard, web } from "../table/card.js";
import { busyWhile, button, suitsPicker } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { today } from "./today.js";

const t = translator("home");

/** @param {import("../app/router.js").Page} page */
export function show({ root, signal }) {
  const tiles = contributed("tiles").map((it) => h("li", null, tile(it)));
  fill(
    root,
    h(
      "section",
      { class: "hero felt on-felt" },
      h("div", { class: "hero-inner" }, today(signal), pitch(signal), picture()),
    ),
    h(
      "div",
      { class: "page home" },
      panelsOn("home", signal),
      h("h2", { class: "sr-only" }, t("ways")),
      h("ul", { class: "tiles" }, tiles),
      codeEntry(signal),
    ),
  );
  prefetch("r/-");
}

/** @param {AbortSignal} signal */
function pitch(signal) {
  const invite = () => raceFriend({ suits: preference("suits"), signal });
  const start = features.find(({ playNow }) => playNow)?.playNow;
  const playNow = () => start?.({ suits: preference("suits"), signal });
  const onchange = (/** @type {number} */ suits) => setPreference("suits", suits);
  return h(
    "div",
    { class: "hero-pitch" },
    h("p", { class: "eyebrow" }, t("eyebrow")),
    h("h1", null, t("title"), " ", h("em", null, t("question"))),
    h("p", { class: "hero-lead" }, t("lead")),
    h(
      "div",
      { class: "hero-start" },
      button(t("friend"), { kind: "primary", size: "large", icon: "friends", onclick: invite }),
      start && button(t("now"), { size: "large", icon: "play", onclick: playNow }),
    ),
    h(
      "div",
      { class: "hero-start" },
      suitsPicker({ label: t("suits"), hideLabel: true, value: preference("suits"), onchange }),
      playingAs(signal),
    ),
  );
}

function picture() {
  const cards = [null, "KS", "QS", "JS", "TS", "9S"].map((card, index, all) =>
    h("span", { class: "hero-card", style: { "--turn": index - (all.length - 1) / 2 } }, drawCard(card)),
  );
  const threads = svg("svg", { class: "hero-web", viewBox: "0 0 200 200" }, svg("path", { d: web(100, 100, 100) }));
  return h("div", { class: "hero-picture", "aria-hidden": true }, threads, cards);
}

/** @param {import("../app/features.js").Tile} tile */
function tile({ icon: name, title, text, href, run }) {
  const content = [
    h("span", { class: "tile-icon" }, icon(name)),
    h("span", { class: "tile-text" }, h("strong", null, title()), " ", h("span", null, text())),
  ];
  if (!run) return h("a", { class: "tile", href }, content);
  const onclick = busyWhile(() => run({ suits: preference("suits") }));
  return h("button", { type: "button", class: "tile", onclick }, content);
}

/** @param {AbortSignal} signal */
function codeEntry(signal) {
  const typing = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "go" };
  const input = h("input", {
    ...typing,
    id: "room-code",
    placeholder: "ABCD-2345",
    "aria-describedby": "code-problem",
  });
  const problem = h("p", { class: "problem", id: "code-problem", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const code = readCode(input.value);
    if (/^[A-Z0-9]{8}$/.test(code)) navigate(`r/${code}`);
    else fill(problem, t("badCode"));
  };
  input.addEventListener("input", () => fill(problem), { signal });
  return h(
    "form",
    { class: "code-entry", onsubmit },
    h("label", { for: input.id }, t("code")),
    h("div", { class: "code-box" }, input, button(t("join"), { submit: true })),
    problem,
  );
}
