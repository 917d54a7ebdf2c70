// The page e/CODE: an event's one link, for its entrants, its host and whoever is only curious.

import { connection } from "../../app/connection.js";
import { panelsOn } from "../../app/features.js";
import { readCode } from "../../app/rooms.js";
import { prefetch } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { invitePanel } from "../../room/invite.js";
import { waiting } from "../../ui/controls.js";
import { reportButton } from "../../ui/report.js";
import { slot } from "../../ui/slot.js";
import { aboutPanel, linksPanel, seasonLinks } from "./about.js";
import { formOf, isInTournament, readEvent } from "./data.js";
import { attendEvent } from "./follow.js";
import { hero } from "./hero.js";
import { hostPanel } from "./host.js";
import { livePanel } from "./live.js";
import { missing } from "./missing.js";
import { roundPanel } from "./round.js";
import { tablePanels } from "./table.js";

const t = translator("events");

/** @typedef {import("./data.js").Event} Event */

/** @param {import("../../app/router.js").Page} page */
export function show(page) {
  const { root, params, query, signal } = page;
  const code = readCode(params.code ?? "");
  const season = Number(query.get("season")) || undefined;
  /** @type {ReturnType<typeof screen> | undefined} */
  let shown;
  let seasonOn = 0;
  const whole = slot(signal, root);
  fill(root, waiting(t("loading")));

  /** @param {Event} event @param {number} newest the season that is on now */
  function draw(event, newest) {
    whole.show([event.season, newest, connection.me?.player], (life) => {
      shown = screen(page, event, { newest, changed: heard }, life);
      return shown.elements;
    });
    shown?.draw(event);
    prefetch("r/-"); // a round that starts for everyone at once must not wait for its table
  }

  /** @param {Event} event */
  function heard(event) {
    if (!season || season === event.season) draw(event, event.season);
    else if (seasonOn !== event.season) {
      readEvent({ code, season }, "", { signal }).then((past) => draw(past, event.season), refused);
    }
    seasonOn = event.season;
  }

  const refused = (/** @type {any} */ error) => whole.show(error.code, () => missing(page, error));
  attendEvent(code, { event: heard, live: (live) => shown?.live(live), refused }, signal);
}

/**
 * One season, as one player sees it.
 * @param {import("../../app/router.js").Page} page
 * @param {Event} first
 * @param {{newest: number, changed: (event: Event) => void}} whole the season that is on, and who hears of the host's changes
 * @param {AbortSignal} signal
 */
function screen({ setTitle }, first, { newest, changed }, signal) {
  const { code } = first;
  const form = formOf(first);
  let event = first;
  const top = hero(signal);
  const live = livePanel();
  const tables = form === "challenge" ? undefined : tablePanels(first, signal);
  const round = roundPanel(first, { onResults: top.setResults }, signal);
  const [host, about, links, added, offers] = [slot(signal), slot(signal), slot(signal), slot(signal), slot(signal)];
  const invite = invitePanel({
    path: `e/${code}`,
    picture: `api/events/${code}/invite.svg`,
    members: !!first.club,
    title: t("invite"),
    help: first.club ? t("inviteMembers") : undefined,
    message: () => t("inviteText", { title: event.title }),
  });
  const main = h(
    "div",
    { class: "stack event-main" },
    offers.element,
    live.element,
    tables?.elements,
    round.element,
    round.proof,
  );
  // A tournament's host acts against the clock, and on a phone should not have to scroll past the table.
  const [hostFirst, hostLater] = form === "tournament" ? [host.element] : [null, host.element];
  const side = h("div", { class: "stack" }, hostLater, added.element, invite, about.element, links.element);

  /** @param {Event} news */
  function draw(news) {
    event = news;
    const { title, phase, open, me, next_at, admits } = event;
    // The title calls back a player who is waiting in another tab.
    setTitle(isInTournament(event) && me?.can_play ? `▶ ${title}` : title);
    for (const part of [top, live, tables, round]) part?.draw(event);
    const hosting = event.host === connection.me?.player && event.season === newest;
    host.show(
      [hosting, phase, open, event.for_two && admits, !next_at],
      (life) => hosting && hostPanel(() => event, changed, life),
    );
    invite.hidden = !admits;
    // A crowd's arrivals draw nothing anew.
    added.show([hosting, phase, admits, me?.entered, Math.min(event.entrants, 3)], (life) =>
      panelsOn("event", life, event),
    );
    const waits = me?.entered && phase !== "finished";
    offers.show(waits, (life) => waits && panelsOn("waiting", life));
    about.show([event.opens_at], () => aboutPanel(event));
    links.show(hosting, () => [linksPanel(event), !hosting && reportButton({ players: [], event: code })]);
  }

  /** Somebody who begins an `own` round changes nothing else. @param {import("./data.js").Live} news */
  const hearLive = (news) => (event.start === "own" ? round.refresh() : live.hear(news));

  const body = h("div", { class: "page event-page" }, hostFirst, main, side, seasonLinks(first, newest));
  return { elements: [top.element, body], draw, live: hearLive };
}
