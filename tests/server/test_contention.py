"""Many connections and processes at one room at once."""

import asyncio
import json
import random

from spider_race.race.replay import checking
from spider_race.store.redis.scripts import APPEND, pack
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race


def back_and_forth(seq):
    return {"type": "deal" if seq % 2 else "undo"}


async def stored_actions(server, code):
    """How many each racer has in the replay, which must verify."""
    answer = await server.get(f"/api/rooms/{code}/replay")
    checking.check(checking.read(answer.text))
    return {game["player"]: len(game["actions"]) for game in answer.json()["players"]}


async def test_a_seat_that_hops_between_processes_with_actions_in_flight_applies_each_once(serve):
    servers, chance = [await serve(rate_limits="off") for _ in range(2)], random.Random(1)
    ada, bo = await servers[0].client("Ada"), await servers[1].client("Bo")
    code = await race(ada, bo)
    for _ in range(15):
        new = await chance.choice(servers).client(token=ada.token)
        for seq in range(ada.seq + 1, ada.seq + chance.randint(2, 90)):
            await ada.send(**back_and_forth(seq), seq=seq)
        await new.ask("join", "board", code=code)
        await ada.expect("error", code="replaced")
        assert ada.seq <= new.seq
        ada = new
        await ada.play(back_and_forth(ada.seq + 1))
    await ada.ask("stop")
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    assert [m["seq"] for m in bo.heard if m["type"] == "progress"] == list(range(1, ada.seq + 1))
    assert await stored_actions(servers[0], code) == {ada.player: ada.seq, bo.player: 0}


async def test_a_rush_for_seats_fills_each_once_and_every_answered_action_counts(serve):
    servers = [await serve(rate_limits="off") for _ in range(3)]
    host, *guests = [await servers[number % 3].client() for number in range(20)]
    code = await lobby(host, seats=16, rules={"grace": 1})
    for guest in guests:
        await guest.send("join", code=code)
    seated = [host, *[guest for guest in guests if (await guest.read())["type"] == "room"]]
    assert len(seated) == 16

    async def play(racer):
        await racer.send("ready")
        await racer.expect("board", seq=0)
        for seq, action in enumerate(EASY_LINE, 1):
            await racer.send(**action, seq=seq)
        while racer.room["phase"] != "finished":
            await racer.read()
        await racer.sync()

    await asyncio.gather(*map(play, seated))
    assert await stored_actions(servers[1], code) == {racer.player: racer.seq for racer in seated}


async def test_a_racer_who_plays_into_the_end_of_the_grace_keeps_all_that_was_answered(serve):
    here, there = await serve(rate_limits="off"), await serve(rate_limits="off")
    ada, bo = await here.client("Ada"), await there.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE)
    moving = asyncio.create_task(here.advance(120))
    while bo.heard[-1]["type"] != "error":
        await bo.send(**back_and_forth(bo.seq + 1), seq=bo.seq + 1)
        while (await bo.read())["type"] not in ("board", "error"):
            pass
    await moving
    assert bo.heard[-1]["code"] == "not_racing"
    await ada.expect("room", phase="finished")
    assert (await stored_actions(here, code))[bo.player] == bo.seq


async def test_an_old_connections_refusal_does_not_cancel_the_new_ones_action_in_the_same_batch(server):
    ada = await server.client()
    code = await race(ada)
    store = server.hub.store
    key, epoch = store.keys.room(code), (await server.secrets_of(code)).room.players[0].epoch
    batch = [(key, ada.player, each, 0, 1, bytes(8), False) for each in ("older", epoch)]
    assert await store.redis.run(APPEND, [key], "", pack(batch)) == [[0, b"replaced"]]


async def test_all_that_a_batch_has_for_a_racer_takes_one_write_and_keeps_its_order(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada, bo)
    await bo.sync()
    sessions = {session.player.id: session for session in server.site.sessions}
    session, writes = sessions[bo.player], []
    socket = session.write
    session.write = lambda frames: (writes.append(frames), socket(frames))
    for seq in (1, 2):
        for racer in (ada, bo):
            sessions[racer.player].receive(json.dumps({**back_and_forth(seq), "seq": seq}).encode(), text=True)
    heard = [await bo.read() for _ in range(4)]
    assert [(m["type"], m["seq"]) for m in heard] == [("progress", 1), ("board", 1), ("progress", 2), ("board", 2)]
    assert len(writes) == 1
