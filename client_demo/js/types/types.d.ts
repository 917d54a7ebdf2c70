export type Message = {
    type: string;
} & Record<string, any>;
export type Rules = {
    suits: 1 | 2 | 4;
    undo: "free" | "safe" | "off";
    relaxed: boolean;
    face_up: boolean;
    countdown: number;
    time_limit: number;
    grace: number | null;
};
export type Racer = {
    player: string;
    name: string;
    kind: "human" | "bot" | "ghost" | "program";
    ready: boolean;
    online: boolean;
    status: "waiting" | "racing" | "won" | "stopped";
    seq: number;
    runs: number;
    headway: number;
    stock: number;
    place: number | null;
    ms: number | null;
    end_at: number | null;
    /**
     * runs, headway, and the ms at which they were first reached
     */
    best: number[];
    /**
     * the ms given back for waits, by which this racer's own clock is behind the server's
     */
    credit: number;
    /**
     * this many actions were taken over from another game
     */
    played_on_from?: number;
    /**
     * a ghost's winning time, if the race ended before the ghost got there
     */
    whole_ms?: number;
    /**
     * whose game a ghost plays, in a rated match
     */
    person?: string;
    /**
     * that person's
     */
    rating?: number;
};
export type RoomFields = {
    code: string;
    version: number;
    phase: "lobby" | "countdown" | "racing" | "finished";
    /**
     * picks texts and hooks; ask `policy` what the room allows
     */
    kind: string;
    policy: {
        hosted: boolean;
        rematch: boolean;
        shared_deal: boolean;
        hints: boolean;
    };
    ranked: boolean;
    host: string | null;
    host_online: boolean;
    rules: Rules;
    seats: number;
    spectate: "open" | "blind";
    delay: number;
    public: boolean;
    named: "seed" | "kpatience" | "layout" | null;
    deal_name?: string;
    commitment: string | null;
    seed: string | null;
    caster: boolean;
    starts_at: number | null;
    ends_at: number | null;
    public_at: number | null;
    ended: "done" | "time_limit" | "grace" | "absence" | "early" | null;
    called_off: boolean;
    series: string;
    round: number;
    next: string | null;
    tally: {
        player: string;
        name: string;
        points: number;
    }[];
    players: Racer[];
};
export type Room = RoomFields & Record<string, any>;
export type Settings = {
    seats?: number;
    seated?: boolean;
    spectate?: "open" | "blind";
    delay?: number;
    public?: boolean;
    deal?: {
        seed: string;
    } | {
        kpatience: number;
    } | {
        text: string;
    } | {
        columns: string[][];
        stock: string[][];
    };
    rules?: Partial<Rules>;
};
export type Progress = Pick<Racer, "player" | "seq" | "runs" | "headway" | "stock" | "best">;
export type Line = {
    seq: number;
    actions: import("./position.js").Action[];
};
export type Hint = Line & {
    why: string;
    steps: number;
};
export type Review = {
    player: string;
    winnable: Line | null;
    misses: Line[];
} & Record<string, any>;
export type Row = {
    place: number;
    player: string;
    name: string;
    points: number;
} & Record<string, any>;
export type EventFields = {
    code: string;
    title: string;
    season: number;
    phase: string;
    /**
     * the round that is open
     */
    open: number | null;
    rules: Rules;
    /**
     * the first 50
     */
    table: Row[];
    me: {
        entered: boolean;
        can_play: boolean;
        out: number | null;
        place: number | null;
        points: number;
    };
};
export type EventView = EventFields & Record<string, any>;
export type Notice = {
    id: string;
    kind: string;
    at: number;
    /**
     * of the page that it leads to, which `join` and `enter` take as a link
     */
    path: string;
    read: boolean;
    facts: Record<string, string | number | boolean | null>;
};
export type Rival = {
    player: string;
    name: string;
    won: number;
    lost: number;
    drawn: number;
    /**
     * newest first
     */
    last: ("won" | "lost" | "drawn")[];
    online: boolean;
    blocked: boolean;
};
export type Member = {
    player: string;
    name: string;
    host: boolean;
    online: boolean;
};
export type Club = {
    code: string;
    name: string;
    note: string;
    invite: string;
    members: Member[];
} & Record<string, any>;
export type OwnClub = {
    code: string;
    name: string;
    members: number;
    host: boolean;
    place: number | null;
} & Record<string, any>;
export type Chat = {
    state: string;
    service: string | null;
    failure: string | null;
} & Record<string, any>;
/** @typedef {{type: string} & Record<string, any>} Message */
/**
 * @typedef {object} Rules
 * @property {1 | 2 | 4} suits
 * @property {"free" | "safe" | "off"} undo
 * @property {boolean} relaxed
 * @property {boolean} face_up
 * @property {number} countdown
 * @property {number} time_limit
 * @property {number | null} grace
 */
/**
 * @typedef {object} Racer
 * @property {string} player
 * @property {string} name
 * @property {"human" | "bot" | "ghost" | "program"} kind
 * @property {boolean} ready
 * @property {boolean} online
 * @property {"waiting" | "racing" | "won" | "stopped"} status
 * @property {number} seq
 * @property {number} runs
 * @property {number} headway
 * @property {number} stock
 * @property {number | null} place
 * @property {number | null} ms
 * @property {number | null} end_at
 * @property {number[]} best runs, headway, and the ms at which they were first reached
 * @property {number} credit the ms given back for waits, by which this racer's own clock is behind the server's
 * @property {number} [played_on_from] this many actions were taken over from another game
 * @property {number} [whole_ms] a ghost's winning time, if the race ended before the ghost got there
 * @property {string} [person] whose game a ghost plays, in a rated match
 * @property {number} [rating] that person's
 */
/**
 * @typedef {object} RoomFields
 * @property {string} code
 * @property {number} version
 * @property {"lobby" | "countdown" | "racing" | "finished"} phase
 * @property {string} kind picks texts and hooks; ask `policy` what the room allows
 * @property {{hosted: boolean, rematch: boolean, shared_deal: boolean, hints: boolean}} policy
 * @property {boolean} ranked
 * @property {string | null} host
 * @property {boolean} host_online
 * @property {Rules} rules
 * @property {number} seats
 * @property {"open" | "blind"} spectate
 * @property {number} delay
 * @property {boolean} public
 * @property {"seed" | "kpatience" | "layout" | null} named
 * @property {string} [deal_name]
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {boolean} caster
 * @property {number | null} starts_at
 * @property {number | null} ends_at
 * @property {number | null} public_at
 * @property {"done" | "time_limit" | "grace" | "absence" | "early" | null} ended
 * @property {boolean} called_off
 * @property {string} series
 * @property {number} round
 * @property {string | null} next
 * @property {{player: string, name: string, points: number}[]} tally
 * @property {Racer[]} players
 */
/** @typedef {RoomFields & Record<string, any>} Room */
/**
 * @typedef {object} Settings
 * @property {number} [seats]
 * @property {boolean} [seated]
 * @property {"open" | "blind"} [spectate]
 * @property {number} [delay]
 * @property {boolean} [public]
 * @property {{seed: string} | {kpatience: number} | {text: string} | {columns: string[][], stock: string[][]}} [deal]
 * @property {Partial<Rules>} [rules]
 */
/**
 * @typedef {Pick<Racer, "player" | "seq" | "runs" | "headway" | "stock" | "best">} Progress
 * @typedef {{seq: number, actions: import("./position.js").Action[]}} Line What can be played after action `seq`.
 * @typedef {Line & {why: string, steps: number}} Hint
 * @typedef {{player: string, winnable: Line | null, misses: Line[]} & Record<string, any>} Review
 * @typedef {{place: number, player: string, name: string, points: number} & Record<string, any>} Row
 */
/**
 * @typedef {object} EventFields
 * @property {string} code
 * @property {string} title
 * @property {number} season
 * @property {string} phase
 * @property {number | null} open the round that is open
 * @property {Rules} rules
 * @property {Row[]} table the first 50
 * @property {{entered: boolean, can_play: boolean, out: number | null, place: number | null, points: number}} me
 */
/** @typedef {EventFields & Record<string, any>} EventView */
/**
 * @typedef {object} Notice
 * @property {string} id
 * @property {string} kind
 * @property {number} at
 * @property {string} path of the page that it leads to, which `join` and `enter` take as a link
 * @property {boolean} read
 * @property {Record<string, string | number | boolean | null>} facts
 */
/**
 * @typedef {object} Rival
 * @property {string} player
 * @property {string} name
 * @property {number} won
 * @property {number} lost
 * @property {number} drawn
 * @property {("won" | "lost" | "drawn")[]} last newest first
 * @property {boolean} online
 * @property {boolean} blocked
 */
/**
 * @typedef {{player: string, name: string, host: boolean, online: boolean}} Member
 * @typedef {{code: string, name: string, note: string, invite: string, members: Member[]} & Record<string, any>} Club
 * @typedef {{code: string, name: string, members: number, host: boolean, place: number | null} & Record<string, any>} OwnClub
 * @typedef {{state: string, service: string | null, failure: string | null} & Record<string, any>} Chat
 */
export {};
