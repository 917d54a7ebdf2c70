// The screen admin/queue: reports, flagged wins and unusual leading wins.

import { formatDate } from "../../app/format.js";
import { navigate } from "../../app/router.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel } from "../../ui/controls.js";
import { pager } from "../../ui/pager.js";
import { clubButtons } from "./clubs.js";
import { banButton, renameButton, voidButton } from "./deeds.js";
import { replayButton, resultActions, resultFacts, roundTitle } from "./evidence.js";
import { deedButton, playerLink, screen } from "./parts.js";
import { retitleButton } from "./retitle.js";
import { admin } from "./session.js";

const t = translator("queue");

const PAGE = 10;

/**
 * @typedef {object} Case
 * @property {string} id
 * @property {string} player
 * @property {string} name
 * @property {number} opened_at
 * @property {string | null} round
 * @property {string | null} room
 * @property {boolean} rated
 * @property {string[]} signs
 * @property {{by: string, name: string, at: number, note: string}[]} reports
 * @property {import("./evidence.js").Result | null} result
 * @property {{code: string, title: string, note: string} | null} event
 * @property {Case["event"]} club
 */

/** @param {import("../../app/router.js").Page} page */
export async function show(page) {
  const { total, offset, cases } = await admin("queue", {
    query: { offset: page.query.get("offset") },
    signal: page.signal,
  });
  if (offset && !cases.length) return navigate("admin/queue", { replace: true });
  screen(
    page,
    t("title"),
    h("p", { class: "soft" }, total ? `${t("waiting", { n: total })} ${t("help")}` : t("empty")),
    cases.map(casePanel),
    pager({ offset, total, size: PAGE }, (to) => navigate(`admin/queue?offset=${to}`)),
  );
}

/** @param {Case} found */
function casePanel({ id, player, name, opened_at, round, room, rated, signs, reports, result, event, club }) {
  const words = event ?? club;
  const about = round
    ? h("a", { href: `admin/rounds/${round}` }, roundTitle(round))
    : room
      ? h("a", { href: `admin/rooms/${room}` }, t("race", { code: room }))
      : words
        ? [t(club ? "club" : "event"), " ", player && playerLink(player, name)]
        : t("name");
  const lines = reports.map((report) =>
    h(
      "li",
      null,
      `${t("reportedBy")} `,
      playerLink(report.by, report.name),
      report.note && [": ", h("q", null, h("bdi", null, report.note))],
    ),
  );
  const dismiss = deedButton({
    label: t("dismiss.label"),
    title: t("dismiss.title", { name: words?.title ?? name }),
    text: t(result?.standing === "flagged" ? "dismiss.flagged" : "dismiss.text"),
    done: t("dismiss.done"),
    path: `queue/${id}/dismiss`,
    mild: true,
  });
  return panel(
    "",
    h(
      "div",
      null,
      h(
        "h2",
        null,
        words
          ? h("a", { href: event ? `e/${words.code}` : `admin/find?text=${words.code}` }, h("bdi", null, words.title))
          : playerLink(player, name),
      ),
      h("p", { class: "soft" }, [about].flat(), ` · ${formatDate(opened_at)}`),
    ),
    words?.note && h("p", { dir: "auto" }, words.note),
    result && resultFacts(result, signs.length ? signs : result.signs),
    lines.length > 0 && h("ul", { class: "stack tight" }, lines),
    h(
      "div",
      { class: "row" },
      round && result && resultActions(round, result),
      room && replayButton(room, false),
      room && rated && voidButton(room),
      event && retitleButton(event),
      club && clubButtons({ ...club, name: club.title }),
      !words && renameButton({ player, name }),
      player && banButton({ player, name }),
      dismiss,
    ),
  );
}
