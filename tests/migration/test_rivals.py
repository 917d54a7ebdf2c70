"""Scores begin from the races that a release stored."""

from collections import Counter

import pytest

from spider_race.features.rivals import Rivals
from spider_race.features.rivals.rules import meeting_in
from spider_race.store import players
from spider_race.store.migrations import rivals
from spider_race.store.migrations.migration import Migration
from tests.match.support import nothing_due
from tests.migration import export
from tests.support.redis_keys import keys_like


@pytest.mark.parametrize("name", ["1-lived-in", "2-says-1", "2-lived-in", "2-archive"])
async def test_the_scores_are_those_of_the_stored_rooms_and_nothing_counts_twice(serve, load, tmp_path, name):
    await load(name)
    server = await serve(archive=tmp_path.as_uri() if (export.STORES / name / "archive").exists() else None)
    hub, service = server.hub, Rivals(server.hub)
    await nothing_due(server, "settle", "erase")
    everyone = {player async for some in players.everyone(hub.store) for player in some}

    async def scores():
        found = {player: (await service.page(player, 0, 100))[1] for player in everyone}
        return Counter(
            {
                (player, rival.player, outcome): getattr(rival, outcome)
                for player, own in found.items()
                for rival in own
                for outcome in ("won", "lost", "drawn")
                if player < rival.player and await players.is_welcome(hub.store, player)
            }
        )

    once = await scores()
    rooms = [await hub.rooms.read(key[-8:].decode()) for key in await keys_like(hub.store, "*:room:????????")]
    welcome = {player for player in everyone if await players.is_welcome(hub.store, player)}
    meetings = {(met.pair, met.race): met for room, _ in rooms if (met := meeting_in(room)) and {*met.pair} <= welcome}
    assert once == Counter((*met.pair, met.outcome) for met in meetings.values()) and once.total()

    for step in (rivals.gather_meetings, rivals.begin_scores):
        await step(Migration(hub.store, server.settings))
    for snapshot in rooms:
        await service.count_race(snapshot)
    assert await scores() == once
    assert await keys_like(hub.store, "*:meetings:*") == []
