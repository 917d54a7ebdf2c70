// What a visitor is told about a race that cannot be replayed: not yet, or no longer.

import { api } from "../../app/api.js";
import { formatDate } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { showAnew } from "../../app/router.js";
import { site } from "../../app/site.js";
import { fill } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, homeButton, notice } from "../../ui/controls.js";

const t = translator("replay");

/**
 * A handler for a failed call. It draws the reason, or passes on an error that it has no words for.
 * @param {import("../../app/router.js").Page} page
 * @param {string} code
 */
export function unavailable({ root, signal }, code) {
  return async (/** @type {any} */ error) => {
    const home = homeButton();
    if (error.code === "not_public") {
      const read = () => api(`rooms/${code}`, { signal });
      const { public_at } = await read();
      keepFresh({ read, draw: (room) => room.phase === "finished" && room.seed !== null && showAnew() }, signal);
      const text = public_at ? t("opensAt", { when: formatDate(public_at) }) : t("opensAtEnd");
      fill(root, notice(t("notYet"), text, button(t("toRace"), { href: `r/${code}`, kind: "primary" }), home));
    } else if (error.status === 404) {
      fill(root, notice(t("gone"), t("goneText", { n: site.replay_days }), home));
    } else throw error;
    return undefined;
  };
}
