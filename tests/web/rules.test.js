import assert from "node:assert/strict";
import test from "node:test";
import { patch } from "../../client_demo/js/position.js";
import { after, fit, headway, opening, play, positions, refusal } from "../../client_demo/js/rules.js";
import { command } from "../../client_demo/web/play/keys.js";
import { dice, layout, move, run, table } from "./support.js";

const DEAL = { type: "deal" };

test("each refusal has its reason", () => {
  const position = table(["1 9S 8H 7H", "0 9C", "0", "2 ?", "0 TS"]);
  const cases = [
    [move(0, 1, 2), null],
    [move(0, 2, 1), null],
    [move(0, 1, 1), "wrong_rank"],
    [move(0, 4, 3), "not_a_run"],
    [move(0, 2, 4), "no_cards"],
    [move(2, 0), "no_cards"],
    [move(0, 0), "same_column"],
    [move(3, 2), "turning"],
    [move(0, 3), "turning"],
    [DEAL, "empty_column"],
  ];
  for (const [action, reason] of cases) assert.equal(refusal(position, action), reason, JSON.stringify(action));
  assert.equal(refusal(position, DEAL, { relaxed: true }), null);
  assert.equal(refusal({ ...position, stock: 0 }, DEAL), "stock_empty");
  assert.equal(refusal(table(["0 5S 4S"], { rest: "0" }), DEAL), "too_few_cards");
});

test("one part of a run fits a card, and all of it fits a gap", () => {
  const position = table(["0 9S 8S 7S", "0 9H", "0", "0 JS", "0 7S"]);
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((target) => fit(position, 0, target)),
    [0, 2, 3, 0, 0],
  );
});

test("a completed run leaves, and both freed cards wait for their faces", () => {
  const next = after(table([`2 ${run("K3", "H")}`, "1 2H AH"]), move(1, 0, 2));
  assert.deepEqual(next, { ...table(["1 ?", "0 ?"]), runs: 1, collected: "H" });
});

test("a mixed king-to-ace sequence stays", () => {
  assert.equal(after(table([`0 ${run("K2", "H")}`, "0 AS"]), move(1, 0)).runs, 0);
});

test("one deal can complete several runs", () => {
  const cards = { columns: [["4C"]], stock: [["AS", "AH", ...Array(8).fill("5D")]] };
  const next = after(table([`1 ${run("K2", "S")}`, `0 ${run("K2", "H")}`]), DEAL, cards);
  assert.deepEqual(next, { ...table(["0 4C", "0"], { rest: "0 KD 5D", stock: 4, runs: 2 }), collected: "SH" });
});

test("headway runs from 0 to 140", () => {
  assert.equal(headway(opening(layout(dice(1))).position), 0);
  assert.equal(headway(table([], { rest: "0", runs: 8 })), 140);
  assert.equal(headway(table(["4 9S 8S 7H"])), 41);
});

test("a whole game plays forward with undo and restart, as far as its rules allow", () => {
  const cards = layout(dice(2));
  const [start, first, second, undone, restarted] = positions(cards, [
    DEAL,
    DEAL,
    { type: "undo" },
    { type: "restart" },
  ]);
  assert.deepEqual(
    second.columns.map(({ up }) => up.at(-1)),
    cards.stock[1],
  );
  assert.deepEqual([undone, restarted], [first, start]);
  assert.throws(() => positions(cards, [DEAL, { type: "undo" }], { undo: "safe" }), /nothing to undo/);
  assert.throws(() => play(opening(cards), { type: "restart" }, { undo: "off" }, cards), /free undo/);
  assert.throws(() => positions(cards, [move(0, 1, 2)]), /no_cards/);
});

test("an answer changes only the columns that it lists", () => {
  const before = table(["1 5S"]);
  const next = patch(before, { columns: [{ index: 0, down: 0, up: ["2H"] }], stock: 5, runs: 0, collected: "" });
  assert.deepEqual([before, next], [table(["1 5S"]), table(["0 2H"])]);
});

test("keys work on any layout and leave the browser's own alone", () => {
  assert.deepEqual(command({ key: "0", code: "Numpad0" }), { type: "column", column: 9 });
  assert.deepEqual(command({ key: "&", code: "Digit1" }), { type: "column", column: 0 });
  assert.deepEqual(command({ key: "D", code: "KeyD" }), { type: "deal" });
  assert.deepEqual(command({ key: "z", code: "KeyZ", metaKey: true }), { type: "undo" });
  for (const key of ["1", "d", "r"]) assert.equal(command({ key, code: "", ctrlKey: true }), null);
  assert.deepEqual(command({ key: "Z", code: "KeyZ", ctrlKey: true, shiftKey: true }), { type: "redo" });
  assert.deepEqual(command({ key: "в", code: "KeyD" }), { type: "deal" });
  assert.deepEqual(command({ key: "z", code: "KeyY", ctrlKey: true }), { type: "undo" }); // German
  assert.equal(command({ key: "e", code: "KeyD" }), null); // Dvorak
});
