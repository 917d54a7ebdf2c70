// The top of a club's page: who it is, and what the member can play now.

import { formatNumber, formatSuits } from "../../app/format.js";
import { openRoom } from "../../app/rooms.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, segmented } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";

const t = translator("clubs");
const daily = translator("daily");

/** @param {import("./data.js").Club} club */
export function heading({ name, note, members, streak }) {
  const days =
    streak.current > 0 && h("span", { class: "club-streak" }, icon("flame"), t("streak", { n: streak.current }));
  return [
    h("h1", null, h("bdi", null, name)),
    note && h("p", { class: "club-note", dir: "auto" }, note),
    h(
      "p",
      { class: "row club-facts" },
      h("span", null, icon("friends"), t("memberCount", { n: formatNumber(members.length) })),
      days,
    ),
  ];
}

/** @param {import("./page.js").Facts} facts @param {import("./page.js").Controls} controls */
export function offer({ today, day: { suits } }, { choose }) {
  const { phase } = today.attempts.find((it) => it.date === today.date && it.suits === suits) ?? { phase: "lobby" };
  const open = today.suit_counts.includes(suits) && phase !== "finished";
  const play = () => openRoom({ type: "daily", suits });
  const options = [...new Set([...today.suit_counts, suits])].sort().map((n) => ({ value: n, label: formatSuits(n) }));
  const picker = { key: "suits", label: daily("suits"), hideLabel: true, value: suits, options };
  return [
    options.length > 1 && segmented({ ...picker, onchange: (n) => choose({ suits: n }) }),
    open &&
      button(daily(phase === "lobby" ? "play" : "resume"), {
        kind: "primary",
        icon: "play",
        key: "play",
        onclick: play,
      }),
  ];
}
