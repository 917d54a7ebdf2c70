// The page `ratings`: a leaderboard for each suit count.

import { api } from "../../app/api.js";
import { connection } from "../../app/connection.js";
import { formatNumber } from "../../app/format.js";
import { keepFresh } from "../../app/fresh.js";
import { chosenSuits } from "../../app/preferences.js";
import { setAddress } from "../../app/router.js";
import { fill, h } from "../../dom.js";
import { translator } from "../../i18n.js";
import { button, panel, segmented, suitsPicker } from "../../ui/controls.js";
import { pager } from "../../ui/pager.js";
import { racerName } from "../../ui/racers.js";
import { ratingText } from "../../ui/ratings.js";
import { dataTable, placeMark } from "../../ui/standings.js";
import { toastError } from "../../ui/toast.js";

const t = translator("match");

/** @typedef {{place: number, player: string, name: string, rating: number, provisional: boolean, matches: number, wins: number}} Entry */
/** @typedef {{suits: number, established: boolean, total: number, offset: number, entries: Entry[]}} Board */
/** @typedef {{suits: number, established: boolean, offset?: number, around?: string | null}} Where */

const PAGE = 25;

/** @param {import("../../app/router.js").Page} page */
export async function show({ root, query, signal, setTitle }) {
  setTitle(t("ratings"));
  const body = h("div", { class: "contents" });
  const offset = Math.min(1e9, Math.max(0, Math.floor(Number(query.get("offset")) || 0)));
  const around = query.get("around");
  /** @type {Where} */
  let where = { suits: chosenSuits(query), established: !around && !query.has("all"), offset, around };

  let opening = true;

  /** @returns {Promise<{board: Board, me: string | undefined, mine: number | undefined}>} */
  async function read() {
    const asked = where;
    const me = (connection.me ?? (await connection.greeted().catch(() => undefined)))?.player;
    const [found, profile] = await Promise.all([
      api("ratings", { query: { ...asked, limit: PAGE }, signal }),
      me && api(`players/${me}`, { signal }).catch(() => undefined),
    ]);
    // A small site has nobody established, and its page should not open on an empty list.
    if (opening && asked.established && !found.total) {
      where = { ...asked, established: false };
      return read();
    }
    const mine = profile?.records.find((/** @type {any} */ it) => it.suits === asked.suits)?.rated?.place;
    return { board: /** @type {Board} */ ({ ...found, established: asked.established }), me, mine };
  }

  /** @param {Awaited<ReturnType<typeof read>>} answer */
  function draw({ board, me, mine }) {
    const { suits, established, offset, total } = board;
    const turn = (/** @type {Partial<Where>} */ to) => {
      where = { suits, established, ...to };
      opening = to.suits !== undefined;
      return load().catch(toastError);
    };
    if (offset > 0 && offset >= total) return turn({});
    setAddress(`ratings?suits=${suits}${established ? "" : "&all=1"}${offset ? `&offset=${offset}` : ""}`);
    const toMine = () => turn({ around: me, established: false });
    const pages = pager({ offset, total, size: PAGE, mine }, (to) => turn({ offset: to }), toMine);
    return fill(body, controls(board, turn), panel("", listing(board, me), pages));
  }

  const { load } = keepFresh({ read, draw }, signal);
  await load();
  const lead = h("p", { class: "soft" }, t("ratingsText"));
  root.append(
    h("div", { class: "page narrow" }, h("div", { class: "stack tight" }, h("h1", null, t("ratings")), lead), body),
  );
}

/**
 * @param {Board} board
 * @param {(chosen: Partial<Where>) => unknown} choose
 */
function controls({ suits, established }, choose) {
  return h(
    "div",
    { class: "row spread" },
    suitsPicker({ label: t("suits"), hideLabel: true, value: suits, onchange: (chosen) => choose({ suits: chosen }) }),
    segmented({
      label: t("show"),
      key: "show",
      hideLabel: true,
      value: established ? "established" : "everyone",
      options: ["established", "everyone"].map((value) => ({ value, label: t(value) })),
      onchange: (chosen) => choose({ established: chosen === "established" }),
    }),
    button(t("play"), { kind: "primary", icon: "bolt", href: `match?suits=${suits}` }),
  );
}

/**
 * @param {Board} board
 * @param {string | undefined} me
 */
function listing({ entries, total, established }, me) {
  const rule = established && h("p", { class: "help" }, t("establishedHelp"));
  if (!total) return [rule, h("p", { class: "soft" }, t(established ? "noneEstablished" : "empty"))];
  /** @type {import("../../ui/standings.js").Column<Entry>[]} */
  const columns = [
    { label: t("place"), cell: (row) => placeMark(row.place) },
    { label: t("player"), main: true, cell: (row) => h("a", { href: `player/${row.player}` }, racerName(row, me)) },
    { label: t("matches"), number: true, wide: true, cell: (row) => formatNumber(row.matches) },
    { label: t("wins"), number: true, wide: true, cell: (row) => formatNumber(row.wins) },
    { label: t("rating"), number: true, cell: ratingText },
  ];
  return [
    dataTable(t("ratings"), columns, entries, (row) => row.player === me),
    entries.some((row) => row.provisional) && h("p", { class: "help" }, t("provisionalHelp")),
    rule,
  ];
}
