"""A racer who asks sees of a rival what a spectator of a blind room sees."""

from tests.support.peer import race
from tests.watch.support import DEAL, heard, spectator


async def test_an_outline_goes_only_to_who_asks_and_is_never_ahead_of_a_spectators(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, spectate="blind", delay=60)
    await bo.play(DEAL)
    await ada.ask("get_outline", "done", player=bo.player, id=1)
    assert heard(ada, "outline") == []

    await server.advance(90)
    await bo.play(DEAL)
    outline = await ada.ask("get_outline", "outline", player=bo.player)
    assert (sum(outline["heights"]), outline["stock"]) == (64, 4)
    assert outline in heard(await spectator(server, code), "outline")

    await server.advance(70)
    assert (await ada.ask("get_outline", "outline", player=bo.player))["stock"] == 3
    await bo.sync()
    assert (len(heard(ada, "outline")), heard(bo, "outline")) == (2, [])
    assert await ada.refused("get_outline", player="nobody") == "not_allowed"


async def test_a_deal_that_others_will_play_has_no_outline(server):
    await server.stock("today")
    ada = await server.client("Ada")
    code = (await ada.ask("daily", suits=1))["code"]
    await ada.ask("ready")
    await server.advance(10)
    assert await (await spectator(server, code)).refused("get_outline", player=ada.player) == "not_allowed"
