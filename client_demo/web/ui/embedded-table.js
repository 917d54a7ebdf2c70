// A table for an iframe. It opens no socket and makes no guest of its reader. Its style sheet is embedded-table.css.

import { errorText } from "../app/errors.js";
import { keepFresh } from "../app/fresh.js";
import { shareUrl, site } from "../app/site.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { button, waiting } from "./controls.js";

const t = translator("leaderboard");

const POLL_MS = 5000;

/** @typedef {import("../dom.js").Child} Child */

/**
 * Fills the page, and reads the table again while it is in sight. `?limit=` and `?play=no` are the embedder's.
 * @template T
 * @param {import("../app/router.js").Page} page
 * @param {object} source
 * @param {(limit: number) => Promise<T>} source.read
 * @param {(answer: T) => {title: string, about: string, table: Child, count: string, path: string}} source.draw
 * @param {Child} [source.controls]
 * @returns {() => Promise<void>} reads it at once
 */
export function embeddedTable({ root, query, signal, setTitle }, { read, draw, controls }) {
  const limit = Math.min(100, Math.max(1, Math.floor(Number(query.get("limit"))) || 10));
  const [heading, about, count] = [h("h1"), h("p", { class: "help" }), h("span", { class: "help" })];
  const rows = h("div", { class: "embedded-table-rows", tabindex: 0, role: "group" }, waiting(t("loading")));
  const play = button(t("play"), { kind: "primary", icon: "play", href: "./" });
  // A game needs the whole window, and storage of its own site.
  Object.assign(play, { target: "_blank", rel: "noopener" });
  play.hidden = ["0", "false", "no", "off"].includes(query.get("play")?.trim().toLowerCase() ?? "");
  const head = h("div", { class: "row spread" }, h("div", null, heading, about), play);
  const foot = h("div", { class: "row spread" }, count, h("span", { class: "help" }, site.name));
  fill(root, h("section", { class: "embedded-table" }, head, controls, rows, foot));

  /** @param {T} answer */
  function show(answer) {
    const shown = draw(answer);
    setTitle(shown.title);
    setText(heading, shown.title);
    setText(about, shown.about);
    setText(count, shown.count);
    fill(rows, shown.table);
    rows.ariaLabel = shown.title;
    play.setAttribute("href", shareUrl(shown.path));
  }

  // A table that is a little old is better than an error on someone else's page.
  const failed = (/** @type {any} */ error) =>
    heading.textContent || fill(rows, h("p", { class: "soft" }, errorText(error)));
  const { refresh } = keepFresh({ read: () => read(limit), draw: show, failed, everyMs: POLL_MS }, signal);
  refresh();
  return refresh;
}
