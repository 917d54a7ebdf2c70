"""The club's daily, its month, its past winners and its streak."""

import csv
import io

from tests.clubs.support import answered, found, play_day, refusal
from tests.daily.support import begin, finish
from tests.events.support import bearer, people
from tests.support.console import sign_in
from tests.support.waiting import until

DAY = 86_400


async def next_day(server):
    """Lets the day be marked first, as real time would."""
    await until(lambda: settled(server))
    await server.advance(DAY)


async def settled(server):
    return not [name async for some in server.hub.store.with_due_work("settle") for name in some]


async def past(club, by=None):
    return [(it["month"], [row["name"] for row in it["winners"]]) for it in (await club.get(by=by))["past"]]


async def test_the_days_add_up_to_a_month_whose_winner_is_kept(server, month):
    ada, bo, cy, eve = await people(server, "Ada Bo Cy Eve")
    club = await found(server, ada, bo, cy)
    await play_day(server, eve, bo, ada, cy)
    assert await club.day() == [(1, "Bo", 3), (2, "Ada", 2), (3, "Cy", 1)]
    first = await club.get("/daily")
    assert [entry["code"] for entry in first["entries"]] == [None] * 3
    (own,) = answered(await server.get("/api/me/clubs", headers=bearer(ada)))["clubs"]
    assert (own["place"], own["played"], own["members"]) == (2, 3, 3)

    await next_day(server)
    assert (await club.day(), (await club.get())["streak"]["current"]) == ([], 1)
    assert all(entry["code"] for entry in (await club.get("/daily", date=first["date"]))["entries"])
    await play_day(server, ada, bo)
    table = [(1, "Ada", 4, 2), (1, "Bo", 4, 2), (3, "Cy", 1, 1)]
    assert (sorted(await club.month()), await club.month(suits=2), await past(club)) == (table, [], [])

    await next_day(server)
    await play_day(server, ada)
    await next_day(server)
    assert await until(lambda: past(club)) == [(month, ["Ada"])]
    assert (await club.month(), (await club.get())["streak"]) == ([], {"current": 3, "best": 3})
    final = [(1, "Ada", 5, 3), (2, "Bo", 4, 2), (3, "Cy", 1, 1)]
    assert (await club.month(month=month), (await club.get("/month", month=month))["final"]) == (final, True)

    await next_day(server)
    assert (await club.get())["streak"] == {"current": 0, "best": 3}
    await club.do("remove", player=bo.player)
    assert await club.month(month=month) == final
    assert await server.unlisted_keys() == []
    await (await sign_in(server)).post(f"clubs/{club.code}/close")

    async def cleared():
        return not await server.keys(f"*:club:{club.code}*")

    await until(cleared)


async def test_a_day_counts_for_those_who_were_members_when_they_played_it(server, month):
    ada, bo, cy, di = await people(server, "Ada Bo Cy Di")
    club = await found(server, ada, bo)
    await play_day(server, cy, di, ada, bo)
    await until(lambda: settled(server))
    await club.join(cy)
    await club.do("leave", bo)
    await club.join(bo)
    day = await club.get("/daily")
    assert [(it["name"], it["counts"]) for it in day["entries"]] == [("Cy", False), ("Ada", True), ("Bo", True)]
    table = [(1, "Ada", 2, 1), (2, "Bo", 1, 1)]
    assert await club.month() == table

    await next_day(server)
    await club.join(di)
    await club.do("leave", bo)
    await play_day(server, bo)
    assert (await club.month(), await club.day()) == (table, [])
    assert await club.day(date=day["date"]) == [(1, "Cy", 3), (2, "Ada", 2), (3, "Bo", 1)]
    await club.do("remove", player=bo.player)
    assert await club.month() == [(1, "Ada", 1, 1)]


async def test_a_ruling_a_ban_an_export_and_a_deletion_reach_the_tables(server, month):
    ada, bo, cy = await people(server, "Ada Bo Cy")
    robot = await server.client("Robot", bot=True)
    club = await found(server, ada, bo, cy, robot)
    await play_day(server, robot, bo, cy, ada)
    date, whole = (await club.get("/daily"))["date"], [(1, "Bo", 3, 1), (2, "Cy", 2, 1), (3, "Ada", 1, 1)]
    await next_day(server)
    console = await sign_in(server)
    entry = f"rounds/daily:{date}:1/{cy.player}"
    for deed, undo in (
        (f"{entry}/remove", f"{entry}/restore"),
        (f"players/{cy.player}/ban", f"players/{cy.player}/unban"),
    ):
        assert await club.month() == whole
        await console.post(deed)
        assert await club.month() == [(1, "Bo", 2, 1), (2, "Ada", 1, 1)]
        await console.post(undo)

    await server.advance(3 * DAY)
    assert await until(lambda: past(club)) == [(month, ["Bo"])]
    await club.do("leave", bo)
    (exported,) = answered(await server.get("/api/me/export", headers=bearer(bo)))["clubs"]
    assert (exported["name"], exported["member"]) == (None, False)
    assert exported["months"] == [{"month": month, "suits": 1, "days": [date], "points": 3}]

    answered(await server.request("DELETE", "/api/me", headers=bearer(bo)))
    assert await past(club) == [(month, ["Cy"])]
    assert await server.keys(f"*{bo.player}:clubs*") == []
    assert bo.player not in await server.contents("*:club:*:cards")


async def test_tables_download_with_names_as_text(server, month):
    ada, sly = await server.client("Åda"), await server.client("=1+1")
    club = await found(server, ada, sly)
    await begin(server, ada, sly)
    for peer in (ada, sly):
        await finish(server, peer, actions=[])
    for path in ("/daily.csv", "/month.csv"):
        sheet = await club.ask(path, separator="semicolon")
        rows = csv.DictReader(io.StringIO(sheet.content.decode("utf-8-sig")), delimiter=";")
        assert sorted((row["place"], row["name"], row["points"]) for row in rows) == [
            ("1", "'=1+1", "1,5"),
            ("1", "Åda", "1,5"),
        ]
    assert refusal(await club.ask("/month", month="2026-13")) == (400, "bad_message")
    assert refusal(await club.ask("/month", month="2999-01")) == (404, "not_found")
    assert refusal(await club.ask("/daily", date="today")) == (400, "bad_message")
