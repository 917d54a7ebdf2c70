import assert from "node:assert/strict";
import test from "node:test";
import { bestMove, hints, stuck } from "../../client_demo/web/play/hints.js";
import { after, opening, refusal } from "../../client_demo/web/play/rules.js";
import { dice, layout, move, run, table } from "./support.js";

test("a tap prefers completing a run, then the longest run of the suit, then any suit, then a gap", () => {
  const places = ["0", "0 2H", "0 2S", "0 4S 3S 2S", `0 ${run("K2", "S")}`];
  for (let known = 1; known <= places.length; known++) {
    assert.deepEqual(bestMove(table(["1 AS", ...places.slice(0, known)]), 0, 1), move(0, known));
  }
  assert.equal(bestMove(table(["1 AS"]), 0, 1), null);
});

test("tapping on visits each equal place", () => {
  let [position, column] = [table(["0 9H", "0 9H 8S", "0 9H"]), 1];
  const visited = Array.from({ length: 3 }, () => {
    const action = bestMove(position, column, 1);
    [position, column] = [after(position, action), action.target];
    return column;
  });
  assert.deepEqual(visited, [2, 0, 1]);
});

test("splitting a run into the gaps so as to deal is a move", () => {
  let position = table([`0 ${run("K2", "S")}`], { rest: "0", stock: 1 });
  assert.equal(stuck(position, {}), false);
  for (let gap = 0; gap < 9; gap++) {
    const [hint] = hints(position, {}, gap > 0);
    assert.equal(hint.why, "fill");
    position = after(position, hint.action);
  }
  assert.equal(hints(position, {}, true)[0].why, "deal");
});

test("a game is stuck only when nothing is legal and nothing is turning", () => {
  assert.equal(stuck(table([], { stock: 0 }), {}), true);
  assert.equal(stuck(table([], { stock: 1 }), {}), false);
  assert.equal(stuck(table(["1 ?"], { stock: 0 }), {}), false);
  assert.equal(stuck(table(["0 KD QD"], { stock: 0 }), {}), false);
  assert.equal(stuck(table([], { rest: "0", stock: 0, runs: 8 }), {}), false);
});

test("a hint looks past a move that gains nothing itself", () => {
  const position = table(["1 9S 8H", "0 9C", "0 9D 8S"], { rest: "0 AD", stock: 0 });
  assert.deepEqual(hints(position, {})[0], { why: "prepare", action: move(0, 1) });
});

test("followed hints are legal, never go in a circle, and end only when nothing gains", () => {
  for (let seed = 0; seed < 12; seed++) {
    const cards = layout(dice(seed), ["S", "SH", "SHDC"][seed % 3]);
    let { position } = opening(cards);
    let hint;
    for (let step = 0; position.runs < 8; step++) {
      assert.ok(step < 500, `seed ${seed} goes in a circle`);
      [hint] = hints(position, {}, hint?.why === "fill");
      assert.equal(!hint, stuck(position, {}));
      if (!hint || hint.why === "other") break;
      assert.equal(refusal(position, hint.action), null);
      position = after(position, hint.action, cards);
    }
    assert.ok(position.stock === 0 || refusal(position, { type: "deal" }) === "too_few_cards");
  }
});
