// The features that this site has. Each is a folder here; docs/browser.md says what its index.js may declare.

/** @type {import("../app/features.js").Feature[]} */
export const features = [];
