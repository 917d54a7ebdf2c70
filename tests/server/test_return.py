"""Coming back to rooms: the list of them, old invites, and a host who was away."""

from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.waiting import until


async def own_rooms(server, peer):
    answer = await server.get("/api/me/rooms", headers={"authorization": f"Bearer {peer.token}"})
    return [room["code"] for room in answer.json()["rooms"]]


async def test_progress_and_rooms_carry_the_best_position_through_undo_and_a_new_connection(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    peak = (await ada.play(*EASY_LINE[:10]))["headway"]
    await ada.play({"type": "restart"})
    told = await bo.expect("progress", seq=11)
    assert told["headway"] < peak and told["best"][:2] == [0, peak]
    await bo.ask("join", code=code)
    assert bo.seat(ada)["best"] == told["best"]
    await ada.ask("stop")
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    assert [bo.seat(ada)[name] for name in ("runs", "headway", "ms")] == told["best"]


async def test_a_players_rooms_are_those_with_something_left_to_do(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    stopped = await race(ada, bo)
    await ada.ask("stop")
    running = await race(ada)
    hosted = await lobby(ada, seats=2, seated=False)
    assert (await own_rooms(server, ada), await own_rooms(server, bo)) == ([running, hosted], [stopped])
    await server.advance(901)

    async def both_races_ended():
        return (await own_rooms(server, ada), await own_rooms(server, bo)) == ([hosted], [])

    await until(both_races_ended)
    assert (await server.get("/api/me/rooms")).status_code == 401


async def test_a_racer_stands_in_for_an_organiser_who_is_away_and_the_caster_link_outlasts_it(server):
    host, ada = await server.client("Host"), await server.client("Ada")
    code = await lobby(host, ada, seats=3, seated=False)
    key, seen = (await host.expect("caster"))["key"], ada.room["version"]
    await host.close()
    await ada.expect("room", lambda room: room["version"] > seen)
    await server.advance(121)
    await ada.expect("room", host=ada.player)
    assert len((await ada.ask("configure", seats=4, seated=True))["players"]) == 1
    assert await ada.refused("configure", seated=False) == "not_allowed"
    caster = await server.client("Cy")
    assert (await caster.ask("watch", "watching", code=code, key=key))["caster"]

    back = await server.client(token=host.token)
    assert (await back.ask("join", code=code, or_watch=True))["host"] == host.player


async def test_a_latecomer_is_listed_until_they_leave_and_one_who_was_removed_never(server):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = await lobby(ada, bo)
    await ada.ask("remove", player=bo.player)
    await ada.ask("configure", seats=1)
    for late in (bo, cy):
        await late.ask("join", code=code, or_watch=True)
    assert (await ada.expect("latecomers"))["players"] == [{"player": cy.player, "name": "Cy"}]
    await cy.ask("leave", "left")
    await ada.expect("latecomers", players=[])
