// Which of the listed practice deals have been won in this browser.

import { recall, remember } from "../../app/storage.js";

const LISTED = /^practice-\d{1,3}$/;

/** @param {number} suits @returns {string[]} their seeds */
export function cleared(suits) {
  const seeds = recall(`cleared-${suits}`);
  return Array.isArray(seeds) ? seeds : [];
}

/** @param {number} suits @param {string} seed */
export function noteCleared(suits, seed) {
  if (LISTED.test(seed)) remember(`cleared-${suits}`, [...new Set([...cleared(suits), seed])]);
}
