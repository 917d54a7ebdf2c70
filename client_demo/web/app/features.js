// What a feature may add to the site, and how the pages collect it.

import { fill, h } from "../dom.js";
import { reportUnlessRefusal } from "./errors.js";

/** @type {Feature[]} main.js fills it, so that the core imports no feature. */
export const features = [];

/** @typedef {import("../../js/types.js").Room} Room */

/**
 * @typedef {object} Feature
 * @property {import("./router.js").Route[]} [routes]
 * @property {Tile[]} [tiles] on the home page
 * @property {(choice: {suits: number, signal: AbortSignal}) => unknown} [playNow] starts a game that needs nobody else
 * @property {() => import("../ui/errands.js").Errand[]} [withoutServer] what can be done while that is out of reach
 * @property {(path: string) => string | false | undefined} [redirect] another page to show in place of this one
 * @property {NavLink[]} [links] in the header
 * @property {() => Node} [header] beside the player's name
 * @property {() => Promise<import("../ui/errands.js").Errand[]>} [errands] what waits for the player, on the front page
 * @property {NavLink[]} [account] in the dialog behind the player's name; the first is in the header too
 * @property {Record<string, (signal: AbortSignal, subject?: any) => Promise<import("../dom.js").Child>>} [panels] by the page that
 *   shows them; see `panelsOn`
 * @property {() => Promise<{hooks: RoomHooks[]}>} [room] loads the hooks into the room page
 * @property {string[]} [roomCss] style sheets for those hooks, as paths under static/
 * @property {() => Promise<{top?: ProfileHook, panels?: ProfileHook}>} [profile] loads what it adds to a player's page,
 *   above and below the records
 * @property {string[]} [profileCss]
 * @property {(subject: import("../ui/report.js").Subject) => unknown} [report] what a `reportButton` does
 * @property {(player: string) => unknown} [challenge] what a `challengeButton` does
 * @property {Record<string, (choice: {suits: number, signal: AbortSignal}) => unknown>} [starts] what `new/NAME` does
 * @property {(player: string) => void} [deleted] removes what this browser keeps of a player who has been deleted here
 * @property {() => Promise<unknown>} [prepare] the first page waits for it
 * @property {() => object | undefined | Promise<object | undefined>} [hello] fields to add to each `hello`
 * @property {(error: {code: string, message: string}) => void} [helloRefused] the visitor goes on without those fields
 */

/**
 * @typedef {object} Tile
 * @property {number} order
 * @property {string} icon
 * @property {() => string} title
 * @property {() => string} text
 * @property {string} [href]
 * @property {(choice: {suits: number}) => unknown} [run] instead of `href`
 */

/**
 * @typedef {object} NavLink
 * @property {number} order
 * @property {() => string} label
 * @property {string} [href]
 * @property {() => unknown} [run] in the header, instead of `href`
 * @property {() => unknown} [when] in the header, whether it is shown; asked at each `welcome`
 */

/**
 * What the race screen needs of the connection.
 * @typedef {Pick<typeof import("./connection.js").connection, "room" | "on" | "send" | "request"> & {state: string}} Link
 */

/**
 * What a hook knows. `room` is always the newest, and `signal` aborts when the screen goes.
 * @typedef {object} RoomView
 * @property {Room} room
 * @property {string} me the visitor's player id
 * @property {import("../../js/types.js").Racer | undefined} seat
 * @property {string | undefined} casterKey
 * @property {Link} [link] stands in for the connection, in a game that the browser runs by itself
 * @property {AbortSignal} signal
 * @property {(listener: (room: Room) => void) => void} onRoom
 */

/**
 * @typedef {object} Field
 * @property {import("../ui/racers.js").Racer[]} rivals
 * @property {{place?: number | null, warning?: string}} [mine] without a `place`, those shown are ranked among themselves
 */

/** @typedef {(page: {profile: any, own: boolean, signal: AbortSignal}) => import("../dom.js").Child} ProfileHook */

/** @typedef {(view: RoomView) => import("../dom.js").Child | Promise<import("../dom.js").Child>} Hook */

/**
 * @typedef {object} RoomHooks
 * @property {string[]} [kinds] of the rooms that these hooks serve; all, if left out
 * @property {Hook} [lobbyPanel]
 * @property {Hook} [lobbyActions]
 * @property {Hook} [doneActions] for a racer who has won or stopped while others race on
 * @property {(view: RoomView, game: import("../play/game.js").Game) => import("../dom.js").Child} [raceExtras] children of the running race's grid, which must keep off its table
 * @property {Hook} [menuActions] in the menu of a running race
 * @property {(view: RoomView, show: (field: Field) => void) => unknown} [rivals] tells of those who play the same deal
 *   in other rooms, whenever there is news
 * @property {Hook} [resultPanel]
 * @property {Hook} [resultActions]
 * @property {Hook} [goneActions] when a lobby has closed without a race; `room` is the last that was seen of it
 * @property {(element: HTMLElement, view: RoomView) => void} [spectate] draws a running race for someone with no seat
 */

/**
 * @template {"tiles" | "links" | "account"} K
 * @param {K} kind
 * @returns {NonNullable<Feature[K]>}
 */
export function contributed(kind) {
  const all = features.flatMap((feature) => /** @type {{order: number}[]} */ (feature[kind] ?? []));
  return /** @type {NonNullable<Feature[K]>} */ (all.sort((a, b) => a.order - b.order));
}

export function withoutServer() {
  return features.flatMap((feature) => feature.withoutServer?.() ?? []);
}

/**
 * What the features have to show on a page. It does not wait for them, and goes without one that is refused.
 * @param {"home" | "watch" | "daily" | "event" | "club" | "waiting" | "notices"} page
 * @param {AbortSignal} signal
 * @param {unknown} [subject] what the page shows, such as its event
 */
export function panelsOn(page, signal, subject) {
  return features.flatMap(({ panels }) => {
    if (!panels?.[page]) return [];
    const place = h("div", { class: "contents" });
    panels[page](signal, subject).then((child) => fill(place, child), reportUnlessRefusal);
    return place;
  });
}
