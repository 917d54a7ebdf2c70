import { Routes } from "./routes.js";
export type Board = import("./board.js").Board;
export type Move = import("./board.js").Move;
export type Message = import("./types.js").Message;
/**
 * A call resolves once the server has answered, or rejects with a `Refusal`. When the link drops, calls wait while the
 * client reconnects and returns to its room, and an action is applied exactly once.
 */
export declare class Client extends Routes {
    #private;
    /**
     * @param {string | URL} [address] `host:port`, the server's page, or a link to a room, an event or a club
     * @param {import("./session.js").Options} [options]
     */
    static connect(address?: string | URL, options?: import("./session.js").Options): Promise<Client>;
    /** @private @param {string} site @param {Session} session */
    private constructor();
    /** Your seat stays yours. */
    close(): void;
    get player(): string;
    /** @returns {string} */
    get name(): string;
    /** Give it to a later client to be this player again. @returns {string} */
    get token(): string;
    get room(): import("./mirror.js").RankedRoom;
    get board(): import("./board.js").Board;
    /** By player: your own, or those that a spectator may see. @returns {ReadonlyMap<string, Board>} */
    get boards(): ReadonlyMap<string, Board>;
    /** The other racers' latest, by player. @returns {ReadonlyMap<string, import("./types.js").Progress>} */
    get progress(): ReadonlyMap<string, import("./types.js").Progress>;
    /** The one that you have entered or follow, as it now stands. */
    get event(): import("./types.js").EventView;
    /** When the operator has said that the server restarts, in its ms. You need do nothing about it. */
    get restartAt(): number | null;
    get racing(): boolean;
    /** @param {import("./types.js").Settings} [settings] */
    create(settings?: import("./types.js").Settings): Promise<import("./mirror.js").RankedRoom>;
    /** Takes a seat, or resumes yours. @param {string} code or the room's link */
    join(code: string): Promise<import("./mirror.js").RankedRoom>;
    /** @param {string} code @param {Record<string, unknown>} [fields] the others of the `watch` message */
    watch(code: string, fields?: Record<string, unknown>): Promise<import("./mirror.js").RankedRoom>;
    /** Your one attempt at today's deal: new, running or finished. A new one starts with `ready`. @param {number} [suits] */
    daily(suits?: number): Promise<import("./mirror.js").RankedRoom>;
    /** In a tournament you are then taken to each round's room. @param {string} event its code or link */
    enter(event: string): Promise<import("./types.js").EventView>;
    /** Keeps `event` up to date, without entering. @param {string} event */
    follow(event: string): Promise<import("./types.js").EventView>;
    /** Your one attempt at the open round. One in a lobby starts with `ready`. @param {string} event */
    attempt(event: string): Promise<import("./mirror.js").RankedRoom>;
    /**
     * Enters, and yields your board in each round that is open to you, until the event ends or you are out.
     * @param {string} event
     * @returns {AsyncGenerator<Board, void>}
     */
    rounds(event: string): AsyncGenerator<Board, void>;
    /** @param {number} [strength] 1 to 5 for the honest player; without it the bot knows the deal */
    raceBot(suits?: number, pace?: string, strength?: number): Promise<import("./mirror.js").RankedRoom>;
    /** A game alone, which starts at once. @param {Record<string, unknown>} [settings] of the `practise` message */
    practise(settings?: Record<string, unknown>): Promise<import("./mirror.js").RankedRoom>;
    /**
     * Practice from after action `seq` of a finished game: by default, the end of yours in this room.
     * @param {number} [seq]
     * @param {{code?: string, player?: string}} [game]
     */
    playOn(seq?: number, { code, player }?: {
        code?: string;
        player?: string;
    }): Promise<import("./mirror.js").RankedRoom>;
    /** In practice: what the honest player would do now. @returns {Promise<import("./types.js").Hint>} */
    hint(): Promise<import("./types.js").Hint>;
    /**
     * Waits for the review of a game whose deal is public: by default, yours in this room.
     * @param {string} [code]
     * @param {string} [player]
     * @returns {Promise<import("./types.js").Review>}
     */
    review(code?: string, player?: string): Promise<import("./types.js").Review>;
    /** Invites a rival or a club's member to your lobby, or to an event. @param {string} player @param {{event?: string}} [to] */
    invite(player: string, { event }?: {
        event?: string;
    }): Promise<void>;
    /**
     * Waits for an opponent, however long it takes; `signal` leaves the queue. The match starts by itself.
     * With `now` there is no wait: you race a recording, or your game becomes one.
     * @param {number} [suits]
     * @param {{now?: boolean, signal?: AbortSignal}} [options]
     */
    match(suits?: number, { now, signal }?: {
        now?: boolean;
        signal?: AbortSignal;
    }): Promise<import("./mirror.js").RankedRoom>;
    /**
     * Your games that are `waiting` for an opponent, and the `results` whose codes you have not yet `seen`.
     * @param {string[]} [seen]
     * @returns {Promise<Message>}
     */
    recordings(seen?: string[]): Promise<Message>;
    ready(): Promise<import("./mirror.js").RankedRoom>;
    /** For the host: starts with those who are ready. */
    start(): Promise<import("./mirror.js").RankedRoom>;
    /** Gives up, to be ranked on the best that you reached. Does nothing once your game is over. */
    stop(): Promise<import("./mirror.js").RankedRoom>;
    /** Once you have won or stopped: ends the race without waiting for a bot, a ghost, or those long away. */
    end(): Promise<import("./mirror.js").RankedRoom>;
    /** It is never sent twice. @param {"hello" | "good_luck" | "nice" | "oops" | "good_game" | "thanks"} emote */
    react(emote: "hello" | "good_luck" | "nice" | "oops" | "good_game" | "thanks"): Promise<void>;
    rematch(): Promise<import("./mirror.js").RankedRoom>;
    leave(): Promise<void>;
    /** @param {Move} move */
    move(move: Move): Promise<import("./board.js").Board>;
    deal(): Promise<import("./board.js").Board>;
    undo(): Promise<import("./board.js").Board>;
    restart(): Promise<import("./board.js").Board>;
    /** @param {import("./position.js").Action} action in its written form, as hints and replays give it */
    play(action: import("./position.js").Action): Promise<import("./board.js").Board>;
    /**
     * Lets a function play this game until it wins, gives up with null, or the race or round ends.
     * @param {(board: Board) => Move | "deal" | null | Promise<Move | "deal" | null>} bot
     */
    playOut(bot: (board: Board) => Move | "deal" | null | Promise<Move | "deal" | null>): Promise<void>;
    /** Waits for the cards. */
    started(): Promise<import("./board.js").Board>;
    /** Waits for the end of the race. */
    finished(): Promise<import("./mirror.js").RankedRoom>;
    /**
     * Calls `check` as messages come, and gives its first true value.
     * @template T
     * @param {() => T} check
     * @param {AbortSignal} [signal]
     */
    until<T>(check: () => T, signal?: AbortSignal): Promise<Exclude<T, false | null | undefined>>;
    /**
     * Sends any other message. If the link is lost first, it is refused as `offline`, or with `resend` sent again.
     * @param {Message} message
     * @param {string} [answer] the type of the reply to give
     */
    request(message: Message, answer?: string, { resend }?: {
        resend?: boolean | undefined;
    }): Promise<any>;
    /**
     * Calls `listener` with each message, after the client has taken it in.
     * @param {(message: Message) => void} listener
     * @returns {() => void} ends that
     */
    listening(listener: (message: Message) => void): () => void;
}
