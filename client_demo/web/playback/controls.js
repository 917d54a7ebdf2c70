// Play, pause, speed, step and the scrub bar, with their keys.

import { formatTime } from "../app/format.js";
import { fill, h, setText } from "../dom.js";
import { translator } from "../i18n.js";
import { icon } from "../ui/icons.js";

const t = translator("playback");

const SPEEDS = [1, 2, 4, 8, 16, 64];
const USUAL_SPEED = 4;
const FASTEST_ANIMATED = 8;
const LONGEST_FRAME_MS = 250; // a tab that was hidden goes on from where it was

/**
 * @param {import("./playback.js").Timeline} playback
 * @param {object} options
 * @param {() => import("./playback.js").Track[]} options.shown the tracks that a step goes by
 * @param {(animate: boolean) => void} options.onMove
 * @param {() => void} [options.onPlay]
 * @param {AbortSignal} options.signal
 * @param {(ms: number) => string} [options.label] how a moment is written, if not as a time
 * @param {string} [options.scrubLabel]
 * @param {number} [options.speed]
 */
export function playbackControls(playback, options) {
  const { shown, onMove, onPlay, signal, label = formatTime, scrubLabel = t("scrub") } = options;
  let speed = options.speed ?? (playback.length < 60_000 ? 1 : USUAL_SPEED);
  let frame = 0;
  const toggle = control("play", () => setPlaying(!frame), "btn-primary");
  const time = h("span", { class: "clock replay-time" });
  const range = { type: "range", min: 0, max: playback.length, step: "any", "aria-label": scrubLabel };
  const scrub = h("input", { ...range, class: "replay-scrub", oninput: () => seek(scrub.valueAsNumber) });
  const speeds = h(
    "select",
    { "aria-label": t("speed"), onchange: () => (speed = SPEEDS[speeds.selectedIndex]) },
    SPEEDS.map((each) => h("option", { selected: each === speed }, `${each}×`)),
  );

  /** @param {boolean} animate */
  function moved(animate) {
    const text = `${label(playback.ms)} / ${label(playback.length)}`;
    setText(time, text);
    scrub.valueAsNumber = playback.ms;
    scrub.ariaValueText = text;
    onMove(animate);
  }

  /** @param {number} ms */
  function seek(ms) {
    playback.seek(ms);
    moved(false);
  }

  /** @param {1 | -1} way */
  function step(way) {
    setPlaying(false);
    playback.step(way, shown());
    moved(true);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    cancelAnimationFrame(frame);
    frame = 0;
    name(toggle, playing ? "pause" : "play");
    if (!playing) return;
    if (playback.ms >= playback.length) seek(0);
    onPlay?.();
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      playback.seek(playback.ms + Math.min(now - before, LONGEST_FRAME_MS) * speed);
      before = now;
      moved(speed <= FASTEST_ANIMATED);
      if (playback.ms < playback.length) frame = requestAnimationFrame(tick);
      else setPlaying(false);
    };
    frame = requestAnimationFrame(tick);
  }

  /** @type {Record<string, () => void>} */
  const keys = { " ": () => setPlaying(!frame), ArrowLeft: () => step(-1), ArrowRight: () => step(1) };
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const own = `select, input:not([type=range])${event.key === " " ? ", button, summary" : ""}`;
    const taken = event.target instanceof Element && event.target.matches(own);
    if (taken || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }

  document.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => setPlaying(false));
  const buttons = [control("previous", () => step(-1)), toggle, control("next", () => step(1))];
  const props = { class: "replay-controls", role: "group", "aria-label": t("controls") };
  return { element: h("div", props, buttons, scrub, time, speeds), seek, play: () => setPlaying(true) };
}

/** @param {string} key names both its icon and its text @param {() => void} onclick @param {string} [kind] */
function control(key, onclick, kind) {
  return name(h("button", { type: "button", class: ["btn btn-icon", kind], onclick }), key);
}

/** @param {HTMLElement} element @param {string} key */
function name(element, key) {
  element.ariaLabel = t(key);
  element.title = t(key);
  fill(element, icon(key));
  return element;
}
