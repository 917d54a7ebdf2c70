"""A dropped connection or a dead server costs nothing but time."""

import asyncio
import signal

import pytest
from websockets.exceptions import ConnectionClosed

from spider_race.game.actions import Deal, Undo
from spider_race.live.seating import LeftBoard, board_after
from spider_race.live.tasks import Tasks
from spider_race.race import log
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.server import ServerProcess


async def resumed(server, old, code):
    peer = await server.client(token=old.token)
    await peer.ask("join", "board", code=code)
    return peer


@pytest.mark.parametrize("apart", [False, True], ids=["one process", "two processes"])
async def test_the_newer_connection_takes_the_seat(serve, apart):
    here = await serve()
    old = await here.client()
    code = await race(old)
    await old.play(*EASY_LINE[:5])
    new = await resumed(await serve() if apart else here, old, code)
    assert (new.seq, new.columns) == (5, old.columns)
    await old.expect("error", code="replaced")
    assert await old.refused(**EASY_LINE[5], seq=6) == "not_racing"
    await old.close()
    await new.play(*EASY_LINE[5:])
    await new.expect("room", phase="finished")
    assert new.seat()["online"]


async def test_an_old_connections_pipeline_cannot_land_on_the_new_ones_game(serve):
    here, there = await serve(), await serve()
    old = await here.client()
    code = await race(old)
    here.hub.rooms.mirrors.hear = lambda news: None  # so that only the epoch can stop it
    new = await resumed(there, old, code)
    await new.play({"type": "deal"})
    for seq, action in enumerate(EASY_LINE[:5], 1):
        await old.send(**action, seq=seq)
    await old.expect("error", code="replaced")
    assert old.seq == 0
    assert (await resumed(here, new, code)).columns == new.columns


async def test_a_lost_hint_is_made_up_for_at_the_next(serve):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await there.client("Bo")
    await race(ada, bo)
    lost = asyncio.Event()
    there.hub.rooms.mirrors.hear = lambda news: lost.set()
    await ada.play(EASY_LINE[0])
    await lost.wait()
    del there.hub.rooms.mirrors.hear
    await ada.play(EASY_LINE[1])
    assert [(await bo.expect("progress"))["seq"] for _ in range(2)] == [1, 2]


async def test_a_restart_closes_with_1012_and_the_others_see_who_went(serve):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await there.client("Bo")
    code = await race(ada, bo)
    await here.stop()
    with pytest.raises(ConnectionClosed) as closed:
        await ada.expect("welcome")
    assert closed.value.rcvd.code == 1012
    await bo.expect("room", lambda room: not room["players"][0]["online"])
    await resumed(there, ada, code)
    await bo.expect("room", lambda room: room["players"][0]["online"])


async def test_a_slow_stop_leaves_nobody_online(serve):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await here.client("Bo")
    code = await race(ada, bo)
    slow = await here.client("Cy")
    slow.socket.transport.pause_reading()  # so the server lingers, and hears of Ada's return
    stopping = asyncio.create_task(here.stop())
    await ada.socket.wait_closed()
    ada = await resumed(there, ada, code)
    await ada.play({"type": "deal"})
    slow.socket.transport.abort()
    await stopping
    if ada.seat(bo)["online"]:
        await ada.expect("room", lambda room: not room["players"][1]["online"])


async def test_a_process_forgets_a_room_that_everyone_has_left(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.ask("leave", "left")
    await bo.ask("leave", "left")
    await server.run_due("room", code)  # waits its turn behind the read that stops following
    assert server.hub.rooms.mirrors == {}
    assert await server.hub.store.redis.call("HGET", server.hub.store.keys.room(code), "followers") == b""


async def test_kill_9_in_mid_race_loses_no_answered_action(tmp_path):
    async with ServerProcess("--data-dir", tmp_path) as server:
        racers = [await server.client("Ada"), await server.client("Bo", codec="msgpack")]
        code = await race(*racers)
        for racer in racers:
            for seq, action in enumerate(EASY_LINE[:60], 1):
                await racer.send(**action, seq=seq)
        for racer in racers:
            await racer.expect("board", seq=25)
        await server.stop(signal.SIGKILL)
        await server.start()
        for racer in racers:
            again = await resumed(server, racer, code)
            assert again.seq >= 25
            await again.play(*EASY_LINE[again.seq :])
        room = await again.expect("room", phase="finished")
        assert [(seat["place"], seat["seq"]) for seat in room["players"]] == [(1, len(EASY_LINE)), (2, len(EASY_LINE))]
        assert await server.stop() == 0


async def test_work_that_asks_for_more_as_it_is_cancelled_does_not_hold_up_a_stop():
    tasks, runs = Tasks(), []

    async def work():
        try:
            runs.append(None)
            await asyncio.Event().wait()
        finally:
            if len(runs) < 5:
                tasks.spawn(work())

    tasks.spawn(work())
    await tasks.spawn(asyncio.sleep(0))
    await tasks.close()
    assert len(runs) == 1


async def test_a_board_that_was_left_behind_catches_up_with_what_was_played_elsewhere(serve):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await here.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE[:5])
    await ada.close()
    await bo.expect("room", lambda room: not room["players"][0]["online"])
    away = await resumed(there, ada, code)
    await away.play({"type": "undo"}, {"type": "undo"}, {"type": "deal"})
    back = await resumed(here, ada, code)
    assert (back.seq, back.columns) == (8, away.columns)
    await back.play({"type": "undo"}, *EASY_LINE[3:5])
    assert back.columns == ada.columns


async def test_a_board_that_was_left_behind_is_used_only_if_the_log_still_begins_with_its_game(server):
    ada = await server.client()
    room = (await server.secrets_of(await race(ada))).room
    board = room.rules.board(room.layout())
    left = LeftBoard(board, log.record(board, [(1, Deal()), (2, Deal())]))
    other = log.record(room.rules.board(room.layout()), [(1, Deal()), (2, Undo())])
    assert (await board_after(Tasks(), room, other, left)).stock == 5
    assert await board_after(Tasks(), room, left.played, left) is board


async def test_an_instance_that_was_cut_off_resumes_only_a_seat_that_no_other_has_joined(serve):
    here, there = await serve(), await serve()
    phone, bo = await here.client("Ada", instance="phone.1"), await here.client("Bo")
    code = await race(phone, bo)
    await phone.close()
    phone = await there.client(token=phone.token, instance="phone.1")
    await phone.ask("join", "board", code=code, resume=True)
    await phone.close()

    laptop = await here.client(token=phone.token, instance="phone.2")
    await laptop.ask("join", "board", code=code)
    phone = await there.client(token=phone.token, instance="phone.1")
    assert await phone.refused("join", code=code, resume=True) == "replaced"
    await laptop.play({"type": "deal"})
    assert (await phone.ask("join", "board", code=code))["seq"] == 1
    await laptop.expect("error", code="replaced")


async def test_resuming_does_not_sit_down_again_in_a_lobby_that_was_left_elsewhere(server):
    bo, phone = await server.client("Bo"), await server.client("Ada", instance="phone")
    code = await lobby(bo, phone)
    await phone.close()
    laptop = await server.client(token=phone.token)
    await laptop.ask("join", code=code)
    await laptop.ask("leave", "left")
    phone = await server.client(token=phone.token, instance="phone")
    assert await phone.refused("join", code=code, resume=True) == "replaced"
