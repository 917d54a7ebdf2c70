// The racers' boards: all side by side, or in a big room two of them beside a ranking that picks them.

import { formatTimeLeft } from "../../app/format.js";
import { every } from "../../app/timers.js";
import { fill, h, setText } from "../../dom.js";
import { translator } from "../../i18n.js";
import { boardTile } from "../../table/tile.js";
import { everyTick, paced } from "../../ui/clock.js";
import { button } from "../../ui/controls.js";
import { outline } from "../../ui/outline.js";
import { nameOf, racerList, racerRow, rank } from "../../ui/racers.js";

const t = translator("watch");

/** @typedef {import("./race.js").WatchedRace} WatchedRace */

const MOST_SIDE_BY_SIDE = 4;
const SHOWN_IN_A_CROWD = 2;
/** The boards that follow the leaders change no more often, or a close race could not be watched. */
const STEADY_MS = 6000;
const RANKING_MS = 250;

/**
 * @param {WatchedRace} race
 * @param {AbortSignal} signal
 * @param {string} [without] a racer whose board is on the screen already
 */
export function boards(race, signal, without) {
  const others = () => race.racers.filter(({ player }) => player !== without);
  const crowded = others().length > MOST_SIDE_BY_SIDE;
  const tiles = others()
    .slice(0, crowded ? SHOWN_IN_A_CROWD : undefined)
    .map(({ player }) => tile(race, player, signal));
  const grid = h(
    "div",
    { class: "watch-boards", "data-count": tiles.length },
    tiles.map(({ element }) => element),
  );
  return h(
    "div",
    { class: ["watch-floor", crowded && "is-crowded"] },
    grid,
    crowded && picker(race, tiles, signal, without),
  );
}

/**
 * @param {WatchedRace} race
 * @param {string} player
 * @param {AbortSignal} signal
 */
function tile(race, player, signal) {
  const placed = () => rank(race.racers).find((racer) => racer.player === player) ?? race.racers[0];
  const row = racerRow(placed());
  const { element, board } = boardTile("watch-tile", h("ul", { class: "racers" }, row.element));
  const heights = outline();
  element.append(heights.element);
  const note = element.appendChild(h("p", { class: "watch-note" }));
  /** @type {number | undefined} */
  let seq;

  function drawBoard() {
    const picture = race.pictures.get(player);
    const before = seq;
    seq = picture && "seq" in picture ? picture.seq : undefined;
    if (picture && "position" in picture) {
      board.show(picture.position, { action: picture.action, animate: before === picture.seq - 1 });
    } else if (picture) heights.draw(picture);
    element.dataset.shows = !picture ? "nothing" : "position" in picture ? "cards" : "outline";
    element.dataset.seq = String(seq ?? "");
  }

  function drawRacer() {
    row.update(placed());
    element.dataset.player = player;
    heights.element.dataset.colour = String(race.colourOf(player) ?? 0);
    element.ariaLabel = t("boardOf", { name: nameOf(placed()) });
  }

  race.on("picture", (whose) => whose === player && drawBoard(), signal);
  race.on("progress", paced(RANKING_MS, drawRacer, signal), signal);
  race.on("change", drawRacer, signal);
  everyTick((now) => {
    const wait = (race.room.starts_at ?? now) + 1000 * race.room.delay - now;
    const held = race.started && race.sight !== "progress" && wait > 0;
    const own = race.sight === "delayed" && race.pictures.size > 0 ? t("ownBoard") : "";
    setText(note, race.pictures.has(player) ? "" : held ? t("boardIn", { time: formatTimeLeft(wait) }) : own);
  }, signal);
  signal.addEventListener("abort", () => board.destroy());
  drawRacer();
  drawBoard();
  return {
    element,
    player: () => player,
    /** @param {string} next */
    switchTo(next) {
      if (next === player) return;
      [player, seq] = [next, undefined];
      drawRacer();
      drawBoard();
    },
  };
}

/**
 * @param {WatchedRace} race
 * @param {ReturnType<typeof tile>[]} tiles
 * @param {AbortSignal} signal
 * @param {string} [without]
 */
function picker(race, tiles, signal, without) {
  const list = racerList(without);
  /** @type {string | undefined} */
  let picked;
  const unpick = button(t("leaders"), { size: "small", onclick: () => pick(undefined) });
  const hint = h("p", { class: "help" }, t("pickHelp"));

  /** The first board is the chosen racer's or the best one's who still plays; a phone shows no other. */
  function deal() {
    const ranked = rank(race.racers).filter(({ player }) => player !== without);
    const playing = ranked.filter(({ status }) => status === "racing");
    const order = new Set(
      [picked, ...[...playing, ...ranked].map(({ player }) => player)].filter((id) => id !== undefined),
    );
    const wanted = [...order].slice(0, tiles.length);
    const same = tiles.every((it) => wanted.includes(it.player())) && tiles.every((it) => it.element.offsetParent);
    if (picked || !same) for (const [index, it] of tiles.entries()) it.switchTo(wanted[index]);
    draw();
  }

  /** @param {string | undefined} player */
  function pick(player) {
    picked = player;
    deal();
    tiles[0].element.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const focused = document.activeElement;
    list.update(race.racers);
    for (const row of /** @type {NodeListOf<HTMLElement>} */ (list.element.querySelectorAll(":scope > li"))) {
      const { player } = row.dataset;
      if (player === without) continue;
      const onclick = () => pick(picked === player ? undefined : player);
      const choose = row.querySelector("button") ?? row.appendChild(h("button", { class: "watch-pick", onclick }));
      choose.ariaLabel = t("showBoard", { name: race.racers.find((it) => it.player === player)?.name ?? "" });
      choose.ariaPressed = String(picked === player);
      row.classList.toggle(
        "is-shown",
        tiles.some((it) => it.player() === player && it.element.offsetParent),
      );
    }
    [unpick.hidden, hint.hidden] = [!picked, !!picked];
    // Moving a row takes the focus from it.
    if (focused instanceof HTMLElement && list.element.contains(focused)) focused.focus({ preventScroll: true });
  }

  race.on("progress", paced(RANKING_MS, draw, signal), signal);
  race.on("change", draw, signal);
  every(STEADY_MS, deal, signal);
  deal();
  const element = h("div", { class: "watch-ranking" });
  fill(element, h("div", { class: "watch-ranking-head" }, hint, unpick), list.element);
  return element;
}
