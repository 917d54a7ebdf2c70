// The commitment and the seed, which show that a deal was fixed before anyone played it.

import { formatDate } from "../app/format.js";
import { fill, h } from "../dom.js";
import { translator } from "../i18n.js";
import { badge } from "./controls.js";
import { copyField } from "./copy.js";

const t = translator({
  en: {
    proof: "The same deal for everyone",
    proofHelp:
      "The cards follow from the seed. Its SHA-256, the commitment, was published before the start, which shows that the deal was fixed beforehand and the same for all.",
    seed: "Seed",
    commitment: "Commitment",
    secret: "Still secret.",
    secretUntil: "Secret until {when}.",
    matches: "checked by your browser",
    differs: "the seed does not match",
  },
  nb: {
    proof: "Samme kabal for alle",
    proofHelp:
      "Kortene følger av frøet. SHA-256 av frøet, forseglingen, ble publisert før start. Det viser at kabalen var bestemt på forhånd og lik for alle.",
    seed: "Frø",
    commitment: "Forsegling",
    secret: "Fortsatt hemmelig.",
    secretUntil: "Hemmelig til {when}.",
    matches: "kontrollert av nettleseren",
    differs: "frøet stemmer ikke",
  },
  da: {
    proof: "Samme kabale for alle",
    proofHelp:
      "Kortene følger af frøet. SHA-256 af frøet, forseglingen, blev offentliggjort før start. Det viser, at kabalen lå fast på forhånd og var ens for alle.",
    seed: "Frø",
    commitment: "Forsegling",
    secret: "Stadig hemmeligt.",
    secretUntil: "Hemmeligt indtil {when}.",
    matches: "kontrolleret af browseren",
    differs: "frøet passer ikke",
  },
});

/** @param {{seed: string | null, commitment: string | null, public_at?: number | null}} deal */
export function proofPanel({ seed, commitment, public_at }) {
  if (!commitment) return null;
  const verdict = h("span");
  if (seed) checkCommitment(seed, commitment, verdict);
  const when = public_at && formatDate(public_at);
  return h(
    "details",
    { class: "panel more" },
    h("summary", null, t("proof"), " ", verdict),
    h(
      "div",
      { class: "stack tight" },
      h("p", { class: "help" }, t("proofHelp")),
      h("strong", null, t("seed")),
      seed ? copyField(t("seed"), seed) : h("p", null, when ? t("secretUntil", { when }) : t("secret")),
      h("strong", null, t("commitment")),
      copyField(t("commitment"), commitment),
    ),
  );
}

/**
 * Plain HTTP has no `crypto.subtle`; the page then shows both values and claims nothing.
 * @param {string} seed
 * @param {string} commitment
 * @param {HTMLElement} verdict
 */
async function checkCommitment(seed, commitment, verdict) {
  if (!crypto.subtle) return;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(seed));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  fill(verdict, hex === commitment ? badge(t("matches"), "good") : badge(t("differs"), "bad"));
}
