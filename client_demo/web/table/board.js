/** The table. It draws positions and reports gestures; it knows neither the rules of a move nor the server. */

import { COLUMNS, height, movable, RUNS } from "../../js/position.js";
import { h, svg } from "../dom.js";
import { translator } from "../i18n.js";
import { calm } from "../ui/motion.js";
import { web } from "./card.js";
import { celebrate } from "./celebrate.js";
import { EASE, translate } from "./drawn-card.js";
import { measure } from "./geometry.js";
import { Gestures } from "./gestures.js";
import { followPointer } from "./pointer.js";
import { StockAndRuns } from "./stock-and-runs.js";
import { Tableau } from "./tableau.js";
import { columnName } from "./words.js";

const t = translator("table");

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 * @typedef {import("./tableau.js").Cards} Cards
 * @typedef {import("./gestures.js").Gesture} Gesture
 * @typedef {object} Marks
 * @property {Cards} [selected] Cards that are picked up.
 * @property {number[]} [targets] Columns that would take them.
 * @property {number[]} [gaps] Empty columns to point at.
 * @property {Action} [hint]
 */

const MARKS = ["is-selected", "is-target", "is-wanted", "is-hinted", "is-last", "is-left"];

export class BoardView {
  #root;
  #cards = h("div", { class: "board-cards", "aria-hidden": true });
  #tableau = new Tableau(this.#cards);
  #lanes;
  #stockAndRuns;
  #gestures;
  #compact;
  /** @type {Position | null} */
  #position = null;
  /** @type {Action | null} */
  #last = null;
  /** @type {Marks} */
  #marks = {};
  /** @type {import("./geometry.js").Geometry | null} */
  #geometry = null;
  #size = "";
  #life = new AbortController();
  #resizes = new ResizeObserver(() => this.#measure());
  #preferences = new MutationObserver(() => this.#measure());

  /**
   * @param {HTMLElement} element The board fills it, so it needs a size of its own.
   * @param {{onGesture?: (gesture: Gesture) => void, compact?: boolean}} [options]
   *   Without `onGesture` the board is only looked at. A `compact` one is a single picture to a screen reader.
   */
  constructor(element, { onGesture, compact = false } = {}) {
    this.#compact = compact;
    this.#lanes = Array.from({ length: COLUMNS }, (_, column) => {
      const props = onGesture ? { type: "button", tabindex: column ? -1 : 0 } : { role: "img" };
      const data = { "data-column": column, "data-key": (column + 1) % COLUMNS };
      return h(onGesture ? "button" : "div", { class: "board-column", ...props, ...data });
    });
    const emblem = svg("svg", { class: "board-web", viewBox: "0 0 200 200" }, svg("path", { d: web(100, 100, 100) }));
    emblem.ariaHidden = "true";
    const classes = ["board", onGesture && "is-playable", compact && "is-compact"];
    const props = { class: classes, role: compact ? "img" : "group", tabindex: onGesture && -1 };
    this.#root = h("div", props, emblem, this.#lanes, this.#cards);
    this.#stockAndRuns = new StockAndRuns(this.#root, !!onGesture);
    element.append(this.#root);

    const { signal } = this.#life;
    if (onGesture) {
      this.#gestures = new Gestures(this.#root, this.#tableau, this.#stockAndRuns, {
        report: onGesture,
        view: () => this.#geometry && this.#position && { geometry: this.#geometry, position: this.#position },
        targets: () => this.#marks.targets ?? [],
        settle: () => this.#draw(this.#position, true),
      });
      followPointer(this.#root, this.#gestures, signal);
    }
    document.addEventListener("languagechange", () => this.#draw(this.#position, false), { signal });
    this.#resizes.observe(this.#root);
    this.#preferences.observe(document.documentElement, { attributeFilter: ["data-hand"] });
  }

  /**
   * @param {Position} position
   * @param {{action?: Action | null, animate?: boolean}} [options]
   *   `action` led to this position, and is marked. The first position is only animated if you ask.
   */
  show(position, { action = null, animate = !!this.#position } = {}) {
    const before = this.#position;
    const { focus } = this.#tableau;
    if (focus && before && height(before.columns[focus.column]) !== height(position.columns[focus.column])) {
      this.#tableau.focus = null;
    }
    this.#position = position;
    this.#last = action;
    if (!this.#geometry) this.#measure(false);
    this.#draw(before, animate);
    this.#gestures?.check();
  }

  /** Replaces the marks. @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#paint();
  }

  /** Shakes cards, or the stock, to say no. @param {Cards | "stock"} what */
  shake(what) {
    if (calm()) return;
    const elements =
      what === "stock" ? [this.#stockAndRuns.stock] : this.#tableau.pieces(what).map((piece) => piece.element);
    const transform = [0, -4, 4, -3, 2, 0].map((x) => `translateX(${x}px)`);
    for (const element of elements) element.animate({ transform }, 260);
  }

  /** Moves the keyboard's focus to the next column on one side. @param {1 | -1} way */
  focusNext(way) {
    const from = this.focusedColumn();
    const next = from < 0 ? (this.#marks.selected?.column ?? 0) : (from + way + COLUMNS) % COLUMNS;
    this.#lanes.forEach((lane, column) => {
      lane.tabIndex = column === next ? 0 : -1;
    });
    this.#lanes[next].focus({ preventScroll: true });
  }

  /** The column that has the keyboard's focus, or -1. */
  focusedColumn() {
    return this.#lanes.findIndex((lane) => lane.matches(":focus"));
  }

  /** Puts back any cards that are being dragged. */
  letGo() {
    this.#gestures?.cancel();
  }

  destroy() {
    this.#life.abort();
    this.#resizes.disconnect();
    this.#preferences.disconnect();
    this.#root.remove();
  }

  #measure(redraw = true) {
    const { clientWidth: across, clientHeight: down } = this.#root;
    const leftHanded = document.documentElement.dataset.hand === "left";
    const size = `${across} ${down} ${leftHanded}`;
    if (!across || !down || size === this.#size) return;
    this.#size = size;
    const numbered = !!this.#gestures && down > 420 && matchMedia("(hover: hover)").matches;
    const geometry = measure(across, down, { leftHanded, numbered });
    this.#geometry = geometry;
    this.#root.style.setProperty("--card-width", `${geometry.width}px`);
    this.#root.classList.toggle("is-numbered", numbered);
    this.#root.dataset.design = geometry.design;
    this.#lanes.forEach((lane, column) => {
      lane.style.translate = translate({ x: geometry.xs[column], y: geometry.top });
      lane.style.height = `${geometry.bottom - geometry.top}px`;
    });
    this.letGo();
    if (redraw) this.#draw(this.#position, false);
  }

  /** @param {Position | null} before @param {boolean} wanted Whether to animate. */
  #draw(before, wanted) {
    const [position, geometry] = [this.#position, this.#geometry];
    if (!position) return;
    this.#label(position);
    if (!geometry) return;
    const animate = wanted && !calm() && !document.hidden;
    const wait = this.#tableau.draw(position, geometry, { before, action: this.#last, animate });
    this.#stockAndRuns.draw(position, geometry, wait);
    // A move that completed a run has no cards left to mark.
    if (before && position.runs > before.runs) this.#last = null;
    this.#paint();
    if (animate && !this.#compact && position.runs === RUNS && before && before.runs < RUNS) {
      celebrate(this.#cards, geometry, position.collected, wait);
    }
  }

  /** @param {Position} position */
  #label({ columns, runs, stock }) {
    const cards = columns.reduce((sum, column) => sum + height(column), 0);
    this.#root.setAttribute("aria-label", this.#compact ? t("summary", { cards, runs, stock }) : t("table"));
    this.#lanes.forEach((lane, at) => {
      const label = columnName(columns[at], at);
      if (lane.getAttribute("aria-label") !== label) lane.setAttribute("aria-label", label);
    });
  }

  #paint() {
    const { selected, targets = [], gaps = [], hint } = this.#marks;
    for (const element of this.#root.querySelectorAll(MARKS.map((name) => `.${name}`).join())) {
      element.classList.remove(...MARKS);
    }
    for (const ghost of this.#cards.querySelectorAll(".is-ghost")) ghost.remove();
    /** @param {number} column @param {number} count @param {string} name */
    const tag = (column, count, name) => {
      const pieces = this.#tableau.pieces({ column, count });
      for (const { element } of pieces.length ? pieces : [{ element: this.#lanes[column] }])
        element.classList.add(name);
    };

    const last = this.#last;
    const landed =
      last?.type === "move" && this.#position && movable(this.#position.columns[last.target]) >= last.count;
    if (landed && !selected && !hint) {
      tag(last.target, last.count, "is-last");
      this.#lanes[last.source].classList.add("is-left");
    }
    if (selected) tag(selected.column, selected.count, "is-selected");
    for (const column of targets) tag(column, 1, "is-target");
    for (const column of gaps) this.#lanes[column].classList.add("is-wanted");
    if (hint?.type === "deal") this.#stockAndRuns.stock.classList.add("is-hinted");
    if (hint?.type === "move") {
      tag(hint.source, hint.count, "is-hinted");
      tag(hint.target, 1, "is-target");
      if (!calm()) this.#rehearse(hint);
    }
    this.#lanes.forEach((lane, column) => {
      const end = this.#tableau.columns[column].at(-1)?.at.y ?? 0;
      lane.style.setProperty("--end", `${Math.max(end - (this.#geometry?.top ?? 0), 0)}px`);
      if (this.#gestures) lane.setAttribute("aria-pressed", String(selected?.column === column));
    });
  }

  /** Shows a move being made by see-through copies of its cards. @param {import("../../js/position.js").Move} move */
  #rehearse({ source, target, count }) {
    const geometry = this.#geometry;
    if (!geometry) return;
    const pieces = this.#tableau.pieces({ column: source, count });
    const under = this.#tableau.columns[target].at(-1);
    const top = under ? under.at.y + geometry.index : geometry.top;
    for (const { element, at } of pieces) {
      const ghost = /** @type {HTMLElement} */ (element.cloneNode(true));
      ghost.className = "playing-card is-ghost";
      ghost.removeAttribute("data-column");
      ghost.style.zIndex = "600";
      const to = translate({ x: geometry.xs[target], y: top + at.y - pieces[0].at.y });
      const frames = [
        { translate: translate(at), opacity: 0.9, easing: EASE },
        { translate: to, opacity: 0.9, offset: 0.65 },
        { translate: to, opacity: 0 },
      ];
      this.#cards.append(ghost);
      ghost.animate(frames, { duration: 900, delay: 80 }).onfinish = () => ghost.remove();
    }
  }
}
