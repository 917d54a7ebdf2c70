// The page overlay/event/CODE, for a stream: the live order in a round, and the table between rounds.

import { formatLeft } from "../../app/format.js";
import { readCode } from "../../app/rooms.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { everyTick } from "../../ui/clock.js";
import { failedOverlay, overlay } from "../../ui/overlay.js";
import { slot } from "../../ui/slot.js";
import { followEvent } from "./follow.js";
import { isOn, liveRows } from "./live.js";
import { pointsTable } from "./points.js";
import { roundName, stateOf } from "./words.js";

const t = translator("events");

const LEADERS = 8;

/** @param {import("../../app/router.js").Page} page */
export function show({ root, params, query, signal, setTitle }) {
  const { element, top = LEADERS, setHead, setRacers } = overlay(query);
  const table = slot(signal, element.appendChild(h("div", { class: "event-overlay-table" })));
  /** @type {import("./data.js").Event | undefined} */
  let event;
  /** @type {import("./data.js").Live | undefined} */
  let live;

  function draw() {
    if (!event) return;
    const racing = event.start === "together" && live && isOn(live, event) ? live : undefined;
    const rows = racing ? [] : event.table.slice(0, top);
    setTitle(event.title);
    setRacers(racing ? liveRows(racing, top) : []);
    table.show([rows, event.ended], () => rows.length > 0 && pointsTable(rows, event));
    if (!element.isConnected) fill(root, element);
  }

  everyTick((now) => {
    if (!event) return;
    const { words, until, coming } = stateOf(event);
    const cut = live && isOn(live, event) && live.safe !== null && t("safe", { n: live.safe });
    const next = coming && t(coming === 1 ? "soon" : event.final === coming ? "upFinal" : "upNext", { n: coming });
    const state = next || (event.open ? roundName(event, event.open) : words);
    setHead(until ? formatLeft(until - now) : "", [state, cut].filter(Boolean).join(" · "));
  }, signal);

  /** @type {import("./follow.js").Listeners} */
  const listeners = {
    event(news) {
      event = news;
      draw();
    },
    live(news) {
      live = news;
      draw();
    },
    refused: (error) => fill(root, failedOverlay(error)),
  };
  followEvent(readCode(params.code ?? ""), listeners, signal);
}
