/** The win: the collected runs fly out of their slots, wheel in two rings, and scatter. */

import { RANKS } from "../../js/position.js";
import { h } from "../dom.js";
import { face } from "./card.js";
import { translate } from "./drawn-card.js";

const DURATION_MS = 2400;
const STEPS = 16;

/**
 * @param {HTMLElement} element
 * @param {import("./geometry.js").Geometry} geometry
 * @param {string} collected
 * @param {number} wait Milliseconds until the last run is in its slot.
 */
export function celebrate(element, geometry, collected, wait) {
  const { clientWidth: across, clientHeight: down } = element;
  const reach = Math.min(across, down) / 2 - geometry.height * 0.6;
  const rings = [
    { cards: 26, radius: reach, way: 1 },
    { cards: 13, radius: reach * 0.48, way: -1 },
  ];
  for (const { cards, radius, way } of rings) {
    for (let at = 0; at < cards; at++) {
      const slot = at % geometry.slots.length;
      const card = RANKS.charAt(12 - (at % 13)) + (collected.charAt(slot) || "S");
      /** @param {number} step @param {number} distance */
      const orbit = (step, distance) => {
        const turn = at / cards + (way * 0.3 * step) / STEPS;
        const x = (across - geometry.width) / 2 + distance * Math.sin(2 * Math.PI * turn);
        const y = (down - geometry.height) / 2 - distance * Math.cos(2 * Math.PI * turn);
        return { translate: translate({ x, y }), rotate: `${turn}turn` };
      };
      const frames = [
        {
          translate: translate(geometry.slots[slot]),
          rotate: "0turn",
          scale: geometry.slotScale,
          opacity: 1,
          easing: "ease-out",
        },
        ...Array.from({ length: STEPS + 1 }, (_, step) => ({
          ...orbit(step, radius),
          opacity: 1,
          scale: 1,
          offset: 0.2 + (0.62 * step) / STEPS,
        })),
        { ...orbit(STEPS + 4, radius * 2), opacity: 0 },
      ];
      const flyer = h("div", { class: "playing-card is-cheering" }, face(card, geometry.design));
      element.append(flyer);
      const flight = flyer.animate(frames, { delay: wait, duration: DURATION_MS });
      flight.onfinish = flight.oncancel = () => flyer.remove();
    }
  }
}
