// The JavaScript client against a real server, whose address test_javascript.py gives.

import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { codeIn, siteOf } from "../../client_demo/js/address.js";
import { Client, recover } from "../../client_demo/js/node.js";

const { SERVER, EASY, EASY_LINE, EVENT } = JSON.parse(process.env.GIVEN);
const easy = { deal: EASY, rules: { countdown: 0 } };

async function connect(t, options, address = SERVER) {
  const client = await Client.connect(address, options);
  t.after(() => client.close());
  return client;
}

async function begin(host, ...guests) {
  const { code } = await host.create({ ...easy, seats: 1 + guests.length });
  for (const guest of guests) await guest.join(`${SERVER}/r/${code}`);
  for (const racer of [host, ...guests]) await racer.ready();
  for (const racer of [host, ...guests]) await racer.started();
  return code;
}

/** A relay that drops the next "request" or "answer", as `lose` says, and the connection with it. */
async function wire(t) {
  const relay = net.createServer((near) => {
    const far = net.connect(new URL(SERVER).port, "127.0.0.1");
    const cut = () => [near, far].map((socket) => socket.destroy());
    const pass = (from, to, what) => {
      from.on("error", cut).on("close", cut);
      from.on("data", (data) => {
        if (relay.lose !== what) return to.write(data);
        relay.lose = null;
        return cut();
      });
    };
    pass(near, far, "request");
    pass(far, near, "answer");
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => relay.close());
  return Object.assign(relay, { url: `127.0.0.1:${relay.address().port}` });
}

test("two race, are watched, react, and meet again as rivals", async (t) => {
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo", "Cy"].map((name) => connect(t, { name })));
  const code = await begin(ada, bo);
  await cy.watch(code);
  const heard = [];
  cy.listening((message) => heard.push(message.emote));
  await ada.react("good_luck");
  await cy.until(() => heard.includes("good_luck"));
  await assert.rejects(ada.move({ source: 0, target: 1, count: 13 }), { code: "illegal_move" });
  await Promise.all(EASY_LINE.map((action) => ada.play(action)));
  assert.ok(ada.board.won && !ada.racing);
  await bo.until(() => bo.progress.get(ada.player)?.runs === 8 || !bo.racing);
  await bo.stop();
  assert.deepEqual(
    (await cy.finished()).standings.map(({ name }) => name),
    ["Ada", "Bo"],
  );
  assert.equal((await bo.review()).player, bo.player);
  assert.equal((await bo.playOn()).kind, "practice");
  assert.equal((await bo.hint()).seq, 0);
  assert.notEqual((await ada.rematch()).code, code);
  await ada.leave();
  assert.throws(() => ada.room, { code: "not_in_room" });
  await ada.block(bo.player);
  await ada.block(bo.player, false);
  assert.ok(Array.isArray(await ada.rivals()));
});

test("the server takes every move that the board lists, and refuses the others", async (t) => {
  const ada = await connect(t);
  await ada.create({ ...easy, seats: 1, deal: { seed: "spider" }, rules: { countdown: 0, suits: 2 } });
  await ada.ready();
  await ada.started();
  for (let step = 0; step < 4; step++) {
    const { columns } = ada.board;
    const taken = [];
    for (const { index: source, up } of columns) {
      for (let count = 1; count <= Math.min(up.length, 3); count++) {
        for (const { index: target } of columns) {
          if (
            await ada.move({ source, target, count }).then(
              () => ada.undo(),
              () => null,
            )
          )
            taken.push({ source, target, count });
        }
      }
    }
    assert.deepEqual(ada.board.moves(), taken);
    await (step === 1 ? ada.deal() : ada.move(taken[0]));
  }
});

test("a club, an invitation and its notice, and a recovery code", async (t) => {
  const [ada, bo] = await Promise.all(["Ada", "Bo"].map((name) => connect(t, { name })));
  const { code, invite } = await ada.clubs.start("Office");
  assert.equal((await bo.clubs.join(invite)).members.length, 2);
  await assert.rejects(bo.clubs.rename(code, "Mine"), { status: 403 });
  assert.equal((await ada.clubs.rename(`${SERVER}/c/${code}`, "Lunch")).name, "Lunch");
  assert.deepEqual([await bo.clubs.daily(code), await bo.clubs.month(code)], [[], []]);
  const room = await ada.create(easy);
  await ada.invite(bo.player);
  const notice = (await bo.notices()).find(({ kind }) => kind === "invitation");
  assert.equal(codeIn(notice.path), room.code);
  assert.ok((await bo.notices([notice.id])).find(({ id }) => id === notice.id).read);
  await bo.decline(ada.player, { room: room.code });
  await ada.clubs.openLobby(code, room.code);
  assert.equal((await bo.clubs.get(code)).lobbies.length, 1);
  assert.deepEqual(
    (await ada.openRooms()).map((open) => open.code),
    [room.code],
  );
  assert.match(await bo.calendar(code), /^http/);
  await bo.clubs.leave(code);
  assert.deepEqual(await bo.clubs.mine(), []);
  const again = await connect(t, { token: await recover(SERVER, await bo.recoveryCode()) });
  assert.deepEqual([again.player, again.name], [bo.player, "Bo"]);
});

test("a match can be waited for, or given up", async (t) => {
  const [ada, bo] = await Promise.all([connect(t, { bot: true }), connect(t, { bot: true })]);
  const waiting = new AbortController();
  const stop = ada.listening(({ type }) => type === "queued" && waiting.abort());
  await assert.rejects(ada.match(1, waiting), { name: "AbortError" });
  stop();
  const [one, other] = await Promise.all([ada.match(), bo.match()]);
  assert.equal(one.code, other.code);
});

test("an event's rounds come one by one", async (t) => {
  const ada = await connect(t, { name: "Ada" });
  for await (const board of ada.rounds(`${SERVER}/e/${EVENT}`)) {
    assert.deepEqual([board.seq, ada.room.owner.event], [0, EVENT]);
    break;
  }
  assert.ok(ada.racing && ada.event.me.entered);
});

for (const lost of ["request", "answer"]) {
  test(`a call whose ${lost} is lost counts once`, async (t) => {
    const relay = await wire(t);
    const ada = await connect(t, {}, relay.url);
    const cutOff = (call) => Object.assign(relay, { lose: lost }) && call();
    await cutOff(() => ada.create({ ...easy, seats: 1 }));
    await cutOff(() => ada.ready());
    await ada.started();
    for (const seq of [1, 2]) assert.equal((await cutOff(() => ada.deal())).stock, 5 - seq);
    await assert.rejects(
      cutOff(() => ada.react("oops")),
      { code: "offline" },
    );
    assert.equal((await cutOff(() => ada.stop())).standings[0].seq, 2);
  });
}

test("a client that was cut off leaves its seat to another device", async (t) => {
  const relay = await wire(t);
  const older = await connect(t, {}, relay.url);
  const newer = await connect(t, { token: older.token });
  const code = await begin(older);
  relay.lose = "answer";
  await newer.join(code);
  await assert.rejects(older.finished(), { code: "replaced" });
  assert.equal((await newer.deal()).seq, 1);
  await older.join(code);
  assert.equal((await older.deal()).seq, 2);
});

test("each way to fail names its cause", async (t) => {
  const relay = await wire(t);
  const ada = await connect(t, { patience: 0.1 }, relay.url);
  await assert.rejects(ada.join("x".repeat(9000)), /may have 8192 bytes/);
  await assert.rejects(ada.join("\ud800"), { code: "bad_message" });
  await assert.rejects(ada.create({ suits: 2 }), /belongs in rules/);
  await assert.rejects(ada.deal(), { code: "not_racing" });
  relay.close().lose = "request";
  await assert.rejects(ada.create(easy), /Gave up after 0.1 s/);
  await assert.rejects(Client.connect(relay.url), /No Spider Race server answers/);
  await assert.rejects(Client.connect(SERVER, { token: "stale" }), { code: "bad_token" });
  const bo = await connect(t);
  bo.close();
  await assert.rejects(bo.ready(), /closed/);
});

test("an address may be any link of the site", () => {
  for (const end of ["", "/", "/ws", "/r/ABCD2345?lang=nb", "/e/ABCD2345/", "/c/ABCD2345", "/watch/ABCD2345"]) {
    assert.equal(siteOf(` https://a.example/spider${end}\n`), "https://a.example/spider/");
  }
  assert.equal(siteOf("wss://a.example/ws"), "https://a.example/");
  assert.equal(siteOf("localhost:8080"), "http://localhost:8080/");
});
