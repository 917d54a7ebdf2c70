// The page `rivals`: everyone whom the player has raced, and those whom they have blocked.

import { connection } from "../../app/connection.js";
import { keepFresh } from "../../app/fresh.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, homeButton, panel } from "../../ui/controls.js";
import { pager } from "../../ui/pager.js";
import { avatar } from "../../ui/racers.js";
import { readRivals, setBlocked } from "./data.js";
import { rivalList, rivalRow } from "./rows.js";

const t = translator("rivals");

const PAGE = 30;

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, signal, setTitle }) {
  const body = h("div", { class: "contents" });
  let offset = 0;
  const read = () =>
    Promise.all([readRivals({ offset, limit: PAGE }, signal), connection.call("me/blocked", { signal })]);

  /** @param {Awaited<ReturnType<typeof read>>} answers */
  function draw([{ total, rivals }, { blocked }]) {
    const pages = pager({ offset, total, size: PAGE }, (to) => {
      offset = to;
      return load();
    });
    const none = [h("p", null, t("none")), h("div", { class: "row" }, homeButton("primary"))];
    fill(
      body,
      panel("", total ? [rivalList(rivals.map((rival) => rivalRow(rival))), pages] : none),
      blocked.length > 0 && panel(t("blocked"), rivalList(blocked.map(blockedRow))),
    );
  }

  /** @param {{player: string, name: string}} other */
  function blockedRow(other) {
    const unblock = button(t("unblock"), { size: "small", onclick: () => setBlocked(other.player, false).then(load) });
    return h(
      "li",
      { class: "rival" },
      avatar(other),
      h("p", { class: "rival-name" }, h("bdi", null, other.name)),
      unblock,
    );
  }

  const { load } = keepFresh({ read, draw }, signal);
  await load();
  setTitle(t("title"));
  root.append(
    h("div", { class: "page narrow" }, h("h1", null, t("title")), h("p", { class: "soft" }, t("about")), body),
  );
}
