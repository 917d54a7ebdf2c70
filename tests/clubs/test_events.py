"""A club's events and lobbies."""

from tests.clubs.support import answered, found, post, refusal
from tests.events.support import bearer, make, people, post_event
from tests.support.console import sign_in
from tests.support.peer import lobby
from tests.support.waiting import until


async def notices(server, peer):
    return answered(await server.get("/api/me/notices", headers=bearer(peer)))["notices"]


async def test_only_a_host_makes_a_clubs_event_and_all_are_told(server):
    ada, bo, eve = await people(server, "Ada Bo Eve")
    club = await found(server, ada, bo)
    assert refusal(await post_event(server, bo, club=club.code)) == (403, "not_host")
    for code in (club.code, ""):
        assert refusal(await post_event(server, eve, club=code)) == (404, "no_such_club")
    assert refusal(await post_event(server, ada, club=club.code, public=True)) == (400, "bad_message")

    event = await make(server, ada, club=club.code)
    told = await bo.expect("notice", kind="round", path=f"e/{event.code}")
    assert told["facts"] == {"club": "The Office", "title": "Friday"}
    (listed,) = (await club.get(by=bo))["events"]
    assert (listed["code"], listed["club"], listed["me"]["can_play"]) == (event.code, club.code, True)
    await event.play(bo, runs=0)
    assert told["id"] not in [notice["id"] for notice in await notices(server, bo)]
    assert await notices(server, eve) == []


async def test_for_an_outsider_a_clubs_event_does_not_exist(server):
    ada, bo, eve = await people(server, "Ada Bo Eve")
    club = await found(server, ada, bo)
    event = await make(server, ada, club=club.code)
    await event.enter(bo)
    await club.do("remove", player=bo.player)
    parts = ("", "/history", "/rounds/1", "/rounds/1/rivals", "/table.csv", "/calendar.ics", "/invite.svg")
    for path in (f"/api/events/{event.code}{part}" for part in parts):
        assert (await server.get(path, headers=bearer(ada))).status_code == 200
        for outsider in (None, eve, bo):
            assert refusal(await server.get(path, headers=bearer(outsider))) == (404, "no_such_event")
    for outsider in (eve, bo):
        for message in ("follow_event", "enter", "attempt"):
            assert await outsider.refused(message, event=event.code) == "no_such_event"
        assert answered(await server.get("/api/me/events", headers=bearer(outsider)))["events"] == []
        assert refusal(await post(server, "/api/reports", outsider, event=event.code)) == (404, "no_such_event")
        assert await notices(server, outsider) == []
    assert "Friday" not in (await server.get(f"/e/{event.code}")).text

    await ada.ask("follow_event", "event", event=event.code)
    await event.do("title", title="Secret")
    await ada.expect("event", title="Secret")
    assert "Secret" not in str(await bo.sync())


async def test_a_removed_member_leaves_a_running_leagues_table_but_one_who_left_stays(server):
    ada, bo, cy = await people(server, "Ada Bo Cy")
    club = await found(server, ada, bo, cy)
    event = await make(server, ada, club=club.code, rounds=3)
    for member in (bo, cy):
        await event.play(member, runs=0)
    await event.when(lambda it: it["placed"] == 2, by=ada)
    await club.do("leave", cy)
    await club.do("remove", player=bo.player)
    await event.when(lambda it: [(row["name"], row["points"]) for row in it["table"]] == [("Cy", 1)], by=ada)


async def test_an_event_goes_to_a_host_who_is_neither_gone_nor_banned(server):
    ada, bo, cy, di = await people(server, "Ada Bo Cy Di")
    club, console = await found(server, ada, bo, cy, di), await sign_in(server)
    event = await make(server, ada, club=club.code, rounds=3)
    await club.do("host", player=cy.player)
    await console.post(f"players/{ada.player}/ban")
    await event.when(lambda it: it["host"] == cy.player, by=di)
    await club.do("leave", cy)
    await event.when(lambda it: it["host"] == bo.player, by=di)


async def test_a_deleted_clubs_events_are_deleted_too(server):
    ada, bo = await people(server, "Ada Bo")
    club = await found(server, ada, bo)
    over, running = await make(server, ada, club=club.code), await make(server, ada, club=club.code, rounds=3)
    await over.play(bo, runs=0)
    await over.do("end")
    await over.when(lambda it: it["phase"] == "finished", by=ada)
    await running.begin(bo)
    for member in (ada, bo):
        await club.do("leave", member)

    async def gone():
        patterns = ("{[0-9]*}:event:*", "*:player:*:event:*", "*:club:*:events", f"*:{bo.player}:events")
        return not [key for pattern in patterns for key in await server.keys(pattern)]

    await until(gone)
    await bo.expect("room", phase="finished")


async def test_a_lobby_is_open_to_the_club_while_it_has_a_seat(server):
    ada, bo, cy, eve = await people(server, "Ada Bo Cy Eve")
    club = await found(server, ada, bo, cy)
    await cy.close()

    async def online():
        return [member["name"] for member in (await club.get())["members"] if member["online"]] == ["Ada", "Bo"]

    await until(online)
    assert refusal(await club.post("lobby", room=await lobby(eve, seats=2))) == (403, "not_allowed")
    code = await lobby(ada, seats=2)
    await club.do("lobby", room=code)
    told = await bo.expect("notice", kind="invitation", path=f"r/{code}")
    assert (told["facts"]["name"], told["facts"]["club"]) == ("Ada", "The Office")
    assert (await club.get(by=bo))["lobbies"] == [
        {"code": code, "player": ada.player, "name": "Ada", "suits": 1, "free": 1}
    ]
    assert await notices(server, cy) == await notices(server, ada) == []
    await bo.ask("join", code=code)
    assert (await club.get())["lobbies"] == await notices(server, bo) == []


async def test_fellow_members_may_invite_each_other(server):
    ada, bo = await people(server, "Ada Bo")
    club, code = await found(server, ada), await lobby(ada, seats=2)
    assert refusal(await post(server, "/api/invitations", ada, player=bo.player, room=code)) == (403, "not_allowed")
    await club.join(bo)
    answered(await post(server, "/api/invitations", ada, player=bo.player, room=code), 201)
