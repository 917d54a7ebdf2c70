"""The list of races, the bots' race, and a series' results."""

import asyncio
import csv
import io
import re
from datetime import UTC, datetime

from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race, rematch
from tests.watch.support import finish, hosted, spectator, start


async def listed(server):
    await server.advance(2)
    races = (await server.get("/api/races")).json()
    return tuple([listing["room"]["code"] for listing in races[which]] for which in ("running", "finished"))


async def test_public_races_are_listed_while_they_run_and_for_a_while_after(serve):
    here, there = await serve(), await serve()
    ada, bo, cy = [await here.client(name) for name in ("Ada", "Bo", "Cy")]
    await race(bo)
    await lobby(cy, public=True)
    assert await listed(there) == ([], [])
    code = await race(ada, public=True)
    assert await listed(there) == ([code], [])
    await finish(ada)
    assert await listed(there) == ([], [code])
    await there.advance(1800)
    assert await listed(there) == ([], [])

    assert min(await here.lifetimes("*:listed:*")) >= 0


async def test_a_quick_match_is_listed_and_blind(server):
    await server.stock("a match")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    for racer in (ada, bo):
        await racer.send("match", suits=1)
    code = (await ada.expect("room"))["code"]
    assert await listed(server) == ([code], [])
    await server.advance(10)
    await ada.expect("board")
    viewer = await spectator(server, code)
    assert [message["type"] for message in viewer.heard].count("outline") == 2
    assert not viewer.columns


async def test_a_close_race_comes_before_a_lone_racer_and_both_before_bots_or_an_empty_table(server):
    await server.stock("for the bots")
    ada, bo, cy, di, viewer = [await server.client(name) for name in ("Ada", "Bo", "Cy", "Di", "Viewer")]
    close, alone, empty = await race(ada, bo, public=True), await race(cy, public=True), await race(di, public=True)
    bots = (await viewer.ask("watch_bots"))["code"]
    await di.ask("watch", code=empty)
    await di.expect("room", lambda room: not room["players"][0]["online"])
    assert await listed(server) == ([close, alone, bots, empty], [])


async def test_everyone_shares_one_bot_race_and_the_next_begins_when_it_is_over(serve):
    servers = here, _ = await serve(), await serve()
    await here.stock("one", "two", "three")
    viewers = [await server.client() for server in servers for _ in range(4)]
    rooms = await asyncio.gather(*(viewer.ask("watch_bots") for viewer in viewers))
    assert len({room["code"] for room in rooms}) == 1
    assert await here.deals_left() == 2
    assert [seat["kind"] for seat in rooms[0]["players"]] == ["bot", "bot"]

    await here.advance(300)
    await viewers[0].expect("room", phase="finished")
    assert [seat["status"] for seat in viewers[0].room["players"]] == ["won", "won"]
    assert (await viewers[0].ask("watch_bots"))["code"] != rooms[0]["code"]


async def test_a_series_is_one_sheet_from_any_of_its_codes(server):
    await server.stock("second", "third")
    host, ada, bo = [await server.client(name) for name in ("Host", "=1+1", 'Bø, "the" fast')]
    first, _ = await hosted(host, ada, bo)
    await start(host, ada, bo)
    await bo.play(*EASY_LINE)
    await finish(ada)
    second = await rematch(host, ada, bo)
    await start(host, ada, bo)
    await ada.play(*(await server.winning_line(second)))
    await finish(bo)
    third = await rematch(host, ada, bo)

    answer = await server.get(f"/api/rooms/{third.lower()}/series.csv")
    assert answer.content == (await server.get(f"/api/rooms/{first}/series.csv")).content
    assert answer.headers["content-disposition"] == f'attachment; filename="spider-race-{first}.csv"'
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [[row[name] for name in ("round", "place", "name", "status", "points", "total_points")] for row in rows] == [
        ["1", "1", 'Bø, "the" fast', "won", "1", "1"],
        ["1", "2", "'=1+1", "stopped", "0", "0"],
        ["2", "1", "'=1+1", "won", "1", "1"],
        ["2", "2", 'Bø, "the" fast', "stopped", "0", "1"],
    ]
    assert datetime.fromisoformat(rows[0]["started"]).tzinfo == UTC
    for cell, value in ((rows[0]["player"], bo.player), (rows[0]["code"], first)):
        assert cell == (f"'{value}" if re.fullmatch(r"\d+([eE]\d+)?", value) else value)
    assert (rows[0]["actions"], rows[0]["runs"]) == (str(len(EASY_LINE)), "8")
    answer = await server.get(f"/api/rooms/{first}/series.csv?separator=semicolon")
    nordic = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";")
    assert list(nordic) == [row | {"seconds": row["seconds"].replace(".", ",")} for row in rows]
    assert "`separator`" in (await server.get(f"/api/rooms/{first}/series.csv?separator=tab")).json()["message"]
    assert (await server.get("/api/rooms/AAAAAAAA/series.csv")).status_code == 404
