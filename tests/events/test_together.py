"""Tournaments: rounds that all play at one instant."""

import asyncio
import sys

from spider_race.features.events.service.events import Events
from spider_race.features.events.service.steward import Steward
from tests.events.support import go_to, make, people, table, tournament


async def test_a_tournament_with_a_cut_over_two_servers(serve):
    server, other = await serve(), await serve()
    host, ada, bo, absent = await people(server, "Host Ada Bo Absent")
    cy, di = await people(other, "Cy Di")
    event = await tournament(server, host, ada, bo, cy, di, absent, rounds=5, cut=True)
    assert (event.made["phase"], event.made["rounds"]) == ("waiting", [])
    assert (await server.get(f"/api/events/{event.code}/rounds/1")).status_code == 404
    assert await ada.refused("attempt", event=event.code) == "not_open"
    await absent.close()

    await event.next_round()
    await event.deal_in(ada, bo, cy, di)
    assert len({(peer.room["starts_at"], str(peer.columns[peer.player])) for peer in (ada, bo, cy, di)}) == 1
    for peer, runs in {ada: 3, cy: 2, bo: 1, di: 0}.items():
        await event.finish(peer, runs)
    between = await event.over(1)
    assert between["next_at"] == between["rounds"][0]["closes_at"] + 60_000
    assert [(row["name"], row["points"], row["out"]) for row in between["table"]] == [
        ("Ada", 4, None),
        ("Cy", 3, None),
        ("Bo", 2, 1),
        ("Di", 1, 1),
        ("Absent", 0, 1),
    ]
    assert await host.refused("enter", event=event.code) == "not_open"

    await event.next_round()
    await event.deal_in(ada, cy)
    assert (await bo.ask("attempt", "error", event=event.code))["details"] == {"cause": "out"}
    await event.finish(ada, 0)
    await event.finish(cy, 1)
    done = await event.over(2)
    assert (done["phase"], table(done)[:3]) == ("finished", [(1, "Cy", 5), (2, "Ada", 5), (3, "Bo", 2)])


async def test_a_knockout_waits_for_a_second_entrant_and_the_first_to_give_up_does_not_lead(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await make(server, host, start="together", cut=True, rounds=3)
    await ada.ask("attempt", event=event.code)
    await ada.expect("board", seq=0)
    await event.finish(ada, 0)
    await event.when(lambda page: page["total"], "/rounds/1")
    await server.advance(30)
    await Steward(Events(server.hub)).run(event.code)
    seen = await event.get(by=ada)
    assert (seen["open"], seen["placed"], seen["me"]["played"], seen["me"]["attempt"]) == (1, 0, 0, "done")

    await ada.ask("withdraw", "event", event=event.code)  # what she has played stays
    await bo.ask("attempt", event=event.code)
    await bo.expect("board", seq=0)
    await event.finish(bo, 1)
    done = await event.over(1)
    assert (done["phase"], table(done)) == ("finished", [(1, "Bo", 2), (2, "Ada", 1)])


async def test_a_latecomer_gets_the_common_clock_and_who_left_in_the_countdown_is_not_waited_for(server):
    host, ada, gone, late = await people(server, "Host Ada Gone Late")
    event = await tournament(server, host, ada, gone)
    await event.do("start")
    code = (await gone.expect("room", phase="countdown"))["code"]
    await gone.close()
    await ada.sync()
    await late.sync()
    while (await server.get(f"/api/rooms/{code}")).json()["players"][0]["online"]:
        pass
    await go_to(server, gone.room["starts_at"] + 30_000)
    await ada.expect("board", seq=0)

    room = await late.ask("attempt", event=event.code)
    assert (room["phase"], room["starts_at"]) == ("racing", gone.room["starts_at"])
    await late.expect("board", seq=0)
    await event.finish(late, 1)
    again = await server.client(token=ada.token)
    assert (await again.ask("attempt", event=event.code))["code"] == ada.room["code"]
    await again.expect("board")
    await event.finish(again, 0)
    done = await event.over(1)
    assert [(row["name"], row["points"], row["played"]) for row in done["table"]] == [
        ("Late", 2, 1),
        ("Ada", 1, 1),
        ("Gone", 0, 0),
    ]
    assert (await event.get("/rounds/1"))["entries"][0]["ms"] >= 30_000


async def test_the_time_limit_or_the_host_ends_a_round_and_its_replay_verifies(server, tmp_path):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await tournament(server, host, ada, bo, rounds=3, rules={"time_limit": 180})
    await event.do("start")
    await event.deal_in(ada, bo)
    await server.advance(180)
    assert table(await event.over(1)) == [(1, "Ada", 1.5), (1, "Bo", 1.5)]

    await event.when(lambda found: found["next_at"])
    await event.do("start")
    await event.deal_in(ada, bo)
    await bo.play(*(await server.winning_line(bo.room["code"]))[:20])
    assert (await event.post("close", by=ada, round=2)).json()["code"] == "not_host"
    await event.do("close", round=2)
    await ada.expect("room", phase="finished")
    assert table(await event.over(2)) == [(1, "Bo", 3.5), (2, "Ada", 2.5)]
    file = tmp_path / "replay.json"
    file.write_bytes((await server.get(f"/api/rooms/{bo.room['code']}/replay")).content)
    verify = await asyncio.create_subprocess_exec(sys.executable, "-m", "spider_race", "verify", file)
    assert await verify.wait() == 0

    await event.do("start")
    await ada.expect("room", phase="countdown")
    await event.do("end")  # in the countdown, so nobody has played the round
    done = await event.over(3)
    assert (done["ended"], table(done)) == ("host", [(1, "Bo", 3.5), (2, "Ada", 2.5)])


async def test_the_live_order_shows_the_line_and_only_a_caster_gets_boards(serve):
    server, other = await serve(), await serve()
    host, ada, bo, watcher, caster = await people(server, "Host Ada Bo Watcher Caster")
    cy = await other.client("Cy")
    event = await tournament(server, host, ada, bo, cy, cut=True, rounds=2, delay=100)
    key = (await event.do("caster"))["key"]
    assert not (await watcher.ask("follow_event", "event", event=event.code, key="wrong"))["casting"]
    assert (await caster.ask("follow_event", "event", event=event.code, key=key))["casting"]
    await event.do("start")
    await event.deal_in(ada, bo, cy)
    await bo.ask("follow_event", "event", event=event.code, key=key)
    line = await server.winning_line(ada.room["code"])
    await ada.play(*line[:20])
    await other.advance(50)
    await cy.play(*line[:60])

    def order(live):
        return [row["name"] for row in live["top"]] == ["Cy", "Ada", "Bo"]

    live = await watcher.expect("event_live", where=order)
    assert (live["safe"], live["playing"], live["place"], live["top"][0]["status"]) == (2, 3, None, "racing")
    assert (await ada.expect("event_live", where=order))["place"] == 2
    assert not [heard for heard in caster.heard + await caster.sync() if heard.get("boards")]
    await server.advance(70)
    boards = (await caster.expect("event_boards", where=lambda news: news["boards"]))["boards"]
    assert [(each["name"], each["board"]["seq"]) for each in boards] == [("Cy", 0), ("Ada", 20), ("Bo", 0)]
    for peer in (watcher, bo):
        await peer.sync()
        assert "event_boards" not in {heard["type"] for heard in peer.heard}
    assert (await caster.ask("attempt", "error", event=event.code))["details"] == {"cause": "caster"}
    assert not (await event.enter(host))["caster"]
    await caster.expect("event", casting=False)
    assert (await event.post("caster")).status_code == 403


async def test_a_caster_sees_a_round_to_its_end_and_none_of_it_afterwards(server):
    host, ada = await people(server, "Host Ada")
    event = await tournament(server, host, ada, rounds=2, delay=100, pause=600)
    await host.ask("follow_event", "event", event=event.code, key=(await event.do("caster"))["key"])
    await event.do("start")
    await event.deal_in(ada)
    await server.advance(50)
    await ada.play(*(await server.winning_line(ada.room["code"]))[:3])
    await server.advance(50)
    await event.do("close", round=1)
    await event.over(1)
    for seconds, actions in (20, [0]), (40, [3]), (50, []):
        await server.advance(seconds)
        await host.expect(
            "event_boards", where=lambda news, due=actions: [each["board"]["seq"] for each in news["boards"]] == due
        )


async def test_due_work_that_runs_many_times_at_once_gives_one_deal_and_counts_once(serve):
    server, other = await serve(), await serve()
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await tournament(server, host, ada, bo, rounds=2)
    stewards = [Steward(Events(each.hub)) for each in (server, other)] * 3

    async def all_at_once(*codes):
        await other.catch_up()
        settling = (server.hub.after_race(steward.enter)(code) for steward in stewards for code in codes)
        await asyncio.gather(*(steward.run(event.code) for steward in stewards), *settling)

    await event.next_round()
    await all_at_once()
    await event.deal_in(ada, bo)
    assert [each["commitment"] for each in (await event.get())["rounds"]] == [ada.room["commitment"]]
    codes = [await event.finish(ada, 1), await event.finish(bo, 0)]
    for _ in range(2):
        await all_at_once(*codes)
        assert table(await event.over(1)) == [(1, "Ada", 2), (2, "Bo", 1)]
