"""The queue, through real sockets and several servers."""

import asyncio
import signal
from collections import Counter

import pytest
from msgspec import msgpack

from spider_race.features.match.rules.matching import Ticket
from spider_race.features.match.rules.rating import Rating
from spider_race.features.match.store import queue
from spider_race.features.match.store.ratings import Ratings
from spider_race.store import players, pool, processes
from spider_race.store.redis.client import Unavailable
from tests.match.support import matched, nothing_due, paired, queued
from tests.support.peer import lobby
from tests.support.server import ServerProcess
from tests.support.waiting import until


def names(room):
    return {seat["name"] for seat in room["players"]}


async def test_players_on_two_processes_get_one_blind_ranked_race(serve):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await there.client("Bo", codec="msgpack")
    await matched(here, ada, bo)
    room = ada.room
    assert (room["kind"], room["ranked"], room["spectate"], room["seats"]) == ("match", True, "blind", 2)
    assert (room["host"], room["named"], room["seed"], names(room)) == (None, None, None, {"Ada", "Bo"})
    assert room["rules"] == {
        "suits": 1,
        "undo": "free",
        "relaxed": False,
        "face_up": False,
        "countdown": 5,
        "time_limit": 900,
        "grace": 120,
    }
    assert all(seat["ready"] for seat in room["players"])
    assert ada.columns[ada.player] == bo.columns[bo.player]
    assert await queued(here) == 0


async def test_a_crowd_on_three_processes_is_paired_once_each_with_a_deal_for_each_pair(serve):
    servers = [await serve() for _ in range(3)]
    await servers[0].stock(*(f"crowd {number}" for number in range(6)))
    crowd = [await servers[number % 3].client(f"P{number}") for number in range(12)]
    await asyncio.gather(*(peer.send("match", suits=1) for peer in crowd))
    rooms = await asyncio.gather(*(peer.expect("room") for peer in crowd))
    assert list(Counter(room["code"] for room in rooms).values()) == [2] * 6
    assert len({room["commitment"] for room in rooms}) == 6
    assert all(peer.seat() for peer in crowd)


async def test_other_suit_counts_and_declared_bots_wait_apart(server):
    two, program = await server.client("Two"), await server.client("Program", bot=True)
    await two.ask("match", "queued", suits=2)
    await program.ask("match", "queued", suits=1)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await paired(server, ada, bo)
    assert (await queued(server, 1), await queued(server, 2)) == (1, 1)
    assert await two.refused("match", suits=3) == "bad_message"


@pytest.mark.slow
async def test_a_far_rating_waits_until_the_gap_has_widened(server):
    ada, bo, cy, di = [await server.client(name) for name in ("Ada", "Bo", "Cy", "Di")]
    await server.hub.store.redis.call(
        "HSET", Ratings(server.hub.store, 1)._ratings, ada.player, msgpack.encode(Rating(mu=125))
    )
    assert (await ada.ask("match", "queued", suits=1))["rating"] == 4500
    await paired(server, bo, cy)
    await server.stock("far")
    await di.ask("match", "queued", suits=1)
    await server.advance(56)
    assert names(await ada.expect("room")) == {"Ada", "Di"}


@pytest.mark.parametrize("how", ["cancel", "close", "another room", "in and out of a room", "banned"])
async def test_nobody_is_paired_with_someone_who_has_gone(serve, how):
    here, there = await serve(), await serve()
    gone = await there.client("Gone")
    await gone.ask("match", "queued", suits=1)
    if how == "cancel":
        await gone.ask("cancel_match", "match_cancelled")
        assert await queued(here) == 0
    elif how == "close":
        await gone.close()
    elif how == "banned":
        await here.ban(gone.player)
        await gone.expect("error", code="banned")
    else:
        await lobby(gone)
        if how == "in and out of a room":
            await gone.ask("leave", "left")
    ada, bo = await here.client("Ada"), await here.client("Bo")
    await paired(here, ada, bo)
    assert names(ada.room) == {"Ada", "Bo"}


async def test_a_ticket_whose_process_has_a_heartbeat_but_no_subscription_is_not_paired(server):
    ada, bo, gone = [await server.client(name) for name in ("Ada", "Bo", "Gone")]
    store, now = server.hub.store, server.now()
    await processes.register(store, "dead", now)
    await queue.Queues(store).enter(Ticket("t", gone.player, 1, 1500, False, now, "dead"), None, now)
    await paired(server, ada, bo)
    assert (names(ada.room), await queued(server)) == ({"Ada", "Bo"}, 0)


@pytest.mark.slow
async def test_a_player_whose_process_was_just_killed_is_not_paired(server, redis_url, key_prefix):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    async with ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix) as doomed:
        await (await doomed.client("Gone")).ask("match", "queued", suits=1)
        await doomed.stop(signal.SIGKILL)
    await paired(server, ada, bo)
    assert (names(ada.room), await queued(server)) == ({"Ada", "Bo"}, 0)


@pytest.mark.parametrize("suits", [1, 2])
async def test_a_second_tab_takes_over_the_wait_and_never_meets_the_first(serve, suits):
    here, there = await serve(), await serve()
    first = await here.client("Ada")
    await first.ask("match", "queued", suits=suits)
    second, bo = await there.client(token=first.token), await here.client("Bo")
    await paired(here, second, bo)
    await first.expect("error", code="replaced")
    assert (names(bo.room), first.room, await queued(here, suits)) == ({"Ada", "Bo"}, None, 0)


async def test_a_player_with_a_match_to_play_gets_that_one_and_no_other(server):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = await matched(server, ada, bo)
    await cy.ask("match", "queued", suits=1)
    again = await server.client(token=ada.token)
    assert (await again.ask("match", suits=1))["code"] == code
    await again.expect("board", seq=0)

    await again.ask("stop")
    await server.stock("next")
    assert names(await again.ask("match", suits=1)) == {"Ada", "Cy"}


async def test_after_15_seconds_alone_a_bot_is_offered_and_the_wait_goes_on(server):
    def offers():
        return [message for message in ada.heard if message["type"] == "bot_offer"]

    ada = await server.client("Ada")
    since = (await ada.ask("match", "queued", suits=1))["since"]
    await server.advance(10)
    await ada.sync()
    assert not offers() or server.now() >= since + 15_000  # real time passes too
    await server.advance(5)
    if not offers():
        await ada.expect("bot_offer")
    await server.stock("late")
    await (await server.client("Bo")).send("match", suits=1)
    assert names(await ada.expect("room")) == {"Ada", "Bo"}
    assert offers() == [{"type": "bot_offer", "suits": 1}]


@pytest.mark.slow
async def test_with_no_proven_deal_the_pair_is_told_and_waits_for_one(server, monkeypatch):
    monkeypatch.setattr(server.hub.pool, "try_take", lambda suits: pool.take(server.hub.store, suits))  # none is proved
    ada, bo = await server.client("Ada"), await server.client("Bo")
    for peer in (ada, bo):
        await peer.send("match", suits=1)
    for peer in (ada, bo):
        await peer.expect("preparing", suits=1)
    assert ada.room is None
    await server.stock("at last")
    code = (await ada.expect("room"))["code"]
    assert (await server.secrets_of(code)).room.deal.seed == "at last"


@pytest.mark.slow
async def test_a_match_is_made_when_every_hint_is_lost(serve):
    here, there = await serve(), await serve()
    for server in (here, there):
        del server.hub.lease.listeners[queue.TOPIC]
    await paired(here, await here.client("Ada"), await there.client("Bo"))


async def test_a_pairing_whose_process_fails_before_the_room_is_made_still_gets_its_room(server, monkeypatch):
    failed = asyncio.Event()

    async def fail(room):
        monkeypatch.undo()
        failed.set()
        raise Unavailable("the process is gone")

    monkeypatch.setattr(server.hub.rooms, "create", fail)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    pairing = asyncio.create_task(paired(server, ada, bo))
    await failed.wait()
    await server.advance(5)
    assert (await server.secrets_of(await pairing)).room.deal.seed == "match"
    await nothing_due(server, "pairing")


async def test_a_ban_that_no_hint_told_of_makes_no_room_and_the_other_keeps_their_place(server):
    cheat, ada, bo = [await server.client(name) for name in ("Cheat", "Ada", "Bo")]
    await cheat.ask("match", "queued", suits=1)
    await players.update(server.hub.store, cheat.player, banned=1)
    await server.stock("lost", "kept")
    await ada.send("match", suits=1)
    await cheat.expect("error", code="banned")
    await until(lambda: queued(server))
    assert names(await bo.ask("match", suits=1)) == {"Ada", "Bo"}
    assert await cheat.refused("match", suits=1) == "banned"


async def test_a_site_can_keep_matches_for_those_who_have_signed_in(serve):
    server = await serve(ranked_needs_jwt=True, jwt_key="k" * 32)
    assert await (await server.client()).refused("match", suits=1) == "sign_in_first"
