"""Reactions reach the room, on any server, and are few."""

from spider_race.live.hooks import Hooks
from tests.support.peer import lobby, race
from tests.watch.support import finish, heard, spectator


async def test_a_reaction_reaches_the_racers_and_spectators_on_every_server_and_nobody_else(serve):
    one, other = await serve(), await serve()
    ada, bo, stranger = await one.client("Ada"), await other.client("Bo", codec="msgpack"), await one.client()
    viewer = await spectator(other, await lobby(ada, bo))
    await lobby(stranger)
    await ada.send("react", emote="good_luck")
    for peer in (ada, bo, viewer):
        assert await peer.expect("reaction") == {"type": "reaction", "player": ada.player, "emote": "good_luck"}
    await stranger.sync()
    assert heard(stranger, "reaction") == []


async def test_only_a_racer_reacts_and_only_with_a_known_emote(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    assert await ada.refused("react", emote="nice") == "not_in_room"
    code = await race(ada, bo)
    assert await ada.refused("react", emote="you are slow") == "bad_message"
    assert await (await spectator(server, code)).refused("react", emote="nice") == "not_allowed"


async def test_a_racer_has_four_before_in_and_after_a_race_however_often_they_come_back(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await lobby(ada, bo)

    async def use_up(peer):
        for _ in range(4):
            await peer.ask("react", "reaction", emote="oops")
        back = await server.client(token=peer.token)
        await back.ask("join", code=code)
        assert (await back.ask("react", "error", emote="oops"))["details"] == {"cause": "reactions"}
        return back

    ada = await use_up(ada)
    for peer in (ada, bo):
        await peer.send("ready")
    await ada.expect("board", seq=0)
    ada = await use_up(ada)
    await bo.sync()
    await bo.send("react", emote="nice")
    await ada.expect("reaction", player=bo.player)
    await finish(ada, bo)
    await use_up(ada)
    await bo.sync()
    assert len(heard(bo, "reaction")) == 13


async def test_a_feature_can_keep_a_reaction_from_a_receiver(server):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await lobby(ada, bo, cy)

    async def deaf_to(sender, receivers):
        return receivers & {bo.player} if sender == ada.player else set()

    server.hub.install(Hooks(deaf_to=deaf_to))
    await ada.send("react", emote="hello")
    await cy.expect("reaction", player=ada.player)
    await cy.send("react", emote="thanks")
    assert (await bo.expect("reaction"))["player"] == cy.player
