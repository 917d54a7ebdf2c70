"""Who is in a club, who hosts it, and what an outsider gets."""

import asyncio

import pytest

from tests.clubs.support import answered, found, post, refusal
from tests.events.support import bearer, people
from tests.support.console import sign_in
from tests.support.waiting import until


async def own_clubs(server, peer):
    return [club["name"] for club in answered(await server.get("/api/me/clubs", headers=bearer(peer)))["clubs"]]


async def test_an_invite_lets_people_in_however_it_is_pasted_until_it_is_replaced(server):
    ada, bo, other_bo, cy = await people(server, "Ada Bo bo Cy")
    club = await found(server, ada, bo, note=" Cake\non Friday ")
    answered(await club.knock(other_bo, f"Join us: <{server.url}/join/{club.invite.lower()}?from=chat>."))
    await club.join(bo)
    assert await club.members() == ["Ada*", "Bo", "bo (2)"]
    assert (await club.get(by=bo))["note"] == "Cake on Friday"
    looked = answered(await post(server, "/api/clubs/look", cy, invite=club.invite))
    assert looked == {"code": club.code, "name": "The Office", "members": 3, "member": False}
    assert "The Office" in (await server.get(f"/join/{club.invite}")).text

    invite = (await club.do("invite"))["invite"]
    assert refusal(await club.knock(cy)) == (404, "no_such_club")
    assert answered(await post(server, "/api/clubs/look", club.host, invite=club.invite))["member"]
    assert refusal(await post(server, "/api/clubs/look", cy, invite=club.invite)) == (404, "no_such_club")
    assert "The Office" not in (await server.get(f"/join/{club.invite}")).text
    answered(await club.knock(cy, invite))
    assert await own_clubs(server, cy) == ["The Office"]


async def test_a_code_alone_shows_and_does_nothing(server):
    ada, bo, eve = await people(server, "Ada Bo Eve")
    club = await found(server, ada, bo)
    nothing = (await server.get("/api/clubs/AAAAAAAA", headers=bearer(eve))).text
    for path in ("", "/daily", "/month", "/daily.csv", "/month.csv", "/invite.svg"):
        assert (await club.ask(path, bo)).status_code == 200
        assert (await club.ask(path, eve)).text == nothing
    for_hosts = {
        "name": {"name": "Mine"},
        "invite": {},
        "host": {"player": bo.player},
        "remove": {"player": ada.player},
    }
    for action, body in for_hosts.items():
        assert (await club.post(action, eve, **body)).text == nothing
        assert refusal(await club.post(action, bo, **body)) == (403, "not_host")
    for invite in (club.code, club.code + "A" * 12, "", "é" * 20):
        assert (await club.knock(eve, invite)).text == nothing
    for path in (f"/c/{club.code}", f"/join/{club.code}", f"/api/players/{ada.player}"):
        assert "The Office" not in (await server.get(path)).text


async def test_one_who_leaves_can_return_and_one_who_is_removed_cannot(server):
    ada, bo, cy, eve = await people(server, "Ada Bo Cy Eve")
    club = await found(server, ada, bo, cy)
    await club.do("leave", bo)
    await club.do("remove", player=cy.player)
    assert (await club.members(), await own_clubs(server, bo), await own_clubs(server, cy)) == (["Ada*"], [], [])
    club.invite = (await club.do("invite"))["invite"]
    assert refusal(await club.knock(cy)) == (403, "removed")
    await club.join(bo)
    for player in (ada.player, eve.player, "nonsense"):
        assert refusal(await club.post("remove", player=player)) == (403, "not_allowed")
    assert await club.members() == ["Ada*", "Bo"]


async def test_the_oldest_member_takes_over_however_the_last_host_goes(server):
    ada, bo, cy, di, ed = await people(server, "Ada Bo Cy Di Ed")
    club, console = await found(server, ada, bo, cy, di, ed), await sign_in(server)
    assert refusal(await club.post("host", player=ada.player, host=False)) == (403, "not_allowed")
    await club.do("host", player=cy.player)
    await club.do("leave")
    assert await club.members(ed) == ["Bo", "Cy*", "Di", "Ed"]
    await club.do("leave", cy)
    assert await club.members(ed) == ["Bo*", "Di", "Ed"]
    await console.post(f"players/{bo.player}/ban")
    assert await club.members(ed) == ["Di*", "Ed"]
    answered(await server.request("DELETE", "/api/me", headers=bearer(di)))
    await console.post(f"players/{ed.player}/rename", name="Edna")
    assert await club.members(ed) == ["Edna*"]
    await console.post(f"players/{bo.player}/unban")
    assert await club.members(ed) == ["Bo*", "Edna*"]


async def test_all_can_leave_at_once_and_the_empty_club_is_gone(server):
    ada, *others = await people(server, "Ada Bo Cy Di Ed")
    club = await found(server, ada, *others)
    await asyncio.gather(*(club.do("leave", peer) for peer in (ada, *others)))
    assert refusal(await club.knock(ada)) == (404, "no_such_club")
    assert await server.keys(f"*:club:{club.code}*") == []


@pytest.mark.slow
async def test_a_crowd_that_joins_at_once_fills_the_club_and_a_ban_frees_a_seat(serve):
    server = await serve(rate_limits="off")
    ada, *crowd = [await server.client(f"Pupil {number}") for number in range(504)]
    club = await found(server, ada, *crowd[:480])
    answers = await asyncio.gather(*map(club.knock, crowd[480:]))
    refused = [peer for peer, answer in zip(crowd[480:], answers, strict=True) if answer.json()["code"] == "club_full"]
    assert (len(await club.members()), len(refused), await own_clubs(server, refused[0])) == (500, 4, [])
    await (await sign_in(server)).post(f"players/{crowd[0].player}/ban")
    assert [(await club.knock(peer)).status_code for peer in refused[:2]] == [200, 400]


async def test_a_player_has_twenty_clubs_even_if_they_ask_all_at_once(server):
    ada = await server.client("Ada")
    answers = await asyncio.gather(*(post(server, "/api/clubs", ada, name=f"Club {it}") for it in range(24)))
    made = [answer.json()["code"] for answer in answers if answer.status_code == 201]
    assert (len(made), [answer.json()["code"] for answer in answers].count("too_many_clubs")) == (20, 4)
    answered(await post(server, f"/api/clubs/{made[0]}/leave", ada))
    await found(server, ada)


async def test_new_clubs_are_charged_to_the_address(serve):
    server = await serve(stored_kb_per_hour=15)
    ada = await server.client("Ada")
    assert [(await post(server, "/api/clubs", ada, name="Ours")).status_code for _ in range(3)] == [201, 201, 429]


async def test_bad_words_name_their_field(server):
    ada = await server.client("Ada")
    club = await found(server, ada)
    await (await sign_in(server)).post("words", add="spam")
    for body, code, field in (
        ({"name": " "}, "bad_message", "name"),
        ({"name": "x" * 61}, "bad_message", "name"),
        ({"name": "Ours", "note": "x" * 301}, "bad_message", "note"),
        ({"name": "SPAM club"}, "refused_word", "name"),
        ({"name": "Ours", "note": "Buy spam"}, "refused_word", "note"),
    ):
        for path in ("/api/clubs", f"/api/clubs/{club.code}/name"):
            refused = answered(await post(server, path, ada, **body), 400)
            assert (refused["code"], refused["details"]) == (code, {"field": field})


async def test_a_report_reaches_the_operator_who_finds_renames_and_closes_the_club(server):
    ada, bo, eve = await people(server, "Ada Bo Eve")
    club, console = await found(server, ada, bo, name="Café Rude", note="Rude too"), await sign_in(server)
    await found(server, eve, name="Other")
    assert refusal(await post(server, "/api/reports", eve, club=club.code)) == (404, "no_such_club")
    answered(await post(server, "/api/reports", bo, club=club.code))
    answered(await post(server, "/api/reports", eve, club=club.invite))
    (case,) = (await console.get("queue"))["cases"]
    assert (case["name"], case["club"]["title"], case["club"]["note"]) == ("Ada", "Café Rude", "Rude too")
    assert len(case["reports"]) == 2

    for text in ("cafe", club.code, f"{server.url}/c/{club.code}", f"{server.url}/join/{club.invite}"):
        listed = (await console.get("clubs", text=text))["clubs"]
        assert [(it["name"], it["host_name"], it["members"]) for it in listed] == [("Café Rude", "Ada", 2)]
    await console.post(f"clubs/{club.code}/name", name="Café")
    assert ((await club.get())["name"], (await console.get("queue"))["cases"]) == ("Café", [])

    await console.post(f"clubs/{club.code}/close", reason="Asked to")
    assert (refusal(await club.ask()), await own_clubs(server, bo)) == ((404, "no_such_club"), [])
    assert [deed["action"] for deed in (await console.get("log"))["deeds"]][:2] == ["close_club", "rename_club"]

    async def cleared():
        return not await server.keys(f"*:club:{club.code}*")

    await until(cleared)
