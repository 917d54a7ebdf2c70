"""What a finished race leaves behind it: its games, for ghosts, and its follow-up."""

from spider_race.race.replay import check, read
from tests.daily.support import at, begin, entered
from tests.match.support import nothing_due, races
from tests.support.layouts import EASY_LINE
from tests.support.peer import race


async def finished_race(ada):
    code = await race(ada)
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")
    return code


async def test_a_ghost_refers_to_its_game_and_keeps_it(server):
    ada = await server.client("Ada")
    code = await finished_race(ada)
    await nothing_due(server, "settle")
    await server.expire(f"*:room:{code}:{ada.player}", 60)
    ghost = (await ada.ask("race_ghost", code=code, player=ada.player))["code"]
    assert not await server.keys(f"*:room:{ghost}:ghost")
    (of_ghost,) = await server.lifetimes(f"*:room:{ghost}")
    (of_game,) = await server.lifetimes(f"*:room:{code}:{ada.player}")
    assert of_ghost < of_game

    await server.expire(f"*:room:{code}")
    await server.advance(1000)
    replay = read((await server.get(f"/api/rooms/{ghost}/replay")).text)
    check(replay)
    assert [(game.kind, game.status) for game in replay.players] == [("human", "stopped"), ("ghost", "won")]


async def test_the_end_of_a_race_leaves_its_follow_up_on_a_server_without_the_features(serve, monkeypatch):
    full = await serve()
    day = await at(full, 12)
    await full.stock("daily")
    ada = await full.client("Ada")
    code = (await begin(full, ada))["code"]
    await full.stop()

    monkeypatch.setattr("tests.support.server.FEATURES", [])
    bare = await serve()
    bare.pause_due("settle")
    ada = await bare.client(token=ada.token)
    await ada.ask("join", "board", code=code)
    await ada.ask("stop")
    await bare.stop()

    monkeypatch.undo()
    await (await full.start()).advance(5)
    assert (await entered(full, ada, day))["status"] == "stopped"
    assert [each["code"] for each in await races(full, ada)] == [code]
