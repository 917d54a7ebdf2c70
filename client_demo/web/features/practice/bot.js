// The page bot: one click on a pace starts the race.

import { formatDuration } from "../../app/format.js";
import { preference, setPreference } from "../../app/preferences.js";
import { openRoom } from "../../app/rooms.js";
import { prefetch } from "../../app/router.js";
import { remember } from "../../app/storage.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { busyWhile, segmented, suitsPicker, toggle } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { botName, paceName } from "../../ui/racers.js";
import { lastBot, PACES, STRENGTHS } from "./paces.js";

const t = translator("practice");

/** @param {import("../../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  const body = h("div", { class: "page narrow" });
  let { strength } = lastBot();
  let knowing = false;

  /** @template T @param {(value: T) => void} change */
  const redrawing = (change) => (/** @type {T} */ value) => {
    change(value);
    draw();
  };
  const setSuits = redrawing((/** @type {number} */ suits) => setPreference("suits", suits));
  const setKnowing = redrawing((/** @type {boolean} */ value) => (knowing = value));
  const setStrength = redrawing((/** @type {number} */ value) => {
    strength = value;
    remember("strength", value);
  });

  function draw() {
    const suits = preference("suits");
    const paces = Object.entries(PACES).map(([pace, minutes], index) => {
      const message = { type: "race_bot", suits, pace, strength: knowing ? undefined : strength };
      const onclick = busyWhile(() => {
        remember("pace", pace);
        return openRoom(message, { signal });
      });
      const bolts = Array.from({ length: index + 1 }, () => icon("bolt"));
      const time = t(knowing ? "winsIn" : "winTakes", { time: formatDuration(60 * minutes * suits) });
      const content = [h("strong", null, paceName(pace)), " ", h("span", { class: "soft" }, time)];
      const props = { type: "button", class: "pace", onclick };
      return h("li", null, h("button", props, h("span", { class: "pace-bolts" }, bolts), content));
    });
    const options = STRENGTHS.map((value) => ({ value, label: String(value) }));
    const help = t("meet", { name: botName(strength), about: t(`strength${strength}`) });
    fill(
      body,
      h("h1", null, t("botTitle")),
      h("p", { class: "soft" }, t(knowing ? "botLead" : "honestLead", { name: botName(knowing ? 0 : strength) })),
      suitsPicker({ label: t("suits"), value: suits, onchange: setSuits }),
      !knowing &&
        segmented({ label: t("strength"), key: "strength", value: strength, options, help, onchange: setStrength }),
      h("ul", { class: "paces" }, paces),
      toggle({ label: t("knowing"), key: "knowing", value: knowing, onchange: setKnowing }),
    );
  }
  draw();
  setTitle(t("botTitle"));
  fill(root, body);
  prefetch("r/-");
}
