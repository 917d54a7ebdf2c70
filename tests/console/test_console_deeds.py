import asyncio
from dataclasses import replace
from functools import partial

import pytest

from spider_race.features.match.store.ratings import Ratings
from spider_race.live.operator import MOST_FOUND
from spider_race.store import players
from spider_race_client import Client
from tests.daily.test_admin import spider_race_admin
from tests.events.support import SEEDS, Event, bearer
from tests.match.support import beat, board, nothing_due, races, record, recorded, recordings, started_now, verdict
from tests.support.console import sign_in
from tests.support.layouts import proven
from tests.support.peer import race


@pytest.fixture
async def console(server):
    return await sign_in(server)


@pytest.fixture
def command(redis_url, key_prefix):
    return lambda *words: spider_race_admin(*words, "--redis-url", redis_url, "--key-prefix", key_prefix)


async def logged(console, **query):
    return [(deed["action"], deed.get("reason")) for deed in (await console.get("log", **query))["deeds"]]


async def test_the_summary_counts_each_player_and_race_once_and_warns(serve, server, console):
    await server.advance(86400 + 3600 - server.now() // 1000 % 86400)  # far from the turn of a day
    console = await sign_in(server)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    again = await server.client(token=ada.token)
    await again.sync()
    code = await race(ada, bo)
    for peer in (ada, bo):
        await peer.send("stop")
    await ada.expect("room", phase="finished")
    await nothing_due(server, "settle")
    await server.run_due("settle", code)
    summary = await console.get("summary")
    assert [summary[key] for key in ("players", "races", "events", "online")] == [2, 1, 0, 3]
    assert "no_backup" in summary["warnings"]
    assert summary["memory"]["used"] > 0 and "pool_empty" not in summary["warnings"]
    assert (await console.request("GET", "summary")).headers["cache-control"] == "no-store"

    store = server.hub.store
    await store.redis.call("SET", store.keys.site("backup"), server.now())
    assert not {"no_backup", "old_backup"} & set((await console.get("summary"))["warnings"])
    await server.advance(8 * 86400)
    later = await (await sign_in(server)).get("summary")
    assert "old_backup" in later["warnings"]
    assert [day["races"] for day in later["days"]] == [0] * 21 + [1] + [0] * 8


async def test_the_summary_warns_of_an_empty_pool(server, console):
    server.hub.settings = replace(server.settings, pool_size=1)  # wanted, and nobody makes them
    assert "pool_empty" in (await console.get("summary"))["warnings"]
    for suits in (1, 2, 4):
        await server.stock_deal(suits, proven(SEEDS[0]))
    assert "pool_empty" not in (await console.get("summary"))["warnings"]


async def test_players_and_rooms_are_found_and_deeds_share_the_log_of_the_commands(server, console, command):
    ase, bo = await server.client("Store Åse"), await server.client("Bo")
    code = await race(ase, bo)

    async def found(text="", **more):
        answer = await console.get("find", text=text, **more)
        return [each["name"] for each in answer["players"]] + [room["code"] for room in answer["rooms"]]

    assert await found(" åSE ") == await found(f"{server.url}/player/{ase.player.upper()}.") == ["Store Åse"]
    assert await found(f"{server.url}/r/{code.lower()}?lang=nb") == await found(f"{code[:4]}-{code[4:]}") == [code]
    assert await found("*") == await found() == []

    assert "32" in (await console.post(f"players/{ase.player}/rename", 400, name="x" * 33))["message"]
    await console.post(f"players/{'0' * 16}/ban", 404)
    await console.post(f"players/{ase.player}/rename", name="Åse", reason="rude")
    await console.post(f"players/{ase.player}/ban")
    await ase.expect("error", code="banned")
    assert await found(banned=True) == ["Åse"]
    assert {"banned": True, "name_locked": True}.items() <= (await console.get(f"players/{ase.player}")).items()
    assert (await command("unban", ase.player, "--reason", "sorry"))[0] == 0
    assert await logged(console, player=ase.player) == [("unban", "sorry"), ("ban", None), ("rename", "rude")]
    assert await logged(console, offset=3) == [("login", None)]

    await asyncio.gather(*(players.create(server.hub.store, "Twin", False, 0) for _ in range(MOST_FOUND + 1)))
    many = await console.get("find", text="twin")
    assert (len(many["players"]), many["more"]) == (MOST_FOUND, True)


async def test_a_voided_match_gives_back_what_it_moved_once(server, console, command):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await beat(server, bo, ada)
    before = (await server.get("/api/ratings")).json()
    ratings = Ratings(server.hub.store, 1)
    sigma = (await ratings.of(ada.player)).sigma
    code = await beat(server, ada, bo)
    assert (await ratings.of(ada.player)).sigma < sigma
    assert (await record(server, ada))["best_ms"]

    await asyncio.gather(*(console.post(f"matches/{code}/void", reason="solver") for _ in range(3)))
    assert await command("void", f"{server.url}/r/{code}") == (0, "The match was void already.\n")
    await server.run_due("settle", code)
    assert (await server.get("/api/ratings")).json() == before
    assert await verdict(server, code) == {"settled": True, "void": "operator", "changes": []}
    assert [(line["void"], line["after"] is None) for line in await races(server, ada)] == [
        ("operator", True),
        (None, False),
    ]
    assert (await record(server, ada))["best_ms"] is None
    assert (await ratings.of(ada.player)).sigma == pytest.approx(sigma)
    assert await logged(console, player=bo.player) == [("void", "solver")]
    friendly = await race(ada, bo)
    assert "not a quick match" in (await console.post(f"matches/{friendly}/void", 403))["message"]


@pytest.mark.parametrize("by_first", [True, False])
async def test_a_match_at_any_hour_is_voided_by_either_room(server, console, by_first):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await beat(server, bo, ada)
    before = (await server.get("/api/ratings")).json()
    first = await recorded(server, ada, win_after=120)
    await nothing_due(server, "settle")
    assert "not settled" in (await console.post(f"matches/{first}/void", 403))["message"]
    second = await started_now(server, bo)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    assert (await verdict(server, second))["changes"]

    for code in (first, second) if by_first else (second, first):
        await console.post(f"matches/{code}/void")
        assert (await server.get("/api/ratings")).json() == before
    assert [(await races(server, peer))[0]["void"] for peer in (ada, bo)] == ["operator"] * 2
    assert [result["void"] for result in (await recordings(ada))["results"]] == ["operator"]


async def test_voiding_a_first_match_leaves_no_rating(server, console):
    code = await beat(server, await server.client("Ada"), await server.client("Bo"))
    await console.post(f"matches/{code}/void")
    assert await board(server) == []


@pytest.mark.slow
async def test_private_events_are_listed_and_ended(server, console, command):
    host, ada = await server.client("Host"), await server.client("Ada")
    await server.stock(*SEEDS[:2])
    made = [
        await server.request("POST", "/api/events", json={"title": title, "rounds": 3}, headers=bearer(host))
        for title in ("Spring cup", "Spam")
    ]
    cup, spam = (Event(server, host, each.json()) for each in made)
    await spam.begin(ada)

    async def listed(text=""):
        return [(event["title"], event["phase"]) for event in (await console.get("events", text=text))["events"]]

    assert await listed() == [("Spam", "running"), ("Spring cup", "running")]
    assert await listed("CUP") == [("Spring cup", "running")]
    calling_off = partial(console.request, "POST", f"events/{spam.code}/end", json={"cancel": True, "reason": "spam"})
    await asyncio.gather(calling_off(), calling_off())
    await ada.expect("room", phase="finished")
    await spam.when(lambda event: event["ended"] == "cancelled")
    assert await command("end-event", f"{server.url}/e/{cup.code}") == (0, "Spring cup is ended.\n")
    await cup.when(lambda event: event["ended"] == "host")
    assert (await listed(), await listed(cup.code)) == ([], [("Spring cup", "finished")])
    await console.post(f"events/{cup.code}/end", 403)
    await console.post("events/nothing/end", 404)
    assert await logged(console, player=host.player) == [("end", None), ("cancel", "spam")]
    await nothing_due(server, "settle")
    assert sum(day["events"] for day in (await console.get("summary"))["days"]) == 1


async def test_a_restart_is_told_on_every_server_and_to_those_who_come_before_it(serve, server, console):
    other = await serve()
    ada = await other.client("Ada")
    await console.post("restart", 400, minutes=0)
    await console.post("restart", minutes=5)
    at = (await ada.expect("restart_notice"))["at"]
    assert (await console.get("summary"))["restart_at"] == at
    async with Client(other.url, "Late") as late, asyncio.timeout(30):
        assert await late.until(lambda: late.restart_at) == at
        await console.post("restart/cancel")
        await late.until(lambda: late.restart_at is None)

    await console.post("restart", minutes=1)
    await ada.expect("restart_notice", where=lambda notice: notice["at"])

    async def heard_on(server):
        visitor = await server.client("After")
        await visitor.sync()
        await visitor.sync()
        return [message["type"] for message in visitor.heard]

    await other.stop()
    await other.start()
    assert await heard_on(other) == ["welcome"], "a server that has restarted early has no more to announce"
    await server.advance(61)
    assert await heard_on(server) == ["welcome"]
