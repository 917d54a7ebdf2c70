import assert from "node:assert/strict";
import test from "node:test";
import { opening, play } from "../../client_demo/js/rules.js";
import { moves } from "../../client_demo/web/play/hints.js";
import { Prediction } from "../../client_demo/web/play/prediction.js";
import { dice, layout } from "./support.js";

const [DEAL, UNDO, RESTART] = [{ type: "deal" }, { type: "undo" }, { type: "restart" }];

/** A prediction and a seat that judges as docs/protocol.md says, with a queue each way that the test empties by hand. */
class Link {
  up = [];
  down = [];
  accepted = [];

  constructor(seed = 1, rules = {}) {
    this.rules = rules;
    this.cards = layout(dice(seed));
    this.state = opening(this.cards, rules);
    this.reload();
  }

  reload(saved) {
    this.prediction = new Prediction(this.rules, (action) => this.up.push(action));
    if (saved) this.prediction.restore(JSON.parse(JSON.stringify(saved)));
    this.rejoin();
    this.deliver();
  }

  rejoin() {
    this.prediction.hold();
    this.up = [];
    this.down = [this.board()];
  }

  board(before) {
    const { position, past } = this.state;
    const columns = position.columns.map((column, index) => ({ index, ...column }));
    const changed = columns.filter(({ index }) => position.columns[index] !== before?.columns[index]);
    return { ...position, type: "board", seq: this.accepted.length, columns: changed, can_undo: !!past };
  }

  judge(code) {
    const { seq, ...action } = this.up.shift();
    if (seq <= this.accepted.length) return this.down.push(this.board());
    if (seq > this.accepted.length + 1) return this.down.push({ type: "error", code: "bad_seq", seq });
    if (code) return this.down.push({ type: "error", code, seq });
    const before = this.state.position;
    try {
      this.state = play(this.state, action, this.rules, this.cards);
    } catch {
      return this.down.push({ type: "error", code: "illegal_move", seq });
    }
    this.accepted.push(action);
    return this.down.push(this.board(before));
  }

  deliver() {
    const message = this.down.shift();
    return message.type === "board" ? this.prediction.board(message) : this.prediction.error(message);
  }

  settle() {
    while (this.up.length || this.down.length) {
      if (this.up.length) this.judge();
      else this.deliver();
    }
    assert.deepEqual(this.prediction.shown.position, this.state.position);
    assert.deepEqual([this.prediction.seq, this.prediction.pending], [this.accepted.length, []]);
  }

  act(...actions) {
    for (const action of actions) assert.equal(this.prediction.act(action), null);
  }

  get free() {
    return this.prediction.shown.position.columns.map(({ up }) => up.at(-1));
  }
}

test("an action shows at once, and only the new faces wait", () => {
  const link = new Link();
  const [first] = moves(link.state.position);
  link.act(first);
  assert.deepEqual(
    link.free.flatMap((card, at) => (card ? [] : [at])),
    [first.source],
  );
  assert.deepEqual(link.up, [{ ...first, seq: 1 }]);
  link.settle();
});

test("cards that were seen before do not wait again, and no others are known", () => {
  const link = new Link();
  link.act(DEAL);
  link.settle();
  link.act(RESTART, DEAL);
  assert.deepEqual(link.free, link.cards.stock[0]);
  link.act(DEAL);
  assert.deepEqual(link.free, Array(10).fill(null));
  link.settle();
});

test("errors for actions behind a refused one do not undo the new actions that reuse their numbers", () => {
  const link = new Link();
  link.act(DEAL, DEAL, DEAL);
  link.judge("illegal_move");
  assert.equal(link.deliver(), "refused");
  assert.equal(link.prediction.shown.position.stock, 5);
  link.act(DEAL, UNDO);
  link.settle();
  assert.deepEqual(link.accepted, [DEAL, UNDO]);
});

for (const stored of [0, 1, 3]) {
  test(`a link lost with ${stored} of 3 actions stored loses none and repeats none`, () => {
    const link = new Link();
    link.act(DEAL, DEAL, UNDO);
    for (let count = 0; count < stored; count++) link.judge();
    link.rejoin();
    link.act(DEAL);
    assert.deepEqual(link.up, []);
    link.settle();
    assert.deepEqual(link.accepted, [DEAL, DEAL, UNDO, DEAL]);
  });
}

test("a rate limit or an unavailable store delays actions and takes none back", () => {
  const link = new Link();
  link.act(DEAL, DEAL);
  link.judge("rate_limited");
  assert.equal(link.deliver(), "throttled");
  link.act(UNDO);
  link.prediction.retry();
  link.settle();
  link.act(DEAL);
  link.judge("unavailable");
  link.deliver();
  link.rejoin();
  link.settle();
  assert.deepEqual(link.accepted, [DEAL, DEAL, UNDO, DEAL]);
});

test("with no history, undo asks the server and moves wait for its answer", () => {
  const link = new Link();
  link.act(DEAL, DEAL);
  link.settle();
  link.reload();
  link.act(UNDO, UNDO);
  assert.equal(link.prediction.act(DEAL), "waiting");
  link.settle();
  assert.equal(link.prediction.act(UNDO), "nothing_to_undo");
});

test("a saved prediction brings its unanswered actions and its history through a reload", () => {
  const link = new Link();
  link.act(DEAL);
  link.settle();
  link.act(DEAL);
  link.reload(link.prediction.save());
  link.act(UNDO, UNDO);
  assert.equal(link.prediction.shown.position.stock, 5);
  link.settle();
  assert.deepEqual(link.accepted, [DEAL, DEAL, UNDO, UNDO]);
});

test("actions meant for a position that another device has left are dropped", () => {
  const link = new Link();
  link.act(DEAL, DEAL);
  link.up = [{ ...moves(link.state.position)[0], seq: 1 }];
  link.judge();
  link.rejoin();
  assert.equal(link.deliver(), true);
  link.settle();
  assert.equal(link.state.position.stock, 5);
});

test("a board from before a failover replaces a later one", () => {
  const link = new Link();
  link.act(DEAL);
  link.settle();
  [link.state, link.accepted] = [opening(link.cards), []];
  link.rejoin();
  link.settle();
});

test("under any timing, with lost links and reloads, the server gets exactly what was played", () => {
  for (let seed = 0; seed < 60; seed++) {
    const roll = dice(seed);
    const link = new Link(seed, { undo: ["free", "safe", "off"][seed % 3], relaxed: true, face_up: seed % 5 === 0 });
    const played = [];
    for (let step = 0; step < 400; step++) {
      const chance = roll(100);
      if (chance < 36) {
        const legal = moves(link.prediction.shown.position);
        const action = chance < 26 ? legal[roll(legal.length || 1)] : chance < 32 ? UNDO : chance < 35 ? DEAL : RESTART;
        if (action && !link.prediction.act(action)) played.push(action);
      } else if (chance < 66) link.up.length && link.judge();
      else if (chance < 96) link.down.length && link.deliver();
      else if (chance < 99) link.rejoin();
      else link.reload(link.prediction.save());
    }
    link.settle();
    assert.deepEqual(link.accepted, played, `seed ${seed}`);
  }
});
