// What the server says about itself, and where it lives.

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {string | null} language
 * @property {string | null} invite_base
 * @property {boolean} reachable
 * @property {string[]} embed_origins
 * @property {number} replay_days
 */

/** @type {Site & Record<string, any>} */
export const site = JSON.parse(document.querySelector('meta[name="site"]')?.getAttribute("content") ?? "{}");

/**
 * The full address of a path on this server, which may sit under a prefix.
 * @param {string} path with no leading slash
 */
export function url(path) {
  return new URL(path, document.baseURI).href;
}

/**
 * The address of a page as someone on another device should open it.
 * @param {string} path
 */
export function shareUrl(path) {
  return new URL(path, site.invite_base ?? document.baseURI).href;
}
