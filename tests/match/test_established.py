"""The list of established ratings: ten rated matches, against at least five opponents."""

from spider_race.features.match.rules.rating import Contender
from spider_race.features.match.store.ratings import Ratings
from spider_race.features.players import Raced, add_race
from tests.match.support import beat, board, signed


async def has_beaten(server, player, opponents):
    store, now = server.hub.store, server.now()
    for number, other in enumerate(opponents):
        code = f"{player}{number}"
        settlement = await Ratings(store, 1).settle([code], [Contender(player, 1), Contender(other, 2)], None, 1)
        change = settlement.changes[0]
        race = Raced(
            code, "match", 1, now, now, 2, 1, False, 0, 0, 0, 0, False, other, None, change.before, change.after
        )
        await add_race(store, player, race)


async def established(server):
    return [(name, matches) for _, name, _, matches in await board(server, established="true")]


async def test_it_takes_ten_matches_and_five_opponents_and_follows_the_player(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await has_beaten(server, ada.player, "abcdabcd")
    await has_beaten(server, bo.player, "wwxxwwxx")  # near Ada's rating, and with too few opponents
    for expected in ([], [("Ada", 10)], [("Ada", 11)]):
        await beat(server, *((bo, ada) if expected else (ada, bo)))
        assert await established(server) == expected
    assert (await board(server, established="true"))[0][1:] in [line[1:] for line in await board(server)]

    await server.ban(ada.player)
    assert await established(server) == []
    await server.ban(ada.player, False)
    assert await established(server) == [("Ada", 11)]
    await server.request("DELETE", "/api/me", **signed(ada.token))
    assert ":established" not in await server.contents()
