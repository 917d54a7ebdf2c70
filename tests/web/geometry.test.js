import assert from "node:assert/strict";
import test from "node:test";
import { measure, spread } from "../../client_demo/web/table/geometry.js";
import { run, table } from "./support.js";

const SIZES = [
  [200, 130],
  [200, 200],
  [320, 400],
  [360, 520],
  [560, 375],
  [667, 300],
  [768, 900],
  [1440, 800],
  [3840, 2000],
];
const [LONG] = table([`5 ${run("KA", "H").replace("7H", "7S")} ${run("Q2", "D")} ${run("6A", "S")}`]).columns;

test("columns, stock and slots stay on the table and apart, for either hand", () => {
  for (const [across, down] of SIZES) {
    for (const leftHanded of [false, true]) {
      const { width, height, xs, top, bottom, stock, slots, slotScale } = measure(across, down, { leftHanded });
      const box = ({ x, y }, scale = 1) => {
        const [dx, dy] = [(width * (1 - scale)) / 2, (height * (1 - scale)) / 2];
        return [x + dx, y + dy, x + width - dx, y + height - dy];
      };
      const apart = (a, b) => a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
      const fixed = [...xs.map((x) => [x, top, x + width, bottom]), ...slots.map((slot) => box(slot, slotScale))];
      for (const deal of stock) {
        const all = [...fixed, box(deal)];
        for (const a of all) {
          assert.ok(
            a[0] >= 0 && a[1] >= 0 && a[2] <= across && a[3] <= down,
            `${across}x${down}: ${a} is off the table`,
          );
          assert.ok(
            all.every((b) => a === b || apart(a, b)),
            `${across}x${down}: ${a} overlaps`,
          );
        }
      }
      assert.equal(stock[0].x < across / 2, leftHanded);
    }
  }
});

test("any column fits any table", () => {
  for (const [across, down] of SIZES) {
    const geometry = measure(across, down);
    for (let cards = 1; cards <= 80; cards++) {
      const edges = spread({ down: 5, up: Array(cards).fill("5S") }, geometry);
      assert.ok(edges.at(-1) <= geometry.bottom + 0.01, `${cards} cards at ${across}x${down}`);
      assert.ok(edges.every((edge, at) => !at || edge > edges[at - 1]));
    }
  }
});

test("on a phone, each face of a 35-card column shows 10 pixels, and opens to its full index", () => {
  assert.equal(LONG.down + LONG.up.length, 35);
  for (const geometry of [measure(360, 520), measure(560, 375)]) {
    const edges = spread(LONG, geometry);
    for (let at = 5; at < 35; at++) {
      assert.ok(edges[at + 1] - edges[at] >= 10);
      const opened = spread(LONG, geometry, at);
      assert.ok(opened[at + 1] - opened[at] >= geometry.index - 0.01);
    }
  }
});
