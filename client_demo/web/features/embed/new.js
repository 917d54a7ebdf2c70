// The pages new/race, new/bot and new/challenge, which start one at once.

import { Refusal } from "../../app/errors.js";
import { features } from "../../app/features.js";
import { chosenSuits } from "../../app/preferences.js";
import { raceFriend } from "../../app/rooms.js";
import { setAddress } from "../../app/router.js";
import { fill } from "../../dom.js";
import { translator } from "../../i18n.js";
import { waiting } from "../../ui/controls.js";

const t = translator("embed");

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, params, query, signal, onLanguage }) {
  const all = [{ race: raceFriend }, ...features.map(({ starts }) => starts ?? {})].flatMap(Object.entries);
  const begin = new Map(all).get(params.what?.toLowerCase() ?? "");
  if (!begin) throw new Refusal("not_found");
  onLanguage(() => {});
  fill(root, waiting(t("starting")));
  setAddress("./"); // or Back would start another
  await begin({ suits: chosenSuits(query), signal });
}
