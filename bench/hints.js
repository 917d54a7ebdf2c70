// The page's input, with no screen. For each position on standard input it presses Hint and taps the card that lights.

import { createInterface } from "node:readline";
import { stuck } from "../client_demo/web/play/hints.js";
import { PlayerInput } from "../client_demo/web/play/input.js";

globalThis.document = { documentElement: { lang: "en" } };

let [input, lit, made] = [];
const board = { mark: ({ hint }) => (lit = hint), shake() {} };
const narrator = { notice() {}, say() {} };

for await (const line of createInterface(process.stdin)) {
  const { position, advice } = JSON.parse(line);
  if (!position.seq) input = new PlayerInput(board, narrator, (action) => (made = action));
  if (stuck(position, {})) input.reachedDeadEnd();
  const given = advice?.actions.slice(0, 1).map((action) => ({ ...advice, action }));
  input.hint(position, {}, given);
  const hinted = lit;
  // With no hint to give, the table says to undo.
  made = { type: "undo" };
  if (hinted?.type === "deal") input.gesture({ type: "stock" }, position);
  else if (hinted) input.gesture({ type: "tap", column: hinted.source, count: hinted.count }, position);
  input.played(position, made);
  console.log(JSON.stringify({ hinted, made }));
}
