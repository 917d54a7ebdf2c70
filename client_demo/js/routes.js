// A player's calls that go by HTTP.

import { codeIn, siteOf } from "./address.js";
import { Clubs } from "./clubs.js";
import { callJson } from "./http.js";

/**
 * A token for the player who has this recovery code. Give it to `Client.connect`.
 * @param {string | URL} address
 * @param {string} code
 * @returns {Promise<string>}
 */
export async function recover(address, code) {
  return (await callJson(`${siteOf(address)}api/recover`, { method: "POST", body: { code } })).token;
}

export class Routes {
  #site;
  #token;

  /** @param {string} site @param {() => string} token */
  constructor(site, token) {
    this.#site = site;
    this.#token = token;
    this.clubs = new Clubs((path, options) => this.api(path, options));
  }

  /**
   * Calls any JSON route as this player. With a body it is a POST, unless `method` is given.
   * @param {string} path under `api/`
   * @param {import("./http.js").Querying} [options]
   */
  api(path, options = {}) {
    const method = options.body ? "POST" : "GET";
    return callJson(`${this.#site}api/${path}`, { method, token: this.#token(), ...options });
  }

  /** The games and lobbies that you can `join` again. @returns {Promise<import("./types.js").Room[]>} */
  async openRooms() {
    return (await this.api("me/rooms")).rooms;
  }

  /**
   * Those that still hold, newest first.
   * @param {string[]} [read] the ids of those to mark as read
   * @returns {Promise<import("./types.js").Notice[]>}
   */
  async notices(read = []) {
    return (await (read.length ? this.api("me/notices/read", { body: { ids: read } }) : this.api("me/notices")))
      .notices;
  }

  /** Has notices pushed while this token lasts. @param {object | null} subscription of Web Push; null ends it */
  async pushTo(subscription) {
    await this.api("me/push", subscription ? { body: subscription } : { method: "DELETE" });
  }

  /** The secret address of a calendar of your events, or of that club's. @returns {Promise<string>} */
  async calendar(club = "", { replace = false } = {}) {
    return (await this.api("me/calendar", { body: { club: codeIn(club), replace } })).url;
  }

  /** A code that `recover` turns into a token. It replaces any earlier one. @returns {Promise<string>} */
  async recoveryCode() {
    return (await this.api("me/recovery", { body: {} })).code;
  }

  /**
   * Tells the operator of a player's name, or of their result in a room or a round like `daily:DATE:SUITS`.
   * @param {string} player
   * @param {{round?: string, room?: string}} [where]
   */
  async report(player, note = "", where = {}) {
    await this.api("reports", { body: { player, note, ...where } });
  }

  /** Up to 100, the last met first. @returns {Promise<import("./types.js").Rival[]>} */
  async rivals(offset = 0) {
    return (await this.api("me/rivals", { query: { offset } })).rivals;
  }

  /** @param {string} player @param {{room?: string, event?: string}} where as in the facts of the invitation's notice */
  async decline(player, where) {
    await this.api("invitations/decline", { body: { player, ...where } });
  }

  /** They are not told. With false, lets them through again. @param {string} player */
  async block(player, blocked = true) {
    await this.api(`me/blocked/${encodeURIComponent(player)}`, { method: blocked ? "PUT" : "DELETE" });
  }
}
