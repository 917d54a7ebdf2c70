"""A short run of bench/faults.py, and proof that its check can fail."""

import copy
from collections import defaultdict
from dataclasses import replace as replace_field

import pytest
from msgspec.structs import replace

from bench.storm import archives, audit
from bench.storm.kinds import entrants
from bench.storm.redises import Cluster
from bench.storm.storm import Plan, storm
from spider_race.race import log

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

# A server that answers first and stores a moment later.
HASTY = """
import asyncio
from spider_race.store.redis.client import APPEND, RedisClient
run, queue = RedisClient.run, asyncio.Lock()
async def later(*arguments):
    async with queue:
        await asyncio.sleep(0.2)
        await run(*arguments)
async def hasty(link, script, *rest):
    if script is not APPEND:
        return await run(link, script, *rest)
    asyncio.ensure_future(later(link, script, *rest))
    return []
RedisClient.run = hasty
"""

# A server that dies just before or after some of the writes that open, close or score a round.
FRAIL = """
import os, random
from spider_race.store.transaction import Transaction
run = Transaction.run
async def frail(change):
    turns = any(":event:" in command[1] and "record" in command for command in change.commands)
    if not turns or random.random() > 0.15:
        return await run(change)
    if random.random() < 0.7:
        await run(change)
    open({deaths!r}, "a").write("x")
    os._exit(9)
Transaction.run = frail
"""


async def test_the_history_holds_through_every_fault_and_each_check_can_fail(own_redis):
    outcome = await storm(own_redis, Plan(seed=7, faults=13, tables=2, gap_days=430))
    assert outcome.problems == [] and outcome.outlasted > 20
    assert any(log.credit(played) for _, logs in outcome.stored.rooms.values() for played in logs.values())
    assert len(outcome.faults) == 13 and outcome.history.errors["unavailable"] and outcome.history.resumed
    assert outcome.history.notices
    assert {room.kind for room, _ in outcome.stored.rooms.values()} == {
        "friendly",
        "match",
        "recorded",
        "daily",
        "event",
    }

    game = next(g for g in outcome.history.games if g.finished and g.finished["kind"] == "match" and g.answered)
    code, player = game.code, game.player
    room, logs = outcome.stored.rooms[code]

    def found_after(damage):
        seen, stored = copy.deepcopy((game, outcome.stored))
        damage(seen, stored)
        return "\n".join(audit.problems([seen], stored))

    def with_log(played):
        return lambda _, stored: stored.rooms[code].logs.update({player: played})

    def with_room(changed):
        return lambda _, stored: stored.rooms.update({code: stored.rooms[code]._replace(room=changed)})

    rating = outcome.stored.of_kind["matches"].ratings[player]
    recorded = [each for each, _ in outcome.stored.rooms.values() if each.kind == "recorded"]
    second = next(each for each in recorded if each.players[-1].rating)
    first, third = (
        second.players[1].source.code,
        outcome.stored.rooms[second.code]._replace(room=replace(second, code="X")),
    )
    alone = outcome.stored.rooms[first]._replace(room=outcome.stored.rooms[first].room.without("ghost"))

    def rated_twice(_, stored):
        ratings, racer = stored.of_kind["matches"].ratings, second.players[1].person
        ratings[racer] = replace(ratings[racer], matches=ratings[racer].matches + 1)

    def counted_twice(_, stored):
        table = next(club.table for club in stored.of_kind["members"].values() if club.table)
        table.update({player: (2 * points, 2) for player, (points, _) in table.items()})

    for damage, complaint in [
        (counted_twice, "the month has"),
        (rated_twice, "their rating"),
        (lambda _, stored: stored.of_kind["recordings"].told.clear(), "just one notice"),
        (lambda _, stored: next(iter(stored.scores.values())).update(won=1), "their score"),
        (lambda _, stored: stored.scores.popitem(), "their score"),
        (lambda _, stored: stored.rooms.update(X=third), "more than two"),
        (lambda _, stored: stored.rooms.update({first: alone}), "the recording is lost"),
        (lambda _, stored: stored.of_kind["recordings"].waiting.add(first), "only opponent"),
        (lambda _, stored: stored.of_kind["recordings"].verdicts.update({first: None}), "one verdict"),
        (with_log(logs[player][:-8]), "the log is not"),
        (with_log(logs[player] + logs[player][-8:]), "the log is not"),
        (lambda seen, _: seen.boards[-1]["columns"][0]["up"].append("AS"), "not what the log gives"),
        (lambda seen, _: seen.times.update({1: (0, 0)}), "not when it was made"),
        (with_room(replace(room, phase="racing")), "has not ended"),
        (with_room(room.with_member(player, via="gone")), "shown as online"),
        (with_room(room.with_member(player, result=replace(room.seat(player).result, place=9))), "replay fails"),
        (lambda _, stored: stored.races[player].append(stored.races[player][0]), "their history"),
        (lambda _, stored: stored.of_kind["matches"].ratings.update({player: replace(rating, mu=0)}), "their rating"),
        (lambda _, stored: stored.of_kind["matches"].verdicts.update({code: None}), "not settled"),
        (lambda _, stored: stored.of_kind["dailies"].pop(), "daily leaderboard"),
    ]:
        assert complaint in found_after(damage)


async def test_no_race_is_lost_on_its_way_to_an_archive_that_comes_and_goes(own_redis):
    only = ("archive away", "server killed", "Redis killed and restarted")
    with archives.started("folder") as archive:
        outcome = await storm(own_redis, Plan(seed=7, faults=3, servers=2, tables=1, archive=archive, only=only))
        assert outcome.problems == [] and len(outcome.faults) == 3 and archives.files_in(archive.url)


async def test_a_server_that_answers_before_it_stores_is_caught(own_redis):
    plan = Plan(seed=7, faults=2, servers=1, tables=2, only=("Redis killed and restarted",), prelude=HASTY, patience=20)
    outcome = await storm(own_redis, plan)
    assert any("was answered, but the resumed board is at" in problem for problem in outcome.problems)


async def test_events_hold_when_servers_die_as_rounds_turn_and_each_check_can_fail(tmp_path):
    """On a cluster, since the other storms play events on one Redis."""
    deaths = tmp_path / "deaths"
    deaths.touch()
    prelude, only = FRAIL.format(deaths=str(deaths)), ("Redis killed and restarted",)
    plan = Plan(7, 40, tables=2, only=only, prelude=prelude, another=lambda: len(deaths.read_text()) < 5)
    with Cluster(tmp_path) as redises:
        outcome = await storm(redises, plan)
    assert outcome.problems == [] and len(deaths.read_text()) >= 5 and outcome.stored.scores

    rooms, found = [room for room, _ in outcome.stored.rooms.values()], outcome.stored.of_kind["entrants"]
    code = next(room for each in found.values() for codes in each.entered.values() for room in codes)
    room = outcome.stored.rooms[code].room
    event, player = room.owner.event, room.players[0].player
    doubled = replace_field(found[event], points=found[event].points | {player: found[event].points[player] * 2})
    for extra, stored, complaint in [
        ([replace(room, code="OTHER")], found, "more than one attempt"),
        ([replace(room, deal=replace(room.deal, seed="other"))], found, "more than one deal"),
        ([replace(room, public_at=0)], found, "more than one instant"),
        ([], found | {event: doubled}, "the table has the points"),
        ([], found | {event: replace_field(found[event], entered=defaultdict(list))}, "each attempt once"),
    ]:
        assert complaint in "\n".join(entrants.problems(rooms + extra, stored))
