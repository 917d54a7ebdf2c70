/**
 * The site's own address, which ends in a slash.
 * @param {string | URL} address `host:port`, the server's page, a room's, event's or club's link, or the socket's URL
 */
export declare function siteOf(address: string | URL): string;
/** @param {string} text a room's, an event's or a club's code, or a link to one of its pages */
export declare function codeIn(text: string): string;
