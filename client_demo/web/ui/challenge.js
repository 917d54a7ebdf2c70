import { connection } from "../app/connection.js";
import { features } from "../app/features.js";
import { translator } from "../i18n.js";
import { button } from "./controls.js";

const t = translator("rivals");

/**
 * Goes beside the name of a rival or a fellow member. Nothing for the player's own name.
 * @param {{player: string, name: string}} other
 * @param {{size?: "small" | "large", kind?: "primary"}} [look]
 */
export function challengeButton({ player, name }, look = { size: "small" }) {
  const challenge = features.find((feature) => feature.challenge)?.challenge;
  if (!challenge || player === connection.me?.player) return null;
  const element = button(t("challenge"), { ...look, key: `challenge-${player}`, onclick: () => challenge(player) });
  element.ariaLabel = t("challengeName", { name });
  return element;
}
