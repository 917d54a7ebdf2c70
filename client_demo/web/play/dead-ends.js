/**
 * Remembers which hints have led to a dead end. The hidden cards stay where they are, so after an undo the same hints
 * would lead to the same dead end again, for ever.
 */

/**
 * @typedef {import("../../js/position.js").Action} Action
 * @typedef {import("../../js/position.js").Position} Position
 */

/** @param {Position} position @param {Action} action */
const stepKey = ({ columns, stock }, action) =>
  JSON.stringify([
    columns.map(({ down, up }) => [down, up]),
    stock,
    action.type === "move" ? [action.source, action.target, action.count] : action.type,
  ]);

export class DeadEnds {
  /** The player's last action of their own, and the hints that they have followed since. @type {string[]} */
  #trail = [];
  /** @type {Set<string>} */
  #futile = new Set();

  /** @param {Position} position Where it was played. @param {Action} action @param {Action} [hinted] */
  played(position, action, hinted) {
    const step = stepKey(position, action);
    if (!hinted || step !== stepKey(position, hinted)) this.#trail = [];
    this.#trail.push(step);
  }

  /** The hints have no way on from where the player is now. */
  reached() {
    for (const step of this.#trail) this.#futile.add(step);
  }

  /** @param {Position} position @param {Action} action */
  leadsToOne(position, action) {
    return this.#futile.has(stepKey(position, action));
  }
}
