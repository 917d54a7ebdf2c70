"""A ruling on a win reaches the best time on the player's page."""

from spider_race.features.daily import moderation
from spider_race.features.players import Raced, add_race, rule_on_time
from spider_race.live.operator import Operator
from tests.daily.conftest import noon as noon
from tests.daily.support import begin, finish


def win(code, ms, timed=True):
    return Raced(code, "daily", 1, 0, 0, 1, 1, True, ms, 8, 140, 100, timed)


async def test_the_best_time_is_the_least_of_the_wins_that_count(server):
    store, player = server.hub.store, (await server.client()).player

    async def best_after(code, ms, counts):
        await rule_on_time(store, player, code, 1, ms, counts)
        return (await server.get(f"/api/players/{player}")).json()["records"][0]["best_ms"]

    for race in (win("SLOW", 300), win("QUICK", 200), win("FLAGGED", 100, timed=False)):
        await add_race(store, player, race)
    assert await best_after("QUICK", 200, False) == 300
    assert await best_after("SLOW", 300, False) is None
    assert await best_after("QUICK", 200, True) == 200
    assert await best_after("FLAGGED", 100, True) == 100
    assert await best_after("FLAGGED", 100, False) == 200

    await best_after("UNSETTLED", 50, False)
    await add_race(store, player, win("UNSETTLED", 50))
    assert await best_after("SLOW", 300, True) == 200


async def test_a_removed_daily_entry_is_no_best_time_until_it_is_restored(server, noon):
    ada, operator = await server.client(), Operator(server.hub, "tester")
    await begin(server, ada)
    ms = (await finish(server, ada))["ms"]
    await server.run_due("settle", ada.room["code"])
    boards = await moderation.boards(server.hub, "today", 1)
    for ruling, best in (("removed", None), ("restored", ms)):
        await moderation.judge(operator, ada.player, boards, ruling, "")
        assert (await server.get(f"/api/players/{ada.player}")).json()["records"][0]["best_ms"] == best
