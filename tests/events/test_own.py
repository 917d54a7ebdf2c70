"""Challenges and leagues: rounds that each plays on their own clock."""

import hashlib

from tests.events.support import SEEDS, bearer, go_to, make, people, table
from tests.support.waiting import until

DAY = 86_400


async def test_a_challenge_from_its_link_to_its_replays(server):
    host, ada, bo, cy = await people(server, "Host Ada Bo Cy")
    event = await make(server, host)
    made = event.made
    assert (made["host"], made["phase"], made["entrants"], made["start"]) == (host.player, "running", 0, "own")
    (opened,) = made["rounds"]
    assert opened["closes_at"] - opened["opens_at"] == DAY * 1000
    assert (opened["seed"], opened["commitment"]) == (None, hashlib.sha256(SEEDS[0].encode()).hexdigest())

    assert table(await event.enter(cy)) == [(1, "Cy", 0)]
    await event.play(ada, 1)
    assert (ada.room["kind"], ada.room["owner"]) == ("event", {"event": event.code, "season": 1, "round": 1})
    best = await event.play(bo, 2)
    await event.table_becomes((1, "Bo", 2), (2, "Ada", 1), (3, "Cy", 0))
    assert (await bo.ask("attempt", event=event.code))["code"] == best
    page = await event.get("/rounds/1", by=bo)
    assert [(each["name"], each["points"], each["code"]) for each in page["entries"]] == [
        ("Bo", 2, None),
        ("Ada", 1, None),
    ]
    assert page["me"]["code"] == best

    await server.advance(DAY)
    done = await event.over(1)
    assert (done["phase"], done["ended"], done["rounds"][0]["seed"]) == ("finished", "done", SEEDS[0])
    assert (await event.get("/rounds/1"))["entries"][0]["code"] == best
    assert await cy.refused("attempt", event=event.code) == "not_open"
    assert await host.refused("enter", event=event.code) == "not_open"


async def test_every_route_goes_by_the_instant_at_which_the_last_attempt_ends(serve):
    server, other = await serve(), await serve()
    host, ada, bo, cy = await people(server, "Host Ada Bo Cy")
    event = await make(server, host)
    code = await event.play(ada, 1)
    await event.begin(bo)
    await cy.ask("attempt", event=event.code)
    watcher = await other.client("Watcher")
    await watcher.ask("watch", code=code)

    async def shown():
        races = (await other.get(f"/api/players/{ada.player}/races", headers=bearer(ada))).json()["races"]
        export = (await other.get("/api/me/export", headers=bearer(ada))).json()["races"]
        return {
            "event": (await event.get())["rounds"][0]["seed"] is not None,
            "round": (await event.get("/rounds/1"))["entries"][0]["code"] is not None,
            "room": (await other.get(f"/api/rooms/{code}")).json()["seed"] is not None,
            "replay": (await other.get(f"/api/rooms/{code}/replay")).status_code == 200,
            "ghost": (await other.get(f"/api/rooms/{code}/ghosts/{ada.player}")).status_code == 200,
            "review": (await other.get(f"/api/rooms/{code}/review/{ada.player}")).status_code != 403,
            "profile": any(race["replay"] == "ready" for race in races),
            "export": any(race["actions"] for race in export),
        }

    await event.do("close", round=1)
    assert (await cy.expect("error"))["code"] == "no_such_room"  # a lobby that was not started is gone
    assert await cy.refused("attempt", event=event.code) == "not_open"
    assert (await bo.ask("attempt", event=event.code))["phase"] == "racing"
    await bo.expect("board")
    await event.table_becomes((1, "Ada", 1), (2, "Bo", 0), (2, "Cy", 0))
    assert not any((await shown()).values())
    assert await ada.refused("play_on") == "not_public"
    assert SEEDS[0] not in str(ada.heard + bo.heard + watcher.heard)

    await event.finish(bo, 2)
    public_at = (await event.over(1))["rounds"][0]["public_at"]
    await other.catch_up()
    assert [route for route, public in (await shown()).items() if not public] == []
    for peer in (ada, watcher):
        assert (await peer.expect("room", seed=SEEDS[0]))["public_at"] == public_at
    assert (await ada.ask("play_on"))["kind"] == "practice"
    assert (await other.get(f"/api/players/{ada.player}")).json()["records"][0]["races"] == 1


async def test_a_league_counts_the_best_rounds_and_goes_on_to_a_next_season(server):
    host, ada, bo, cy = await people(server, "Host Ada Bo Cy")
    event = await make(server, host, rounds=3, best_of=2)
    for number, results in enumerate([{ada: 1, bo: 0, cy: 0}, {ada: 0, bo: 1}, {ada: 0, bo: 1, cy: 2}], 1):
        await event.when(lambda found, number=number: found["open"] == number)
        for peer, runs in results.items():
            await event.play(peer, runs)
        await server.advance(DAY)
        await event.over(number)

    done = await event.get()
    assert (done["phase"], table(done)) == ("finished", [(1, "Cy", 4.5), (2, "Ada", 4), (2, "Bo", 4)])
    assert len({each["seed"] for each in done["rounds"]}) == 3
    history = await event.get("/history", by=bo)
    assert {row["name"]: (row["round_points"], row["places"]) for row in history["table"]} == {
        "Ada": ([3, 1, 1], [1, 1, 2]),
        "Bo": ([1.5, 2, 2], [2, 2, 2]),
        "Cy": ([1.5, None, 3], [2, 3, 1]),
    }
    assert history["me"]["name"] == "Bo"
    sheet = (await server.get(f"/api/events/{event.code}/table.csv?separator=semicolon")).text.splitlines()
    assert sheet[0].endswith('"round_3"') and sheet[1].endswith('"Cy";"human";4,5;2;"";1,5;"";3,0')

    again = await event.do("season")
    assert (again["season"], again["open"], [row["points"] for row in again["table"]]) == (2, 1, [0, 0, 0])
    await event.play(host, 0)
    await event.table_becomes((1, "Host", 1), (2, "Ada", 0), (2, "Bo", 0), (2, "Cy", 0))
    assert table(await event.get(season=1)) == table(done)
    assert (await event.post("season")).status_code == 403


async def test_replays_last_until_replay_days_after_the_end_and_the_table_for_good(serve):
    server = await serve(replay_days=2)
    host, ada = await people(server, "Host Ada")
    event = await make(server, host, rounds=2, period=10 * DAY)
    code = await event.play(ada, 1)
    for pattern in (f"*:room:{code}", f"*:room:{code}:{ada.player}"):
        (left,) = await server.lifetimes(pattern)
        assert 22 * DAY < left < 23 * DAY
    await go_to(server, event.made["opens_at"] + 20 * DAY * 1000)
    await event.over(2)
    assert (await event.get("/rounds/1"))["entries"][0]["code"] == code
    await server.advance(2 * DAY)
    assert (await event.get("/rounds/1"))["entries"][0]["code"] is None
    await server.advance(3650 * DAY)
    assert table(await event.get()) == [(1, "Ada", 1)]
    for pattern in ("{*}:event:*", "{*}:player:*:event*", f"*:player:{ada.player}", f"*:player:{host.player}"):
        assert set(await server.lifetimes(pattern)) == {-1}, pattern


async def test_a_long_league_that_is_ended_early_keeps_its_replays_from_that_end(serve):
    server = await serve(replay_days=2)
    host, ada = await people(server, "Host Ada")
    event = await make(server, host, rounds=100, period=7 * DAY)
    room = f"*:room:{await event.play(ada, 1)}"
    assert max(await server.lifetimes(room)) > 700 * DAY
    await event.do("end")

    async def is_shortened():
        return DAY < max(await server.lifetimes(room)) <= 2 * DAY

    await until(is_shortened)


async def test_a_finished_season_keeps_its_table_whoever_is_removed_withdraws_or_comes_back(server):
    host, ada, bo, idle, gone, thrown = await people(server, "Host Ada Bo Idle Gone Thrown")
    event = await make(server, host)
    await event.enter(idle, gone)
    await gone.ask("withdraw", "event", event=event.code)
    for peer, runs in {ada: 1, bo: 0, thrown: 2}.items():
        await event.play(peer, runs)
    await event.do("remove", player=thrown.player)
    await event.do("end")
    assert table(await event.over(1)) == [(1, "Ada", 2), (2, "Bo", 1), (3, "Idle", 0)]

    async def announced():
        paths = ("/table.csv", "/history", "/rounds/1")
        return [(await server.get(f"/api/events/{event.code}{path}?season=1")).text for path in paths]

    before = await announced()
    assert [line.partition(",")[0] for line in before[0].splitlines()[1:]] == ["1", "2", '""']
    await event.do("remove", player=bo.player)
    assert await announced() == before
    await event.do("season")
    await event.do("remove", player=ada.player)
    await idle.ask("withdraw", "event", event=event.code)
    assert table(await event.enter(gone)) == [(1, "Gone", 0)]
    assert await announced() == before

    await event.play(gone, 0)
    await event.do("cancel")
    await event.over(1)
    assert (await event.get(by=gone))["me"]["place"] is None
    assert (await server.get(f"/api/events/{event.code}/table.csv")).text.splitlines()[1].startswith('"",')
    (listed,) = (await server.get("/api/me/events", headers=bearer(gone))).json()["events"]
    assert (listed["code"], listed["ended"], await announced()) == (event.code, "cancelled", before)


async def test_an_attempt_that_runs_past_the_turn_of_the_day_is_still_the_players_attempt(server):
    host, ada = await people(server, "Host Ada")
    event = await make(server, host, rounds=2)
    await server.advance(DAY - 60)
    await event.begin(ada)
    begun = ada.room["code"]
    await server.advance(120)
    assert (await event.when(lambda now: now["open"] == 2, by=ada))["me"]["attempt"] == "begun"
    assert (await ada.ask("attempt", event=event.code))["code"] == begun
    await ada.expect("board")
    await event.finish(ada, 0)
    await event.over(1)
    assert (await event.get(by=ada))["me"]["attempt"] is None
    assert (await ada.ask("attempt", event=event.code))["owner"]["round"] == 2


async def test_rivals_show_progress_and_no_move(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await make(server, host)
    await event.play(ada, 2)
    await event.play(bo, 1)
    await event.when(lambda page: page["total"] == 2, "/rounds/1")
    (rival,) = (await event.get("/rounds/1/rivals", by=bo))["rivals"]
    assert rival.keys() == {"place", "player", "name", "kind", "status", "ms", "steps"}
    assert (rival["name"], rival["steps"][-1][:2]) == ("Ada", [rival["ms"], 2])


async def test_a_win_that_is_too_fast_is_flagged_unless_a_program_says_so(server):
    host, ada = await people(server, "Host Ada")
    event, program = await make(server, host), await server.client("Prog", bot=True)
    for peer in (ada, program):
        await event.begin(peer)
        await peer.play(*await server.winning_line(peer.room["code"]))
    await event.table_becomes((1, "Prog", 1), (2, "Ada", 0))
    seen = await event.when(lambda found: found["me"]["entry"], by=ada)
    assert (seen["table"][0]["kind"], seen["me"]["entry"]["standing"], seen["me"]["can_play"]) == (
        "program",
        "flagged",
        False,
    )


async def test_a_follower_hears_of_the_table_and_a_player_sees_what_waits(server):
    host, ada, watcher = await people(server, "Host Ada Watcher")
    event, other = await make(server, host), await make(server, host, title="Other")
    assert (await watcher.ask("follow_event", "event", event=event.code.lower()))["entrants"] == 0
    await other.enter(ada)
    await event.play(ada, 0)
    await watcher.expect("event", where=lambda heard: table(heard) == [(1, "Ada", 1)])

    async def listed(peer):
        found = (await server.get("/api/me/events", headers=bearer(peer))).json()["events"]
        return [(each["title"], each["me"]["can_play"]) for each in found]

    assert await listed(ada) == [("Other", True), ("Friday", False)]
    assert len(await listed(host)) == 2 and await listed(watcher) == []
    assert (await ada.ask("withdraw", "event", event=other.code))["entrants"] == 0
    assert await listed(ada) == [("Friday", False)]
    assert (await other.enter(ada))["entrants"] == 1
