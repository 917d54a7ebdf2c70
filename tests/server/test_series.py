"""Where a series' code leads, and whom it lets in."""

import pytest

from tests.support.peer import race, rematch
from tests.watch.support import finish


async def test_a_series_links_outlive_its_earlier_rooms(server):
    await server.stock("once-0", "once-1")
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    first = await race(ada, bo, seats=2)
    await finish(ada, bo)
    second = await rematch(ada, bo)
    for racer in (ada, bo):
        await racer.send("ready")
    await ada.expect("board", seq=0)
    await finish(ada, bo)
    third = await rematch(ada)
    await ada.ask("configure", seats=3)
    await server.expire(f"*:room:{first}")

    assert (await cy.ask("watch", code=first, newest=True))["code"] == third
    assert (await cy.ask("join", code=first))["code"] == third
    assert (await server.get(f"/api/rooms/{first}/invite.svg")).status_code == 200
    rows = (await server.get(f"/api/rooms/{first}/series.csv")).text.splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["2", "2"]
    assert (await server.get(f"/api/rooms/{first}/replay")).status_code == 404

    await server.expire(f"*:room:{second}")
    assert (await cy.ask("join", code=second))["code"] == third
    assert (await bo.ask("watch", code=second, newest=True))["code"] == third


async def test_a_stranger_with_a_matchs_code_gets_no_seat_in_its_rematches(server):
    await server.stock("once-0", "once-1", "once-2")
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    for racer in (ada, bo):
        await racer.send("match")
    for racer in (ada, bo):
        await racer.expect("room", kind="match")
    await server.advance(5)
    for racer in (ada, bo):
        await racer.expect("board")
    [listed] = (await server.get("/api/races")).json()["running"]
    for _ in range(2):
        await finish(ada, bo)
        await bo.ask("leave", "left")
        code = await rematch(ada)
        assert [await cy.refused("join", code=each) for each in (listed["room"]["code"], code)] == ["room_full"] * 2
        assert len((await bo.ask("join", code=code))["players"]) == 2
        await ada.ask("configure", rules={"countdown": 0})
        for racer in (ada, bo):
            await racer.send("ready")
        for racer in (ada, bo):
            await racer.expect("board", seq=0)

    await finish(ada, bo)
    code = await rematch(ada)
    await ada.ask("configure", seats=3)
    assert len((await cy.ask("join", code=code))["players"]) == 3  # the host has made room for a guest


@pytest.mark.parametrize(("goes", "away", "kept"), [("close", 590, True), ("close", 601, False), ("leave", 0, False)])
async def test_a_host_who_went_to_the_replay_keeps_seat_and_role_in_the_rematch(server, goes, away, kept):
    await server.stock("next")
    ada, bo, late = [await server.client(name) for name in ("Ada", "Bo", "Late")]
    code = await race(ada, bo)
    for racer in ada, bo:
        await racer.ask("stop")
    await late.ask("join", code=code, or_watch=True)
    await (ada.close() if goes == "close" else ada.send("leave"))
    await bo.expect("room", lambda room: not room["players"][0]["online"])
    await server.advance(away)
    await rematch(bo)
    room = await late.ask("join", code=code, or_watch=True, newest=True)
    seated = [racer["name"] for racer in room["players"]]
    assert (seated, room["host"]) == ((["Ada", "Bo"], ada.player) if kept else (["Bo", "Late"], bo.player))
