// The page embed/event/CODE: the table for an iframe.

import { formatNumber } from "../../app/format.js";
import { readCode } from "../../app/rooms.js";
import { h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { embeddedTable } from "../../ui/embedded-table.js";
import { readEvent } from "./data.js";
import { pointsTable } from "./points.js";
import { formatWhen, kindOf, roundName, stateOf } from "./words.js";

const t = translator("events");

/** @param {import("../../app/router.js").Page} page */
export function show(page) {
  const code = readCode(page.params.code ?? "");
  embeddedTable(page, { read: (limit) => readEvent({ code }, "", { limit, signal: page.signal }), draw });
}

/** @param {import("./data.js").Event} event */
function draw(event) {
  const { code, title, phase, entrants, table, rounds } = event;
  const state = {
    waiting: formatWhen(event.opens_at),
    running: event.planned > 1 && roundName(event, rounds.length),
    finished: stateOf(event).words,
  }[phase];
  return {
    title,
    about: [kindOf(event), state].filter(Boolean).join(" · "),
    table: entrants ? pointsTable(table, event) : h("p", { class: "soft" }, t("noEntrants")),
    count: t("entrants", { n: formatNumber(entrants) }),
    path: `e/${code}`,
  };
}
