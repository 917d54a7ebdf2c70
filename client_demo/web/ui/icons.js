// Line icons on a 24-unit grid. They are decoration: whatever holds one also holds its name.

import { site } from "../app/site.js";
import { h, svg } from "../dom.js";

/** @type {(x: number, y: number, r: number) => string} */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} */
const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  back: "M19 12H5M11 6l-6 6 6 6",
  bolt: "M13.5 3 5 13.5h6L10.5 21 19 10.5h-6z",
  book: "M12 7C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 2 2-2 5-2.5 8.5-2V5C17 4.5 14 5 12 7v13",
  bot: `M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V5.5${ring(12, 4.2, 1.2)}M9 13v2M15 13v2`,
  calendar:
    "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM4 10h16M8.5 3v4M15.5 3v4M8.5 14.5h2",
  cards:
    "M11 4h7a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM6 7l-1.5.4a1.8 1.8 0 0 0-1.2 2.2L6 19.5",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${ring(12, 12, 8.5)}M12 7.5V12l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5.5 15A2 2 0 0 1 4 13V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1.5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  exit: "M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M10 12h10M16 8l4 4-4 4",
  eye: `M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12z${ring(12, 12, 2.8)}`,
  flag: "M6 21V4M6 5h13l-3 4.5 3 4.5H6",
  flame: "M12 3c1 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2.2-4.5.3 1.3 1 2 1.8 2.3C9.5 9 10 5.5 12 3z",
  friends: `${ring(9, 8.5, 3.2)}M3 19.5c.5-3.5 3-5 6-5s5.5 1.5 6 5M15.5 5.5a3.2 3.2 0 0 1 0 6M18 15c1.7.8 2.7 2.2 3 4.5`,
  ghost: "M5 20v-9a7 7 0 0 1 14 0v9l-3.5-2.2L12 20l-3.5-2.2zM9.5 10.5V12M14.5 10.5V12",
  info: `${ring(12, 12, 8.5)}M12 11v5M12 8v.1`,
  link: "M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  lock: "M7 11h10a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2zM8 11V8a4 4 0 0 1 8 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  next: "M6 6l9 6-9 6zM18 6v12",
  pause: "M8.5 5v14M15.5 5v14",
  pencil: "M4 20l1-4.5L16 4.5a2.5 2.5 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  person: `${ring(12, 8, 3.6)}M5 20c.6-4 3.5-5.5 7-5.5s6.4 1.5 7 5.5`,
  play: "M7 4.5v15L19.5 12z",
  previous: "M18 6l-9 6 9 6zM6 6v12",
  repeat: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7L19.5 9M19.5 4v5h-5",
  scissors: `${ring(6.5, 7, 2.5)}${ring(6.5, 17, 2.5)}M8.6 8.4 20 17M8.6 15.6 20 7`,
  share: "M12 15V4M8 7.5l4-4 4 4M7 11H5v9h14v-9h-2",
  sliders: `M4 7.5h8.5M17.5 7.5H20${ring(15, 7.5, 2.5)}M4 16.5h2.5M11.5 16.5H20${ring(9, 16.5, 2.5)}`,
  stop: "M8.5 3.5h7l5 5v7l-5 5h-7l-5-5v-7zM8.5 12h7",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  trophy: "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3.5 1.5 5 3.7 5.2M16.5 6H20c0 3.5-1.5 5-3.7 5.2M12 14.5V20M8.5 20h7",
  tv: "M5 7h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2zM8.5 3 12 7l3.5-4",
  unplugged: "M4 4l16 16M3 9.5a14 14 0 0 1 3-2M11 6a14 14 0 0 1 10 3.5M6.5 13.2a9 9 0 0 1 4-2M12 18.5v.1",
};

/** @param {string} name a key of PATHS, or a path of your own on the same grid */
export function icon(name) {
  const path = svg("path", { d: PATHS[name] ?? name });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/** The operator's logo, or else a spider whose body is a spade. */
export function logo() {
  if (site.logo) return h("img", { class: "logo", src: new URL("../icon.svg", import.meta.url).href, alt: "" });
  const legs =
    "M13 12 9 9V4.5M19 12l4-3V4.5M12 15l-6-2-2-3M20 15l6-2 2-3M12 17l-6 1.5L4 23M20 17l6 1.5 2 4.5M13 19l-4 4v4.5M19 19l4 4v4.5";
  const body =
    "M16 7.5c2 3.5 6 5.5 6 9.3 0 3-3.3 4.2-5.2 2.2.1 1.8.8 3.2 1.9 4.3h-5.4c1.1-1.1 1.8-2.5 1.9-4.3-1.9 2-5.2.8-5.2-2.2 0-3.8 4-5.8 6-9.3z";
  return svg(
    "svg",
    { class: "logo", viewBox: "2 2 28 28", "aria-hidden": true },
    svg("path", { class: "logo-legs", d: legs }),
    svg("path", { d: body }),
  );
}
