import { site } from "../app/site.js";
import { h } from "../dom.js";

/**
 * What a frame shows first: one thing to do, on the felt.
 * @param {string} title
 * @param {string} text
 * @param {...import("../dom.js").Child} controls
 */
export function poster(title, text, ...controls) {
  return h(
    "section",
    { class: "poster banner felt on-felt" },
    h("p", { class: "eyebrow" }, site.name),
    h("h1", null, title),
    h("p", { class: "soft" }, text),
    ...controls,
  );
}
