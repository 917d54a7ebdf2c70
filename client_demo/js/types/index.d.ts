export { Board } from "./board.js";
export { Client } from "./client.js";
export { rank, suit } from "./position.js";
export { Refusal } from "./refusal.js";
export { recover } from "./routes.js";
export type Column = import("./board.js").Column;
export type Move = import("./board.js").Move;
export type Room = import("./mirror.js").RankedRoom;
export type Action = import("./position.js").Action;
export type Club = import("./types.js").Club;
export type EventView = import("./types.js").EventView;
export type Message = import("./types.js").Message;
export type Notice = import("./types.js").Notice;
export type Racer = import("./types.js").Racer;
export type Rival = import("./types.js").Rival;
export type Rules = import("./types.js").Rules;
export type Settings = import("./types.js").Settings;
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
