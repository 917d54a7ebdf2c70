// Somebody's board under a caption, as a spectator, a caster, a replay and a review show it.

import { h } from "../dom.js";
import { BoardView } from "./board.js";

/**
 * The cards get the height `--table-height`, or else what the tile leaves them.
 * @param {string} kind a class for the page's own styles
 * @param {...import("../dom.js").Child} heading
 */
export function boardTile(kind, ...heading) {
  const [caption, table] = [h("figcaption", null, ...heading), h("div", { class: "board-tile-table" })];
  const element = h("figure", { class: ["board-tile", kind] }, caption, table);
  return { element, caption, board: new BoardView(table, { compact: true }) };
}
