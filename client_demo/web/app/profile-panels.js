// Lets features add to a player's page.

import { fill, h } from "../dom.js";
import { features } from "./features.js";
import { reloadWhenReachable } from "./reachable.js";
import { loadCss } from "./router.js";

/**
 * What the features put there, in their order. The page does not wait for them.
 * @param {Parameters<import("./features.js").ProfileHook>[0]} page
 * @param {"top" | "panels"} [where]
 */
export function profilePanels(page, where = "panels") {
  return features.map(({ profile, profileCss = [] }) => {
    if (!profile) return null;
    const place = h("div", { class: "contents" });
    Promise.all([profile(), loadCss(...profileCss)]).then(
      ([hooks]) => page.signal.aborted || fill(place, hooks[where]?.(page)),
      () => reloadWhenReachable(page.signal),
    );
    return place;
  });
}
