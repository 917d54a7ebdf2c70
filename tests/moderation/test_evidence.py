"""The scouted win, the class that must not be taken for one, and what is kept to tell them apart."""

import asyncio
import json
import sys

from spider_race.features.moderation.store.marks import KEPT_MS
from tests.daily.support import bearer, listed
from tests.moderation.support import guest, marked, queued, report, settle, win
from tests.support.console import sign_in
from tests.support.waiting import until

HOME, SCHOOL = "203.0.113.7", "198.51.100.30"


async def scout(server, peer):
    """Plays until every card has shown, and gives the layout that the boards alone have told."""
    line, stock = await server.winning_line(peer.room["code"]), []
    table = peer.columns[peer.player]
    columns = [[None] * down + up for down, up in (table[index] for index in range(10))]
    for _ in range(5):
        await peer.play({"type": "deal"})
        stock.append([table[index][1][-1] for index in range(10)])
    await peer.play({"type": "restart"})
    while any(None in column for column in columns):
        await peer.play(line.pop(0))
        for index, (down, up) in table.items():
            if up and down < len(columns[index]) and columns[index][down] is None:
                columns[index][down] = up[0]
    return {"columns": columns, "stock": stock}


async def solve(layout):
    pipe = asyncio.subprocess.PIPE
    solver = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "spider_race", "solve", "-", stdin=pipe, stdout=pipe
    )
    return json.loads((await solver.communicate(json.dumps(layout).encode()))[0])["actions"]


async def test_the_scouted_win_tops_the_queue_and_a_class_does_not_fill_it(server, noon, console):
    # The pupils all know the solver's line, which no real class does, and each has a school laptop.
    pupils = [await guest(server, f"Pupil {number}", SCHOOL, f"laptop {number}") for number in range(30)]
    for number, pupil in enumerate(pupils):
        if number <= 3:  # three play one after another, and then the rest together
            assert await queued(console) == ["Pupil 1", "Pupil 2"][: max(0, number - 1)]
            await marked(server, *([pupil] if number < 3 else pupils[3:]))
        await win(server, pupil, noon, 200 + 5 * number, undos=number % 5)

    async def none_waits():
        return not await queued(console)

    await until(none_waits)

    flash = await guest(server, "Flash", "192.0.2.1")
    await marked(server, flash)
    await win(server, flash, noon, 0)
    for pupil in pupils[1:13]:
        await report(server, pupil, pupils[0])

    second = await guest(server, "Scout", HOME, "a private window")
    await marked(server, second)
    line = await solve(await scout(server, second))  # and the scout's attempt is left running
    cheat = await guest(server, "Mallory", HOME, "the usual window")
    await marked(server, cheat)
    await cheat.play(*line[:-1])
    await server.advance((cheat.room["starts_at"] + 34_000 - server.now()) / 1000)
    await cheat.play(line[-1])
    entry = await settle(server, cheat, noon)
    assert (entry["place"], entry["standing"]) == (1, "ranked")

    assert await queued(console) == ["Mallory", "Pupil 0", "Flash"]
    assert await console.get("queue", limit=0) == {"total": 3, "offset": 0, "cases": []}
    top = (await console.get("queue"))["cases"][0]
    evidence = top["result"]["evidence"]
    assert top["signs"] == ["network", "direct", "quick"]
    assert (evidence["play"]["actions"], evidence["play"]["undos"]) == (len(line), 0)
    assert evidence["solver_actions"] == len(await server.winning_line(cheat.room["code"]))
    assert evidence["field"]["wins_only"] and evidence["field"]["median"]["undos"] == 2
    assert evidence["field"]["median"]["ms_a_move"] > 2000 > evidence["play"]["ms_a_move"]
    assert 5000 <= evidence["player_age_ms"] < 60_000
    (earlier,) = evidence["company"]["earlier"]
    assert {"same": "network", "name": "Scout", "turned": 94, "status": "racing"}.items() <= earlier.items()
    assert (evidence["hidden_cards"], evidence["company"]["on_network"]) == (94, 2)

    leaders = (await console.get(f"rounds/daily:{noon}:1"))["results"]
    assert [each["entry"]["name"] for each in leaders] == ["Mallory", *(f"Pupil {n}" for n in range(9)), "Flash"]
    assert leaders[2]["evidence"]["company"]["on_network"] == 30
    assert await console.get("rounds") == {"rounds": [f"daily:{noon}:1"]}

    assert await console.get(f"rounds/daily:{noon}:1/{cheat.player}") == top["result"]
    await console.get(f"rounds/daily:{noon}:1/{second.player}", 404)

    await console.post(f"rounds/daily:{noon}:1/{cheat.player}/remove", reason="scouted")
    await console.post(f"rounds/daily:{noon}:1/{flash.player}/restore")
    await server.run_due("settle", cheat.room["code"])
    assert await queued(console) == ["Pupil 0"]
    assert (await listed(server))[:2] == [(1, "Flash"), (2, "Pupil 0")]
    assert (await server.get(f"/api/players/{cheat.player}")).json()["records"][0]["best_ms"] is None


async def test_a_scout_who_deletes_themselves_leaves_a_count_and_nothing_else(server, noon, console):
    second = await guest(server, "Scout", HOME, "one browser")
    await marked(server, second)
    await scout(server, second)
    marks = (await server.get("/api/me/export", headers=bearer(second))).json()["moderation"]["marks"]
    assert [mark.partition(":")[0] for mark in marks[second.room["code"]]] == ["browser", "network"]
    await server.request("DELETE", "/api/me", headers=bearer(second))

    patient = await guest(server, "Mallory", "192.0.2.99", "one browser")
    await marked(server, patient)
    await win(server, patient, noon, 300)
    (case,) = (await console.get("queue"))["cases"]
    (earlier,) = case["result"]["evidence"]["company"]["earlier"]
    assert case["signs"] == ["browser", "direct"]
    assert {"same": "browser", "turned": 94, "player": None, "code": None}.items() <= earlier.items()

    everything = await server.contents()
    assert "Mallory" in everything
    assert [secret for secret in (HOME, "192.0.2.99", "one browser") if secret in everything] == []
    keys = [key.decode() for pattern in ("*:mark*", "*:salt:*") for key in await server.keys(pattern)]
    assert len(keys) == 6 and not [key for key in keys if second.player in key or second.room["code"] in key]
    for pattern in ("*:mark*", "*:salt:*"):
        assert all(0 < left <= KEPT_MS / 1000 for left in await server.lifetimes(pattern))

    await server.advance(KEPT_MS / 1000)
    (case,) = (await (await sign_in(server)).get("queue"))["cases"]
    assert (case["signs"], case["result"]["evidence"]["company"]) == (["browser", "direct"], None)


async def test_only_the_console_opens_a_secret_replay_and_that_is_logged(server, noon, console):
    ada = await guest(server, "Ada", HOME)
    await marked(server, ada)
    code = ada.room["code"]
    assert (await console.post(f"replays/{code}", 403))["code"] == "not_public"
    await win(server, ada, noon, 0)
    replay = await console.post(f"replays/{code}")
    deed = (await console.get("log"))["deeds"][0]
    assert (deed["action"], deed["player"], deed["by"]) == ("replay", ada.player, "tester (console)")
    assert code in deed["detail"]

    for headers in (bearer(ada), {"cookie": console.cookie}):
        for path in (f"/api/rooms/{code}/replay", f"/api/rooms/{code}/review/{ada.player}", "/api/daily/deal"):
            assert (await server.get(path, headers=headers)).status_code == 403
    assert (await server.request("POST", f"/api/admin/replays/{code}", headers=bearer(ada))).status_code == 401
    assert (await console.request("GET", f"replays/{code}")).status_code in (404, 405)
    others = [await console.get("queue"), await console.get(f"rounds/daily:{noon}:1")]
    others.append((await server.get("/api/me/export", headers=bearer(ada))).json())
    assert code in str(others[0]) and replay["seed"] not in str(others)

    await server.advance(13 * 3600)
    assert (
        await (await sign_in(server)).post(f"replays/{code}") == (await server.get(f"/api/rooms/{code}/replay")).json()
    )
    deeds = (await (await sign_in(server)).get("log"))["deeds"]
    assert [deed["action"] for deed in deeds].count("replay") == 1
