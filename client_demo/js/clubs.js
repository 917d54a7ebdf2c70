// `client.clubs`. A `club` is its code, or the link to its page. docs/reference/clubs.md explains the fields.

import { codeIn } from "./address.js";

/**
 * @typedef {import("./types.js").Club} Club
 * @typedef {import("./types.js").Chat} Chat
 * @typedef {import("./types.js").Row} Row
 */

export class Clubs {
  #api;

  /** @param {(path: string, options?: import("./http.js").Querying) => Promise<any>} api */
  constructor(api) {
    this.#api = api;
  }

  /** @returns {Promise<import("./types.js").OwnClub[]>} */
  async mine() {
    return (await this.#api("me/clubs")).clubs;
  }

  /** @param {string} name @returns {Promise<Club>} */
  start(name, note = "") {
    return this.#api("clubs", { body: { name, note } });
  }

  /** @param {string} invite or a link with it @returns {Promise<Club>} */
  join(invite) {
    return this.#api("clubs/join", { body: { invite } });
  }

  /** @param {string} club */
  async leave(club) {
    await this.#post(club, "leave");
  }

  /** @param {string} club @returns {Promise<Club>} */
  get(club) {
    return this.#api(`clubs/${codeIn(club)}`);
  }

  /** @param {string} club @param {number} [suits] @param {string} [date] @returns {Promise<Row[]>} */
  async daily(club, suits, date) {
    return (await this.#api(`clubs/${codeIn(club)}/daily`, { query: { suits, date } })).entries;
  }

  /** @param {string} club @param {number} [suits] @param {string} [month] @returns {Promise<Row[]>} */
  async month(club, suits, month) {
    return (await this.#api(`clubs/${codeIn(club)}/month`, { query: { suits, month } })).table;
  }

  /** @param {string} club @param {string} room */
  async openLobby(club, room) {
    await this.#post(club, "lobby", { room: codeIn(room) });
  }

  /** @param {string} club @param {string} name @returns {Promise<Club>} */
  rename(club, name, note = "") {
    return this.#post(club, "name", { name, note });
  }

  /** @param {string} club @returns {Promise<Club>} */
  replaceInvite(club) {
    return this.#post(club, "invite");
  }

  /** @param {string} club @param {string} player @returns {Promise<Club>} */
  setHost(club, player, host = true) {
    return this.#post(club, "host", { player, host });
  }

  /** @param {string} club @param {string} player @returns {Promise<Club>} */
  remove(club, player) {
    return this.#post(club, "remove", { player });
  }

  /** @param {string} club @returns {Promise<Chat>} */
  chat(club) {
    return this.#api(`clubs/${codeIn(club)}/chat`);
  }

  /** @param {string} club @param {string} url @param {string} [language] @returns {Promise<Chat>} */
  connectChat(club, url, language) {
    return this.#post(club, "chat", { url, language });
  }

  /** @param {string} club */
  async disconnectChat(club) {
    await this.#api(`clubs/${codeIn(club)}/chat`, { method: "DELETE" });
  }

  /** @param {string} club @param {string} part */
  #post(club, part, body = {}) {
    return this.#api(`clubs/${codeIn(club)}/${part}`, { body });
  }
}
