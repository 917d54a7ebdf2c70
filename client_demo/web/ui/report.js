import { connection } from "../app/connection.js";
import { features } from "../app/features.js";
import { h } from "../dom.js";
import { translator } from "../i18n.js";
import { button } from "./controls.js";

const t = translator("moderation");

/**
 * Those whose names are shown, and where their results are from, if they have any.
 * @typedef {{players: {player: string, name: string, kind?: string}[], round?: string, room?: string,
 *   event?: string, club?: string}} Subject
 */

/** @param {Subject} subject */
export function reportTitle({ event, club, round, room }) {
  return t(club ? "reportClub" : event ? "reportEvent" : round || room ? "report" : "reportName");
}

/**
 * Nothing if there is nobody else to report, or no feature takes reports.
 * @param {Subject} subject
 */
export function reportButton(subject) {
  const report = features.find((feature) => feature.report)?.report;
  const others = () =>
    subject.players.filter(({ player, kind = "" }) => player !== connection.me?.player && !/bot|ghost/.test(kind));
  if (!report || !(subject.event || subject.club || others().length)) return null;
  const onclick = () => report({ ...subject, players: others() });
  return h(
    "div",
    { class: "row end" },
    button(reportTitle(subject), { icon: "flag", kind: "quiet", size: "small", key: "report", onclick }),
  );
}
