// On a player's page: their rating over time and, on their own, the games that wait.

import { SUIT_COUNTS } from "../../../js/position.js";
import { formatDate, formatSuits } from "../../app/format.js";
import { serverNow } from "../../app/server-time.js";
import { translator } from "../../i18n.js";
import { headwayChart } from "../../playback/chart.js";
import { panel } from "../../ui/controls.js";
import { recordingsPanel } from "./recordings.js";

const t = translator("match");

/** @typedef {{suits: number, at: number, before: number, after: number}} Step */

const HOUR = 3_600_000;
const STEPS = [1 / 12, 0.25, 1, 3, 6, 12, 24, 48, 168, 336, 720, 2184, 8760].map((hours) => hours * HOUR);

/** @type {import("../../app/features.js").ProfileHook} */
export function panels({ profile, own, signal }) {
  return [own && recordingsPanel(signal), ratingChart(profile.rating_history, signal)];
}

/**
 * @param {Step[]} history each suit count's steps are in time order
 * @param {AbortSignal} signal
 */
function ratingChart(history, signal) {
  if (!history.length) return null;
  const times = history.map(({ at }) => at);
  const [first, end] = [Math.min(...times), Math.max(serverNow(), ...times)];
  // A margin at each end shows where the rating began, and where it stands.
  const margin = Math.max(end - first, HOUR) / 20;
  const [start, length] = [first - margin, end - first + 2 * margin];
  const lines = SUIT_COUNTS.flatMap((suits, colour) => {
    const steps = history.filter((step) => step.suits === suits);
    const [oldest, newest] = [steps[0], steps.at(-1)];
    if (!oldest || !newest) return [];
    /** @type {[number, number][]} */
    const points = steps.map(({ at, after }) => [at - start, after]);
    points.unshift([oldest.at - margin - start, oldest.before]);
    const name = formatSuits(suits);
    const spoken = t("chartLine", { suits: name, from: oldest.before, to: newest.after, n: steps.length });
    return [{ name, colour, points, spoken }];
  });
  /** @type {Intl.DateTimeFormatOptions} */
  const style = length > 48 * HOUR ? { day: "numeric", month: "short" } : { timeStyle: "short" };
  const chart = headwayChart({
    label: lines.map(({ spoken }) => spoken).join(" "),
    signal,
    axis: {
      steps: STEPS.filter((step) => length <= 48 * HOUR || step >= 24 * HOUR),
      width: 80,
      label: (ms) => formatDate(start + ms, style),
    },
  });
  const ratings = history.flatMap(({ before, after }) => [before, after]);
  const [min, max] = [
    100 * Math.ceil(Math.min(...ratings) / 100 - 1),
    100 * Math.floor(Math.max(...ratings) / 100 + 1),
  ];
  chart.draw(lines, length, { min, max });
  chart.element.classList.add("match-chart");
  return panel(t("overTime"), chart.element);
}
