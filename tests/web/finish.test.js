import assert from "node:assert/strict";
import test from "node:test";
import { after, headway, refusal } from "../../client_demo/js/rules.js";
import { finish } from "../../client_demo/web/play/finish.js";
import { dice, run, table } from "./support.js";

/** The runs that are left, cut into pieces, which lie on each other in any order. */
function ending(roll) {
  const [suits, left] = ["SHDC".slice(0, [1, 2, 4][roll(3)]), 1 + roll(8)];
  const columns = Array.from({ length: 10 }, () => []);
  for (let set = 0; set < left; set++) {
    const cards = run("KA", suits[set % suits.length]).split(" ");
    for (let first = true; cards.length; first = false) {
      const [piece, column] = [cards.splice(0, 1 + roll(first ? 12 : 6)), columns[roll(10)]];
      column.splice(roll(4) ? column.length : 0, 0, piece);
    }
  }
  const texts = columns.map((pieces) => ["0", ...pieces.flat()].join(" "));
  return texts.some((text) => /K(.) Q\1 J\1 T\1 9\1 8\1 7\1 6\1 5\1 4\1 3\1 2\1 A\1/.test(text))
    ? ending(roll)
    : table(texts, { stock: 0, runs: 8 - left });
}

test("a finish is legal, adds one link with each move, and wins; or it is not begun", () => {
  let finished = 0;
  for (let seed = 0; seed < 1000; seed++) {
    let position = ending(dice(seed));
    const moves = finish(position);
    for (const move of moves) {
      assert.equal(refusal(position, move), null);
      assert.equal(headway(after(position, move)), headway(position) + 1);
      position = after(position, move);
    }
    assert.equal(position.runs === 8, moves.length > 0, `seed ${seed}`);
    finished += Number(moves.length > 0);
  }
  assert.ok(finished > 100 && finished < 900, `${finished}`);
});

test("it waits for the stock and for every card, and makes no move but a join", () => {
  const last = (columns, stock = 0) => finish(table(columns, { stock, runs: 7, rest: "0" }));
  const [high, low] = [run("K7", "S"), run("6A", "S")];
  assert.equal(last([`0 ${high}`, `0 ${low}`]).length, 1);
  assert.deepEqual(last([`0 ${high}`, `0 ${low}`], 1), []);
  assert.deepEqual(last([`1 ${high}`, `0 ${low}`]), []);
  assert.deepEqual(last([`0 ${high}`, `0 ${low}`, "0 ?"]), []);
  assert.deepEqual(last([`0 ${low} ${high}`]), []);
});
