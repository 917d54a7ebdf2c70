"""Seats, settings, the host, and rematches."""

import pytest

from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import lobby, race


async def people(server, count):
    return [await server.client(name) for name in ("Ada", "Bo", "Cy", "Di")[:count]]


async def test_defaults_follow_suits_and_seats_until_they_are_set(server):
    ada = await server.client()
    room = await ada.ask("create", deal={"seed": "s"})
    assert (room["seats"], room["spectate"], room["ranked"], room["named"]) == (2, "blind", False, "seed")
    assert (room["rules"]["time_limit"], room["rules"]["grace"], room["seed"]) == (900, 120, None)
    rules = (await ada.ask("configure", seats=5, rules={"suits": 4}))["rules"]
    assert (rules["time_limit"], rules["grace"]) == (3600, None)
    await ada.ask("configure", rules={"time_limit": 70, "grace": 9})
    rules = (await ada.ask("configure", seats=2, rules={"suits": 2}))["rules"]
    assert (rules["time_limit"], rules["grace"]) == (70, 9)
    room = await ada.ask("configure", deal=EASY, rules={"suits": 4})
    assert (room["rules"]["suits"], room["commitment"]) == (1, None)


async def test_a_deal_of_the_servers_changes_only_with_the_suits(server):
    await server.stock("one")
    await server.stock("two", suits=2)
    ada = await server.client()
    first = (await ada.ask("create"))["commitment"]
    assert (await ada.ask("configure", deal=None, rules={"undo": "off"}))["commitment"] == first
    assert (await ada.ask("configure", rules={"suits": 2}))["commitment"] != first
    await ada.ask("configure", rules={"countdown": 0}, seats=1)
    await ada.ask("ready", "board")
    assert (await ada.play(*await server.winning_line(ada.room["code"])))["runs"] == 8


async def test_changing_the_settings_clears_ready_and_is_for_the_host(server):
    ada, bo = await people(server, 2)
    await lobby(ada, bo, seats=3)
    await bo.ask("ready")
    assert await bo.refused("configure", seats=2) == "not_host"
    assert await ada.refused("configure", seats=1) == "not_allowed"
    room = await ada.ask("configure", seats=2)
    assert [seat["ready"] for seat in room["players"]] == [False, False]


async def test_a_code_is_read_in_any_case_and_a_refusal_leaves_the_connection_where_it_was(server):
    ada, bo, cy = await people(server, 3)
    code = await lobby(ada, seats=2)
    own = await lobby(cy)
    assert (await bo.ask("join", code=f" {code[:4]}-{code[4:]} ".lower()))["code"] == code
    assert await cy.refused("join", code=code) == "room_full"
    assert await cy.refused("join", code="AAAAAAAA") == "no_such_room"
    assert await cy.refused("join", code="{site}:*") == "no_such_room"
    assert (await cy.ask("ready"))["code"] == own


async def test_entering_another_room_keeps_the_seat_and_stops_the_messages(server):
    ada, bo = await people(server, 2)
    code = await race(ada, bo)
    await lobby(ada, seats=2)
    await bo.expect("room", lambda room: not room["players"][0]["online"])
    await bo.play({"type": "deal"})
    assert await ada.sync() == []
    assert (await ada.ask("join", "board", code=code))["seq"] == 0


async def test_an_early_start_takes_those_who_are_ready(server):
    ada, bo, cy = await people(server, 3)
    await lobby(ada, bo, cy, seats=8)
    await bo.ask("ready")
    assert [seat["name"] for seat in (await ada.ask("start"))["players"]] == ["Ada", "Bo"]
    await cy.expect("error", code="removed")
    await bo.expect("board", seq=0)


async def test_a_removed_player_stays_out(server):
    ada, bo = await people(server, 2)
    code = await lobby(ada, bo)
    assert await bo.refused("remove", player=ada.player) == "not_host"
    await ada.ask("remove", player=bo.player)
    await bo.expect("error", code="removed")
    assert await bo.refused("join", code=code) == "removed"


async def test_a_host_without_a_seat_starts_the_race_and_loses_the_caster_link_by_sitting(server):
    ada, bo = await people(server, 2)
    code = await lobby(ada, bo, seated=False, seats=1)
    room = await bo.ask("ready")
    assert (room["phase"], room["spectate"], room["caster"]) == ("lobby", "blind", True)
    await ada.sync()
    assert [m["type"] for m in ada.heard + bo.heard].count("caster") == 1

    ada = await server.client(token=ada.token)
    assert len((await ada.ask("join", code=code, or_watch=True))["players"]) == 1
    await ada.ask("rename", "welcome", name="Ada L")
    room = await ada.ask("configure", seated=True, seats=2)
    assert (room["caster"], ada.seat()["online"]) == (False, True)
    await bo.ask("ready")
    await ada.ask("start", "board")
    await ada.play({"type": "deal"})


@pytest.mark.parametrize("word", ["start", "ready", "leave"])
async def test_a_full_and_ready_room_waits_only_for_its_organiser(server, word):
    ada, bo = await people(server, 2)
    await lobby(ada, bo, seated=False, seats=1)
    assert (await bo.ask("ready"))["phase"] == "lobby"
    await ada.send(word)
    await bo.expect("board", seq=0)


async def test_the_role_passes_on_when_the_host_leaves_or_stays_away(server):
    ada, bo, cy = await people(server, 3)
    await lobby(ada, bo, cy)
    await ada.ask("leave", "left")
    assert len((await cy.expect("room", host=bo.player))["players"]) == 2
    await bo.close()
    await cy.expect("room", lambda room: not room["players"][0]["online"])
    await server.advance(120)
    await cy.expect("room", host=cy.player)


async def test_an_abandoned_lobby_expires(server):
    ada, bo = await people(server, 2)
    code = await lobby(ada, seats=2)
    await bo.ask("watch", code=code)
    await ada.close()
    await bo.expect("room", lambda room: not room["players"][0]["online"])
    await server.advance(3600)
    await bo.expect("error", code="no_such_room")
    assert not await server.keys(f"*room:{code}*")


async def test_a_series_keeps_its_tally_and_its_first_invite(server):
    await server.stock("second", "third")
    ada, bo, cy = await people(server, 3)
    first = await race(ada, bo, rules={"undo": "safe"})
    assert await ada.refused("rematch") == "not_allowed"
    await bo.ask("stop")
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")

    await bo.sync()
    for racer in (ada, bo):
        await racer.send("rematch")
    rooms = [await racer.expect("room", round=2) for racer in (ada, bo)]
    second = rooms[0]["code"]
    assert (rooms[1]["code"], rooms[1]["host"], rooms[1]["rules"]["undo"]) == (second, ada.player, "safe")
    assert (await server.get(f"/api/rooms/{first}")).json()["next"] == second

    await ada.ask("configure", seats=3)
    assert (await cy.ask("join", code=first))["code"] == second
    for racer in (ada, bo, cy):
        await racer.send("ready")
    await cy.expect("board")
    await cy.play(*await server.winning_line(second))
    for racer in (ada, bo):
        await racer.send("stop")
    room = await cy.expect("room", phase="finished")
    assert [(line["name"], line["points"]) for line in room["tally"]] == [("Cy", 2), ("Ada", 1), ("Bo", 0)]


async def test_names_are_cleaned_and_told_apart(server):
    ada, twin = await server.client("  Åse  Li "), await server.client("a\u030ase l\u200bi")
    await lobby(ada, twin)
    assert [seat["name"] for seat in twin.room["players"]] == ["Åse Li", "åse l\u200bi (2)"]
    await twin.ask("rename", name="Bo")
    assert twin.seat()["name"] == "Bo"
    for name in ("", "\u200b", "x" * 33, "a\nb", "a\u202eb"):
        assert await twin.refused("rename", name=name) == "bad_message"
    assert (await server.client(token=twin.token)).heard[0]["name"] == "Bo"


@pytest.mark.parametrize(
    ("created", "changed", "spectate"),
    [
        ({}, {}, "blind"),
        ({"seats": 32}, {}, "blind"),
        ({"seats": 1}, {}, "open"),
        ({"seats": 1}, {"seats": 2}, "blind"),
        ({"seats": 1}, {"seats": 2, "spectate": "open"}, "open"),
        ({"spectate": "open"}, {"seats": 3}, "open"),
    ],
)
async def test_a_race_of_two_or_more_is_blind_unless_its_host_opens_it(server, created, changed, spectate):
    ada = await server.client()
    await ada.ask("create", deal=EASY, **created)
    assert (await ada.ask("configure", **changed))["spectate"] == spectate


async def test_the_room_says_when_its_host_has_gone_even_one_without_a_seat(server):
    host, ada = await server.client("Host"), await server.client("Ada")
    await lobby(host, ada, seated=False)
    assert ada.room["host_online"]
    await host.close()
    await ada.expect("room", host_online=False)
