// The first three places. It is a list in their order, and only the style sheet puts the winner in the middle.

import { formatPlace } from "../../app/format.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { icon } from "../../ui/icons.js";
import { avatar, racerName } from "../../ui/racers.js";
import { formatPoints } from "./words.js";

const t = translator("events");

const MOST_ON_A_STEP = 3;

/** @param {import("./data.js").Event} event */
export function podium({ table, planned, cut }) {
  const steps = [1, 2, 3].map((place) => {
    const rows = table.filter((row) => row.place === place && row.played > 0);
    if (!rows.length) return null;
    const shown = rows.slice(0, MOST_ON_A_STEP);
    return h(
      "li",
      { "data-place": place },
      h(
        "p",
        { class: "podium-step" },
        h("strong", null, formatPlace(place)),
        planned > 1 && !cut && h("span", null, formatPoints(rows[0].points)),
      ),
      h(
        "div",
        { class: "podium-people" },
        place === 1 && icon("trophy"),
        rows.length === 1 && avatar(rows[0]),
        shown.map((row) => racerName(row)),
        rows.length > shown.length && h("span", { class: "help" }, t("andMore", { n: rows.length - shown.length })),
      ),
    );
  });
  if (!steps.some(Boolean)) return h("p", { class: "soft" }, t("nobodyPlayed"));
  return h("ol", { class: "podium", "aria-label": t("podium") }, steps);
}

/**
 * Says why a knockout's table does not go by its points, from when the final is next.
 * @param {import("./data.js").Event} event
 * @param {{place: number | null, player: string, name: string}[]} [order] of the newest round
 */
export function finalNote({ final, phase, rounds, open, table }, [first, second] = []) {
  if (final === null) return "";
  if (phase !== "finished") return final === (open ?? rounds.length + 1) ? t("finalRule") : "";
  const wonAlone = second?.place === 2 && first.player === table[0]?.player && table[1]?.place === 2;
  return wonAlone ? `${t("wonFinal", { name: `\u2068${first.name}\u2069` })} ${t("finalRule")}` : "";
}
