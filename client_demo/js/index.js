// Plays on a Spider Race server from a browser or Node, and rides out lost connections.

export { Board } from "./board.js";
export { Client } from "./client.js";
export { rank, suit } from "./position.js";
export { Refusal } from "./refusal.js";
export { recover } from "./routes.js";

/**
 * @typedef {import("./board.js").Column} Column
 * @typedef {import("./board.js").Move} Move
 * @typedef {import("./mirror.js").RankedRoom} Room
 * @typedef {import("./position.js").Action} Action
 * @typedef {import("./types.js").Club} Club
 * @typedef {import("./types.js").EventView} EventView
 * @typedef {import("./types.js").Message} Message
 * @typedef {import("./types.js").Notice} Notice
 * @typedef {import("./types.js").Racer} Racer
 * @typedef {import("./types.js").Rival} Rival
 * @typedef {import("./types.js").Rules} Rules
 * @typedef {import("./types.js").Settings} Settings
 */
