"""What an event's entrants are told."""

from tests.events.support import go_to, make, people, tournament
from tests.notices.support import come_to, notices_of, texts_of

HOUR_MS = 3_600_000


async def test_a_league_tells_of_each_round_of_its_close_and_of_the_results(server):
    host, ada, bo, cy = await people(server, "Host Ada Bo Cy")
    event = await make(server, host, rounds=2)
    closes_at = (await event.enter(ada, bo, cy))["rounds"][0]["closes_at"]
    (told,) = await notices_of(server, bo)
    assert (told["kind"], told["path"], told["until"]) == ("round", f"e/{event.code}", closes_at)
    assert {"title": "Friday", "n": 1, "closes_at": closes_at}.items() <= told["facts"].items()

    await event.play(ada, 1)
    await bo.ask("attempt", event=event.code)  # a lobby is not yet a game
    await cy.ask("withdraw", "event", event=event.code)
    await event.do("title", title="Saturday")
    await go_to(server, closes_at - 3 * HOUR_MS)
    assert (await bo.expect("notice", kind="closing"))["facts"]["title"] == "Saturday"
    assert [await texts_of(server, each) for each in (host, ada, bo, cy)] == [[], [], ["roundClosing"], []]

    await go_to(server, closes_at)
    await come_to(server, ada, "roundOpen", "roundOver")
    await come_to(server, bo, "roundOpen")
    await event.play(bo, 0)
    await event.do("end")
    await come_to(server, ada, "eventOver")
    await come_to(server, bo, "eventOver")
    (result,) = await notices_of(server, ada)
    assert (result["kind"], result["facts"]["place"], result["facts"]["total"]) == ("result", 1, 2)
    for each in (ada, bo):
        await each.sync()
        ids = [message["id"] for message in each.heard if message["type"] == "notice"]
        assert len(ids) == len(set(ids)) == {ada: 4, bo: 4}[each]
    assert await texts_of(server, cy) == []


async def test_a_tournament_calls_those_who_are_elsewhere_before_and_at_each_round(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await tournament(server, host, ada, bo, rounds=2, pause=3600)
    await bo.send("unfollow_event")
    assert await texts_of(server, bo) == []
    opens_at = event.made["opens_at"]
    await go_to(server, opens_at - 600_000)
    assert (await bo.expect("notice", kind="starting"))["facts"]["starts_at"] == opens_at

    await event.next_round()
    await ada.expect("room", phase="countdown")
    assert (await bo.expect("notice", kind="round"))["facts"]["urgent"]
    assert await texts_of(server, ada) == []
    await bo.send("attempt", event=event.code)
    await bo.expect("room", phase="countdown")
    assert await texts_of(server, bo) == []
    await go_to(server, ada.room["starts_at"] + 2000)
    for each in (ada, bo):
        await each.expect("board", player=each.player, seq=0)
        await event.finish(each, 0)
    await come_to(server, bo, "roundOver")
    await go_to(server, (await event.get())["next_at"] - 600_000)
    await come_to(server, bo, "roundOver", "roundStarting")
    await event.do("cancel")
    await come_to(server, bo, "calledOff")


async def test_a_knockouts_last_round_is_called_the_final(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    event = await tournament(server, host, ada, bo, rounds=1, cut=True)
    await bo.send("unfollow_event")
    await go_to(server, event.made["opens_at"] - 600_000)
    await come_to(server, bo, "finalStarting")
    await event.next_round()
    await come_to(server, bo, "finalBegun")


async def test_a_round_that_is_extended_is_told_anew_and_so_is_its_close(server):
    host, ada = await people(server, "Host Ada")
    event = await make(server, host)
    closes_at = (await event.enter(ada))["rounds"][0]["closes_at"]
    await go_to(server, closes_at - HOUR_MS)
    await come_to(server, ada, "dealClosing")
    await event.do("extend", round=1, closes_at=closes_at + 24 * HOUR_MS)
    await come_to(server, ada, "dealExtended")
    await go_to(server, closes_at + 20 * HOUR_MS)
    assert await texts_of(server, ada) == ["dealExtended"]
    await go_to(server, closes_at + 21 * HOUR_MS)
    await come_to(server, ada, "dealClosing")
