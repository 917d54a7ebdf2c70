import { recall } from "../../app/storage.js";

/** Each pace's usual minutes to a win with one suit, slowest first. They grow in step with the suit count. */
export const PACES = { beginner: 12, casual: 8, skilled: 5, expert: 3 };

/** Of the honest player, weakest first. */
export const STRENGTHS = [1, 2, 3, 4, 5];

/** The bot that this player last chose, or else one that a newcomer can beat. */
export const lastBot = () => ({
  pace: Object.keys(PACES).find((each) => each === recall("pace")) ?? "beginner",
  strength: STRENGTHS.find((each) => each === recall("strength")) ?? STRENGTHS[0],
});
