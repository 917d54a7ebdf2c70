// The page /notices: the whole list, and below it what the features let the player choose about being told.

import { connection } from "../../app/connection.js";
import { errorText, reportUnlessRefusal } from "../../app/errors.js";
import { panelsOn } from "../../app/features.js";
import { formatDate } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { panel, waiting } from "../../ui/controls.js";
import { errandList } from "../../ui/errands.js";
import { changes, errandOf, load, markRead } from "./list.js";

const t = translator("notices");

/** @param {import("../../app/router.js").Page} page */
export function show({ root, signal, setTitle }) {
  const body = h("div", null, waiting(t("loading")));
  /** @type {Set<string>} those that were unread during this visit keep their mark */
  const fresh = new Set();

  async function read() {
    const notices = await load();
    for (const { id, read } of notices) if (!read) fresh.add(id);
    if (!document.hidden && !signal.aborted) markRead(notices).catch(reportUnlessRefusal);
    return notices.map((notice) => ({
      ...errandOf(notice),
      note: formatDate(notice.at),
      mark: fresh.has(notice.id) ? t("new") : undefined,
    }));
  }

  /** @param {import("../../ui/errands.js").Errand[]} errands @param {AbortSignal} life */
  const draw = (errands, life) =>
    fill(body, errands.length ? errandList(errands, life) : h("p", { class: "soft" }, t("none")));
  const failed = (/** @type {any} */ error) =>
    body.querySelector(".waiting") && fill(body, h("p", { role: "alert" }, errorText(error)));
  const { refresh } = keepFresh({ read, draw, failed }, signal);
  setTitle(t("title"));
  fill(
    root,
    h("div", { class: "page narrow" }, panel("", h("h1", null, t("title")), body), panelsOn("notices", signal)),
  );
  changes.addEventListener("change", refresh, { signal });
  connection.whenOnline(refresh, signal);
}
