// An action as one number, which in hex reads source, target, count.

/** @typedef {import("../../../js/position.js").Action} Action */

const OTHERS = /** @type {const} */ (["deal", "undo", "restart"]);

/** @param {Action} action */
export function numberOf(action) {
  if (action.type === "move") return (action.source << 8) | (action.target << 4) | action.count;
  return (OTHERS.indexOf(action.type) + 1) << 12;
}

/** @param {number} number @returns {Action} */
export function actionOf(number) {
  if (number >> 12) return { type: OTHERS[(number >> 12) - 1] };
  return { type: "move", source: number >> 8, target: (number >> 4) & 15, count: number & 15 };
}
