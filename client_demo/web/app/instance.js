/** Tells this page from the player's other tabs and devices. It lasts through lost links, but not through a reload. */
export const INSTANCE = crypto.getRandomValues(new Uint32Array(2)).join("-");
