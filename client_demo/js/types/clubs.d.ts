export type Club = import("./types.js").Club;
export type Chat = import("./types.js").Chat;
export type Row = import("./types.js").Row;
/**
 * @typedef {import("./types.js").Club} Club
 * @typedef {import("./types.js").Chat} Chat
 * @typedef {import("./types.js").Row} Row
 */
export declare class Clubs {
    #private;
    /** @param {(path: string, options?: import("./http.js").Querying) => Promise<any>} api */
    constructor(api: (path: string, options?: import("./http.js").Querying) => Promise<any>);
    /** @returns {Promise<import("./types.js").OwnClub[]>} */
    mine(): Promise<import("./types.js").OwnClub[]>;
    /** @param {string} name @returns {Promise<Club>} */
    start(name: string, note?: string): Promise<Club>;
    /** @param {string} invite or a link with it @returns {Promise<Club>} */
    join(invite: string): Promise<Club>;
    /** @param {string} club */
    leave(club: string): Promise<void>;
    /** @param {string} club @returns {Promise<Club>} */
    get(club: string): Promise<Club>;
    /** @param {string} club @param {number} [suits] @param {string} [date] @returns {Promise<Row[]>} */
    daily(club: string, suits?: number, date?: string): Promise<Row[]>;
    /** @param {string} club @param {number} [suits] @param {string} [month] @returns {Promise<Row[]>} */
    month(club: string, suits?: number, month?: string): Promise<Row[]>;
    /** @param {string} club @param {string} room */
    openLobby(club: string, room: string): Promise<void>;
    /** @param {string} club @param {string} name @returns {Promise<Club>} */
    rename(club: string, name: string, note?: string): Promise<Club>;
    /** @param {string} club @returns {Promise<Club>} */
    replaceInvite(club: string): Promise<Club>;
    /** @param {string} club @param {string} player @returns {Promise<Club>} */
    setHost(club: string, player: string, host?: boolean): Promise<Club>;
    /** @param {string} club @param {string} player @returns {Promise<Club>} */
    remove(club: string, player: string): Promise<Club>;
    /** @param {string} club @returns {Promise<Chat>} */
    chat(club: string): Promise<Chat>;
    /** @param {string} club @param {string} url @param {string} [language] @returns {Promise<Chat>} */
    connectChat(club: string, url: string, language?: string): Promise<Chat>;
    /** @param {string} club */
    disconnectChat(club: string): Promise<void>;
}
