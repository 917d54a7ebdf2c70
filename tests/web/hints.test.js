import assert from "node:assert/strict";
import test from "node:test";
import { after, opening, refusal } from "../../client_demo/js/rules.js";
import { bestMove, hints, stuck } from "../../client_demo/web/play/hints.js";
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
    const [hint] = hints(position, {});
    assert.equal(hint.why, "fill");
    position = after(position, hint.action);
  }
  assert.equal(hints(position, {})[0].why, "deal");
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

test("a hint does not take away a run that is needed for the next deal", () => {
  const position = table([`0 ${run("K2", "S")}`, "0 AS", "0 9H"], { rest: "0", stock: 1 });
  assert.equal(followed(position, {}).stock, 0);
});

test("the hints do not take back the filling of a gap", () => {
  // As the deal practice-2 stands after 93 hints.
  const runs = ["K5", "33", "33", "K3", "85", "KT", "QQ"].map((ranks) => `0 ${run(ranks, "S")}`);
  const position = table([...runs, "0", "0 AS"], { rest: "0", stock: 2, runs: 4 });
  assert.equal(followed(position, {}, undefined, 1).stock, 1);
});

test("followed hints are legal, never come back to a position, and end only when the stock is dealt", () => {
  for (let seed = 0; seed < 36; seed++) {
    const cards = layout(dice(seed), ["S", "S", "SH", "SHDC"][seed % 4]);
    const rules = [{}, { relaxed: true }, { face_up: true }][seed % 3];
    assert.equal(followed(opening(cards, rules).position, rules, cards, -1).stock, 0, `seed ${seed}`);
  }
});

/** Follows the first hint until there is none, or until `stock` deals are left. */
function followed(position, rules, cards, stock = 0) {
  const visited = new Set();
  while (position.stock > stock) {
    const [hint] = hints(position, rules);
    if (!hint) break;
    assert.ok(!visited.has(JSON.stringify(position)), "the hints go in a circle");
    visited.add(JSON.stringify(position));
    assert.equal(refusal(position, hint.action, rules), null);
    position = after(position, hint.action, cards);
  }
  return position;
}
