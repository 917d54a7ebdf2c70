// Reads addresses and codes as people paste them.

/**
 * The site's own address, which ends in a slash.
 * @param {string | URL} address `host:port`, the server's page, a room's, event's or club's link, or the socket's URL
 */
export function siteOf(address) {
  const text = String(address).trim();
  const { origin, pathname } = new URL(text.includes("://") ? text.replace(/^ws/i, "http") : `http://${text}`);
  const [base] = pathname.split(/\/[rec]\/|\/(?:watch|replay)\/\w{8}\/?$/);
  return `${origin}${base.replace(/(\/ws)?\/*$/, "")}/`;
}

/** @param {string} text a room's, an event's or a club's code, or a link to one of its pages */
export function codeIn(text) {
  return [...text.matchAll(/(?:^|\/)(?:r|e|c|watch|replay)\/([^/?#\s]+)/g)].at(-1)?.[1] ?? text;
}
