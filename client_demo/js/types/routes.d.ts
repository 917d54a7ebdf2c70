import { Clubs } from "./clubs.js";
/**
 * A token for the player who has this recovery code. Give it to `Client.connect`.
 * @param {string | URL} address
 * @param {string} code
 * @returns {Promise<string>}
 */
export declare function recover(address: string | URL, code: string): Promise<string>;
export declare class Routes {
    #private;
    clubs: Clubs;
    /** @param {string} site @param {() => string} token */
    constructor(site: string, token: () => string);
    /**
     * Calls any JSON route as this player. With a body it is a POST, unless `method` is given.
     * @param {string} path under `api/`
     * @param {import("./http.js").Querying} [options]
     */
    api(path: string, options?: import("./http.js").Querying): Promise<any>;
    /** The games and lobbies that you can `join` again. @returns {Promise<import("./types.js").Room[]>} */
    openRooms(): Promise<import("./types.js").Room[]>;
    /**
     * Those that still hold, newest first.
     * @param {string[]} [read] the ids of those to mark as read
     * @returns {Promise<import("./types.js").Notice[]>}
     */
    notices(read?: string[]): Promise<import("./types.js").Notice[]>;
    /** Has notices pushed while this token lasts. @param {object | null} subscription of Web Push; null ends it */
    pushTo(subscription: object | null): Promise<void>;
    /** The secret address of a calendar of your events, or of that club's. @returns {Promise<string>} */
    calendar(club?: string, { replace }?: {
        replace?: boolean | undefined;
    }): Promise<string>;
    /** A code that `recover` turns into a token. It replaces any earlier one. @returns {Promise<string>} */
    recoveryCode(): Promise<string>;
    /**
     * Tells the operator of a player's name, or of their result in a room or a round like `daily:DATE:SUITS`.
     * @param {string} player
     * @param {{round?: string, room?: string}} [where]
     */
    report(player: string, note?: string, where?: {
        round?: string;
        room?: string;
    }): Promise<void>;
    /** Up to 100, the last met first. @returns {Promise<import("./types.js").Rival[]>} */
    rivals(offset?: number): Promise<import("./types.js").Rival[]>;
    /** @param {string} player @param {{room?: string, event?: string}} where as in the facts of the invitation's notice */
    decline(player: string, where: {
        room?: string;
        event?: string;
    }): Promise<void>;
    /** They are not told. With false, lets them through again. @param {string} player */
    block(player: string, blocked?: boolean): Promise<void>;
}
