import assert from "node:assert/strict";
import test from "node:test";
import { retell, Story } from "../../client_demo/web/ui/story.js";

const told = (moments) => moments.map(({ kind, player, ms }) => [kind, player, ms].filter(Boolean).join(" "));

test("the lead changes only by a clear margin or a run, and goes by each racer's best", () => {
  const ada = [
    [0, 0, 0],
    [1, 0, 2],
    [2, 0, 10],
    [5, 0, 1],
    [7, 1, 12],
  ];
  const bo = [
    [0, 0, 0],
    [3, 0, 12],
    [6, 0, 40],
  ];
  const story = retell([
    { player: "ada", points: ada },
    { player: "bo", points: bo },
  ]);
  assert.deepEqual(told(story), ["lead ada 2", "lead bo 6", "run ada 7", "lead ada 7"]);
});

test("nothing is told of how a race stood on arriving, and nothing again after an undo", () => {
  const story = new Story();
  const hear = (runs, stock) =>
    told(
      story.hear([
        { player: "ada", runs, headway: 15 * runs, stock },
        { player: "bo", runs: 0, headway: 5, stock: 0 },
      ]),
    );
  assert.deepEqual(hear(6, 1), []);
  assert.deepEqual(hear(7, 0), ["lastDeal ada", "lastRun ada"]);
  assert.deepEqual([...hear(6, 1), ...hear(7, 0)], []);
  assert.deepEqual(hear(8, 0), ["cleared ada"]);
});
