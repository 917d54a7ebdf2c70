"""A ban is copied into the daily's leaderboard, the ratings and an event's table. No copy may outlast an unban."""

import asyncio
from itertools import count

from spider_race.store import players
from tests.daily.support import begin, finish, listed
from tests.events.support import table
from tests.events.test_people import league
from tests.match.support import beat, board, nothing_due


async def test_a_ban_that_stalls_after_any_look_at_the_player_cannot_undo_the_unban(server, noon, monkeypatch):
    event, ada, _ = await league(server)
    day = (await begin(server, ada))["day"]
    await finish(server, ada, [])
    await beat(server, ada, await server.client("Cy"))

    async def places():
        return await listed(server, date=day), await board(server), table(await event.get())

    async def unban():
        await server.hub.players.ban(ada.player, False)
        await nothing_due(server, "listing")

    before, named, looks_left, banning = await places(), players.named, 0, None
    assert ["Ada" in repr(each) for each in before] == [True] * 3

    async def stalling(store, player):
        nonlocal looks_left
        found = await named(store, player)
        if asyncio.current_task() is banning:
            looks_left -= 1
            if looks_left == 0:
                await asyncio.create_task(unban())
        return found

    monkeypatch.setattr(players, "named", stalling)
    for stall_at in count(1):
        looks_left = stall_at
        banning = asyncio.create_task(server.hub.players.ban(ada.player))
        await banning
        if looks_left > 0:
            break
        await event.table_becomes(*before[2])
        assert await places() == before, stall_at
    assert stall_at > 6
    assert "Ada" not in repr(await places())
