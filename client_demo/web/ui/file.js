// A route's file, behind a button or as a picture. One that is for `members` needs the player's token, which a link
// or an image cannot carry, so the page fetches it.

import { call } from "../../js/http.js";
import { connection } from "../app/connection.js";
import { download } from "../app/download.js";
import { reportUnlessRefusal } from "../app/errors.js";
import { h } from "../dom.js";
import { button } from "./controls.js";

/** @param {string} address */
const fetchAsMember = (address) => call(address, { token: connection.token });

/**
 * @param {string} label
 * @param {string} href
 * @param {Parameters<typeof button>[1] & {members: boolean}} options
 */
export function fileButton(label, href, { members, ...look }) {
  async function onclick() {
    const response = await fetchAsMember(href);
    download(response.headers.get("content-disposition")?.split('"')[1] ?? "", await response.blob());
  }
  return button(label, { ...look, ...(members ? { onclick } : { href, download: true }) });
}

/**
 * @param {string} address of an SVG
 * @param {{alt: string, size: number, members?: boolean}} options
 */
export function qrCode(address, { alt, size, members }) {
  const image = h("img", { class: "qr", src: members ? null : address, alt, width: size, height: size });
  const show = async (/** @type {Response} */ response) => {
    image.src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  };
  if (members) fetchAsMember(address).then(show).catch(reportUnlessRefusal);
  return image;
}
