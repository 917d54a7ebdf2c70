"""What a spectator sees of the boards: open, delayed, blind, and as the caster."""

import pytest

from spider_race.race import log
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race, rematch
from tests.watch.support import DEAL, UNDO, finish, heard, hosted, sight, spectator, start


def steps(viewer, racer):
    return [board["seq"] for board in heard(viewer, "board") if board["player"] == racer.player]


def heights(racer):
    return [down + len(up) for _, (down, up) in sorted(racer.columns[racer.player].items())]


@pytest.mark.parametrize("apart", [False, True], ids=["one process", "two processes"])
async def test_open_boards_are_the_racers_own_from_any_moment_on(serve, apart):
    here = await serve()
    there = await serve() if apart else here
    ada, bo = await here.client("Ada"), await here.client("Bo")
    code = await race(ada, bo)
    early = await spectator(there, code, "msgpack")
    await ada.play(*EASY_LINE[:6])
    await early.expect("board", player=ada.player, seq=6)
    late = await spectator(there, code)
    assert (sight(late), steps(late, ada), steps(late, bo)) == ("live", [6], [0])
    assert late.columns == {**ada.columns, **bo.columns}

    await ada.play(*EASY_LINE[6:])
    for viewer in (early, late):
        await viewer.expect("room", lambda room: room["players"][0]["status"] == "won")
        assert viewer.columns == {**ada.columns, **bo.columns}
    assert steps(early, ada) == list(range(len(EASY_LINE) + 1))
    assert [board["action"] for board in heard(early, "board") if board["seq"]] == EASY_LINE


async def test_no_board_shows_before_the_start(server):
    ada = await server.client()
    code = await lobby(ada, rules={"countdown": 30})
    viewer = await spectator(server, code)
    await ada.ask("ready")
    await viewer.sync()
    assert viewer.room["phase"] == "countdown"
    assert not viewer.columns and not (await spectator(server, code)).columns
    await server.advance(30)
    assert len((await viewer.expect("board", seq=0))["columns"]) == 10
    assert viewer.room["phase"] == "racing"


async def test_a_delay_holds_back_every_board_but_not_progress(server):
    ada = await server.client()
    code = await race(ada, delay=600)
    opening = dict(ada.columns[ada.player])
    viewer = await spectator(server, code)
    await server.advance(100)
    await ada.play(DEAL)
    await viewer.expect("progress", seq=1)
    await server.advance(440)
    await viewer.sync()
    assert sight(viewer) == "delayed"
    assert not viewer.columns and not (await spectator(server, code)).columns

    await server.advance(60)
    await viewer.expect("board", seq=0)
    assert viewer.columns == (await spectator(server, code)).columns == {ada.player: opening}
    await server.advance(100)
    assert (await viewer.expect("board", seq=1))["action"] == DEAL
    assert viewer.columns == ada.columns

    await ada.play(DEAL)
    await finish(ada)
    await viewer.expect("board", seq=2)
    assert (sight(viewer), viewer.room["phase"], viewer.columns) == ("live", "finished", ada.columns)


async def test_a_delay_holds_after_a_restart(server):
    ada = await server.client()
    code = await race(ada, delay=300)
    await ada.play(DEAL)
    await server.advance(200)
    await ada.play(DEAL)
    await server.advance(200)
    await server.stop()
    await server.start()
    viewer = await spectator(server, code)
    assert (steps(viewer, ada), viewer.seat(ada)["seq"]) == ([1], 2)
    await server.advance(100)
    await viewer.expect("board", seq=2)


async def test_a_blind_room_gives_heights_every_five_seconds_and_then_the_cards(server):
    ada = await server.client()
    code = await race(ada, spectate="blind")
    viewer = await spectator(server, code)
    assert (sight(viewer), heard(viewer, "outline")[0]["heights"]) == ("outlines", heights(ada))

    await ada.play(DEAL, *[DEAL, UNDO] * 10, DEAL)
    began = server.now() - ada.room["starts_at"]
    arrivals = [await spectator(server, code) for _ in range(3)]
    marks = (server.now() - ada.room["starts_at"]) // 5000
    if marks == 0:  # unless the machine took five seconds over it
        assert [heard(arrival, "outline")[0]["stock"] for arrival in arrivals] == [5, 5, 5]
    await server.advance(5 - began % 5000 / 1000)
    assert (await viewer.expect("outline", stock=3))["heights"] == heights(ada)
    assert len(heard(viewer, "outline")) <= 2 + marks
    assert not viewer.columns

    await finish(ada)
    await viewer.expect("board", seq=22)
    assert viewer.columns == ada.columns


async def test_a_delay_holds_back_outlines_and_the_casters_boards(server):
    host, ada = await server.client("Host"), await server.client()
    code, key = await hosted(host, ada, delay=60)
    await start(host, ada)
    viewer, caster = await spectator(server, code), await spectator(server, code, key=key)
    assert not heard(viewer, "outline") and not caster.columns
    await server.advance(60)
    await viewer.expect("outline")
    await caster.expect("board", seq=0)


async def test_the_caster_link_sees_open_boards_through_the_series(server):
    await server.stock("the rematch")
    host, ada, bo = [await server.client(name) for name in ("Host", "Ada", "Bo")]
    code, key = await hosted(host, ada, bo)
    await start(host, ada, bo)
    await host.sync()
    caster = await spectator(server, code, key=key)
    assert caster.columns == host.columns == {**ada.columns, **bo.columns}
    for wrong in (key[:-1], key + "x", "nøkkel", ""):
        guesser = await spectator(server, code, key=wrong)
        assert (sight(guesser), heard(guesser, "watching")[0]["caster"]) == ("outlines", False)

    await finish(ada, bo)
    second = await rematch(host, ada, bo)
    await start(host, ada, bo)
    again = await spectator(server, code, key=key, newest=True)
    assert (again.room["code"], again.columns) == (second, {**ada.columns, **bo.columns})
    assert (await spectator(server, code)).room["next"] == second


async def test_the_caster_link_dies_when_its_owner_sits_down(server):
    host, ada = await server.client("Host"), await server.client()
    code, key = await hosted(host, ada)
    caster = await spectator(server, code, key=key)
    await host.ask("configure", seated=True, seats=2)
    await caster.expect("watching", sight="outlines", caster=False)
    await host.ask("configure", seated=False)
    assert (await host.expect("caster"))["key"] != key
    await start(host, ada)
    await caster.expect("outline")
    assert not caster.columns and not (await spectator(server, code, key=key)).columns


@pytest.mark.parametrize("apart", [False, True], ids=["one process", "two processes"])
async def test_a_spectator_who_takes_a_seat_elsewhere_gets_no_board_until_done(serve, apart):
    here = await serve()
    there = await serve() if apart else here
    ada, bo = await here.client("Ada"), await here.client("Bo")
    code = await lobby(ada, seats=2)
    tab, other = await spectator(there, code, token=bo.token), await spectator(there, code)
    await bo.ask("join", code=code)
    await start(ada, bo)
    await ada.sync()
    await ada.play(DEAL)
    await other.expect("board", seq=1)
    await tab.sync()
    assert (sight(tab), tab.columns) == ("outlines", {})

    await bo.send("stop")
    await tab.expect("board", player=ada.player, seq=1)
    assert tab.columns[ada.player] == ada.columns[ada.player]


async def test_a_racer_who_is_done_watches_the_others_and_keeps_their_own_board(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, delay=100)
    await server.advance(50)
    await ada.play(DEAL)
    await bo.play(DEAL, DEAL)
    await ada.ask("stop")
    await server.advance(60)
    tab = await spectator(server, code, token=ada.token)
    for _ in range(2):
        await ada.ask("watch", code=code)
        await ada.expect("board", player=bo.player, seq=0)
    assert ada.seat()["online"]
    await server.advance(50)
    for viewer in (ada, tab):
        await viewer.expect("board", player=bo.player, seq=2)
    assert (steps(ada, ada), steps(tab, ada)) == ([0, 1], [])

    await bo.send("stop")
    await ada.expect("room", phase="finished")
    await ada.sync()
    assert len([room for room in heard(ada, "room") if room["phase"] == "finished"]) == 1


async def test_a_large_room_skips_progress_but_leaves_every_board_right(server):
    racers = [await server.client(f"Racer {number}") for number in range(5)]
    code = await race(*racers)
    viewer = await spectator(server, code)
    for racer, actions in zip(racers, (1, 5, 30, len(EASY_LINE) - 1, 2), strict=True):
        await racer.play(*EASY_LINE[:actions])
        await viewer.expect("board", player=racer.player, seq=actions)
    assert viewer.columns == {racer.player: racer.columns[racer.player] for racer in racers}


async def test_a_late_arrival_gets_the_course_of_the_lead(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, spectate="blind")
    await server.advance(20)
    await ada.play(*EASY_LINE)
    assert await bo.refused("get_lead") == "not_allowed"
    hers, his = (await (await spectator(server, code)).ask("get_lead", "lead"))["players"]
    reached = [[board["runs"], board["headway"]] for board in heard(ada, "board")]
    changes = [now for before, now in zip([None, *reached], reached, strict=False) if now != before]
    assert [point[1:] for point in hers["points"]] == changes
    assert hers["points"][1][0] >= 20_000
    assert his == {"player": bo.player, "points": [[0, 0, 0]]}


async def test_a_store_that_comes_back_with_less_takes_the_spectators_boards_back_too(server):
    ada = await server.client()
    code = await race(ada)
    viewer = await spectator(server, code)
    await ada.play(DEAL)
    after_one = dict(ada.columns[ada.player])
    await ada.play(DEAL, DEAL)
    await viewer.expect("board", seq=3)
    store = server.hub.store
    key = store.keys.log(code, ada.player)
    await store.redis.call("SET", key, (await store.redis.call("GET", key))[: log.SIZE], "KEEPTTL")
    await server.hub.rooms.start_over()
    await viewer.expect("board", seq=1)
    assert viewer.columns == {ada.player: after_one}


async def test_a_room_takes_only_so_many_spectators(serve):
    server = await serve(max_spectators=1)
    code = await race(await server.client())
    first, second = await spectator(server, code), await server.client()
    assert await second.refused("watch", code=code) == "room_full"
    await first.ask("leave", "left")
    await second.ask("watch", code=code)


async def test_an_onlooker_watches_without_becoming_a_player(server):
    code = await race(ada := await server.client("Ada"))
    onlooker = await server.client(onlooker=True)
    await onlooker.ask("watch", code=code)
    await ada.play(DEAL)
    await onlooker.expect("board", player=ada.player, seq=1)
    assert onlooker.token == "" and (await server.get(f"/api/players/{onlooker.player}")).status_code == 404
    for kind, fields in {"create": {}, "join": {"code": code}, "rename": {"name": "Bo"}, "practise": {}}.items():
        assert await onlooker.refused(kind, **fields) == "not_allowed"
    assert (await server.client(token=ada.token, onlooker=True)).player == ada.player
