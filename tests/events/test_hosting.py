"""Making an event, the host's controls, the limits, and what an event gives to other programs."""

import icalendar
import pytest

from spider_race.features.events.rules.table import MOST_ENTRANTS
from tests.events.support import SEEDS, bearer, make, people, post_event, table, tournament
from tests.ops.support import SECRET, signed


async def test_a_wrong_field_is_named_and_makes_nothing(server):
    host = await server.client()
    for field, wrong in [
        ("title", {"title": " "}),
        ("title", {"title": "x" * 81}),
        ("title", {"title": "a\r\nb"}),
        ("title", {"title": 7}),
        ("start", {"start": "soon"}),
        ("rounds", {"rounds": 367}),
        ("period", {"period": 0}),
        ("pause", {"pause": 0}),
        ("best_of", {"rounds": 2, "best_of": 3}),
        ("cut", {"cut": True}),
        ("opens_at", {"opens_at": server.now() // 1000}),
        ("opens_at", {"opens_at": 2**52}),
        ("timezone", {"timezone": "../Mars"}),
        ("members", {"members": True}),
        ("suits", {"rules": {"suits": 3}}),
        ("sutis", {"rules": {"sutis": 2}}),
        ("round", {"round": 2}),
    ]:
        answer = await post_event(server, host, **wrong)
        assert (answer.status_code, field in answer.json()["message"]) == (400, True), wrong
    assert (await post_event(server, None)).status_code == 401
    assert (await server.get("/api/me/events", headers=bearer(host))).json() == {"events": []}


async def test_a_long_season_draws_one_deal_and_events_count_against_a_quota(serve):
    server = await serve(rooms_per_hour=5)
    host = await server.client()
    await make(server, host, rounds=366)
    assert await server.deals_left() == len(SEEDS) - 1
    assert (await post_event(server, host, rounds=10, period=1)).status_code == 429
    assert [(await post_event(server, host)).status_code for _ in range(5)] == [201] * 4 + [429]


async def test_wrong_codes_are_guesses_but_an_entrant_still_gets_in(serve):
    server = await serve(wrong_codes_per_hour=2)
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await make(server, host)
    await event.enter(ada)
    assert (await server.get("/api/events/AAAAAAAA")).status_code == 404
    assert await bo.refused("enter", event="nonsense") == "no_such_event"
    assert await bo.refused("enter", event=event.code) == "rate_limited"
    assert "Friday" not in (await server.get(f"/e/{event.code}")).text
    assert (await ada.ask("attempt", event=event.code))["phase"] == "lobby"


async def test_the_last_place_goes_to_one_of_those_who_ask_at_once(server):
    host, *late = await people(server, "Host Ada Bo Cy")
    event, store = await make(server, host), server.hub.store
    made_up = [f"{number:016x}" for number in range(MOST_ENTRANTS - 1)]
    await store.redis.call("RPUSH", store.keys.event(event.code, "roster"), *made_up)
    for peer in late:
        await peer.send("enter", event=event.code)
    answers = [await peer.read() for peer in late]
    assert sorted(each["code"] for each in answers) == [event.code, "event_full", "event_full"]
    last = await event.get(offset=MOST_ENTRANTS - 2, limit=100)
    assert (last["entrants"], len(last["table"])) == (MOST_ENTRANTS, 2) and MOST_ENTRANTS >= 2000


async def test_only_a_members_event_asks_for_signing_in(serve):
    server = await serve(jwt_key=SECRET, ranked_needs_jwt=True)
    guest, member = await server.client("Guest"), await server.client(jwt=signed())
    for_all, for_members = await make(server, guest), await make(server, member, members=True)
    assert (await guest.ask("attempt", event=for_all.code))["phase"] == "lobby"
    for how in ("enter", "attempt"):
        assert await guest.refused(how, event=for_members.code) == "sign_in_first"
    assert (await for_members.enter(member))["entrants"] == 1


@pytest.mark.parametrize("action", ["title", "start", "close", "remove", "host", "end", "cancel", "season", "caster"])
async def test_a_control_is_the_hosts_alone(server, action):
    host, ada = await people(server, "Host Ada")
    event = await tournament(server, host, ada)
    fields = {"title": {"title": "Mine"}, "close": {"round": 1}, "remove": {"player": ada.player}}
    fields["host"] = fields["remove"]
    before, answer = await event.get(), await event.post(action, by=ada, **fields.get(action, {}))
    assert (answer.status_code, answer.json()["code"], await event.get()) == (403, "not_host", before)


async def test_the_host_closes_once_removes_hands_over_and_the_heir_cancels(server):
    host, ada, bo, cy = await people(server, "Host Ada Bo Cy")
    event = await make(server, host, rounds=3, public=True)
    await make(server, host, title="Unlisted")
    await event.play(ada, 1)
    await event.play(bo, 0)
    for _ in range(2):
        await event.do("close", round=1)
        second = await event.when(lambda found: found["open"] == 2)
    assert second["rounds"][1]["closes_at"] == event.made["opens_at"] + 2 * 86_400_000
    await event.over(1)

    await event.begin(bo)
    assert table(await event.do("remove", player=bo.player)) == [(1, "Ada", 2)]
    await bo.expect("room", phase="finished")
    assert await bo.refused("attempt", event=event.code) == "removed"
    assert [(await event.get(f"/rounds/{number}"))["total"] for number in (1, 2)] == [1, 0]

    assert (await event.post("host", player=cy.player)).status_code == 403
    await event.do("host", player=ada.player)
    await event.do("title", by=ada, title="Ada's")
    assert [each["title"] for each in (await server.get("/api/events")).json()["events"]] == ["Ada's"]
    await event.begin(cy)
    await event.do("cancel", by=ada)
    await cy.expect("room", phase="finished")
    assert (await event.over(2))["ended"] == "cancelled"
    await server.advance(2)
    assert (await server.get("/api/events")).json() == {"events": []}


async def calendar(of):
    answer = await of.server.get(f"/api/events/{of.code}/calendar.ics")
    *lines, last = answer.content.split(b"\r\n")  # RFC 5545, 3.1
    assert last == b"" and all(len(line) <= 75 and b"\n" not in line for line in lines)
    entries = icalendar.Calendar.from_ical(answer.content).events
    assert all(each.start < each.end and each["dtstamp"].to_ical().endswith(b"Z") for each in entries)
    return entries


@pytest.mark.parametrize("start", ["own", "together"])
@pytest.mark.parametrize("last", ["end", "cancel"])
async def test_a_newer_calendar_file_corrects_an_imported_one(server, start, last):
    host, imported = await server.client(), {}
    event = await make(server, host, start=start, rounds=4, opens_at=server.now() + 3_600_000)

    async def import_again():
        """As a calendar does: by UID, and only what has a higher SEQUENCE."""
        entries = await calendar(event)
        for entry in entries:
            if entry["uid"] not in imported or entry["sequence"] > imported[entry["uid"]]["sequence"]:
                imported[entry["uid"]] = entry
        assert [each.to_ical() for each in imported.values()] == [each.to_ical() for each in entries]
        return [each["status"] for each in entries]

    for action, body in [("title", {"title": "Blåbærligaen " * 6}), ("start", {}), ("close", {"round": 1}), (last, {})]:
        assert set(await import_again()) == {"CONFIRMED"}
        await server.advance(5)
        await event.do(action, **body)
        await event.when(lambda now, action=action: action == "title" or now["rounds"])
        if action == "close":
            await event.when(lambda now: now["rounds"][0]["over"] and (now["open"] or start == "together"))
    await event.when(lambda now: now["ended"])
    league = ["CONFIRMED"] * 2 + ["CANCELLED"] * 2 if last == "end" else ["CANCELLED"] * 4
    assert await import_again() == (league if start == "own" else league[:1])


async def test_a_title_stays_text_in_the_page_and_the_calendar_and_a_name_in_the_sheet(server):
    title = '"><script>__SITE__ æ;\\, END:VEVENT'
    host, ada = await server.client("Host"), await server.client("=1+1")
    event = await tournament(server, host, ada, title=title, rounds=2, rules={"time_limit": 180})
    page = (await server.get(f"/e/{event.code}")).text
    assert 'og:title" content="&quot;&gt;&lt;script&gt;__SITE__ æ' in page and '"><script>' not in page

    (entry,) = await calendar(event)
    assert (entry["summary"], entry["url"]) == (title, f"{server.url}/e/{event.code}")
    assert (entry.start.timestamp(), entry.duration.seconds) == (event.made["opens_at"] // 1000, 2 * 240 + 60)
    assert [each["summary"] for each in await calendar(await make(server, host, rounds=2))] == [
        "Friday (1/2)",
        "Friday (2/2)",
    ]
    assert '"\'=1+1"' in (await server.get(f"/api/events/{event.code}/table.csv")).text
    assert "<svg" in (await server.get(f"/api/events/{event.code}/invite.svg")).text
