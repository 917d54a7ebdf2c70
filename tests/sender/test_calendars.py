import icalendar

from tests.clubs.support import answered, found, post, refusal
from tests.events.support import bearer, make, people, tournament


async def address(server, peer, **fields):
    return answered(await post(server, "/api/me/calendar", peer, **fields))["url"].removeprefix(server.url)


async def titles(server, path):
    """None if there is no such calendar."""
    answer = await server.get(path)
    if answer.status_code == 404:
        return None
    assert answer.headers["content-type"].startswith("text/calendar")
    return sorted(str(entry["summary"]) for entry in icalendar.Calendar.from_ical(answer.content).walk("VEVENT"))


async def test_a_players_calendar_follows_their_events_until_its_address_is_replaced(server):
    ada, bo = await people(server, "Ada Bo")
    first = await address(server, bo)
    assert await titles(server, first) == []
    league, cup = await make(server, ada, rounds=2), await tournament(server, ada, bo, title="Cup")
    await league.enter(bo)
    assert await titles(server, first) == ["Cup", "Friday (1/2)", "Friday (2/2)"]
    await bo.ask("withdraw", "event", event=league.code)
    await cup.do("title", title="Cup;\\, BEGIN:VEVENT")
    assert await address(server, bo) == first and await titles(server, first) == ["Cup;\\, BEGIN:VEVENT"]

    second = await address(server, bo, replace=True)
    secret = second.removeprefix("/api/calendars/").removesuffix(".ics")
    assert await titles(server, first) is None and await titles(server, second)
    assert await titles(server, f"/api/calendars/{bo.token}.ics") is None
    assert (await server.get("/api/me", headers={"authorization": f"Bearer {secret}"})).status_code == 401
    exported = await server.get("/api/me/export", headers=bearer(bo))
    assert exported.json()["calendars"] == [{"club": None}] and secret not in exported.text
    for banned in (True, False):
        await server.ban(bo.player, banned)
        assert (await titles(server, second) is None) == banned
    await server.request("DELETE", "/api/me", headers=bearer(bo))
    assert await titles(server, second) is None


async def test_a_clubs_calendar_lasts_as_long_as_the_membership(server):
    ada, bo, cy = await people(server, "Ada Bo Cy")
    club = await found(server, ada, bo)
    await make(server, ada, title="Elsewhere")
    await make(server, ada, club=club.code)
    hers, his = [await address(server, peer, club=club.code) for peer in (ada, bo)]
    assert await titles(server, his) == ["Friday"] and "X-WR-CALNAME:The Office" in (await server.get(his)).text
    assert refusal(await post(server, "/api/me/calendar", cy, club=club.code)) == (404, "no_such_club")
    await club.do("remove", player=bo.player)
    assert await titles(server, his) is None and await titles(server, hers) == ["Friday"]
