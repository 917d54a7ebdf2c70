"""Invitations, and the blocks that stop them."""

import pytest

from spider_race.features.rivals.store.blocks import MOST_BLOCKED
from spider_race.store import players
from spider_race_client import Client
from tests.events import support as events
from tests.match.support import queued, recorded, started_now
from tests.rivals.support import block, call, invitations, invite, raced
from tests.support.layouts import EASY
from tests.support.peer import lobby


@pytest.fixture
async def two(server):
    ada, bo = await events.people(server, "Ada Bo")
    await raced(server, ada, bo)
    return ada, bo


async def test_an_invitation_reaches_a_rival_and_goes_when_it_no_longer_holds(server, two):
    ada, bo = two
    code = await lobby(ada, seats=2)
    assert (await invite(server, ada, bo, room=code.lower())).status_code == 201
    notice = await bo.expect("notice", kind="invitation", path=f"r/{code}")
    assert (notice["facts"]["name"], notice["facts"]["room"]) == ("Ada", code)
    await server.advance(601)
    assert await invitations(server, bo) == []

    await invite(server, ada, bo, room=code)
    cy = await server.client("Cy")
    await cy.ask("join", code=code)
    assert await invitations(server, bo) == []
    assert (await invite(server, ada, bo, room=code)).json()["code"] == "room_full"

    event = await events.make(server, ada, for_two=True)
    await invite(server, ada, bo, event=event.code)
    assert [each["facts"]["title"] for each in await invitations(server, bo)] == ["Friday"]
    await server.ban(ada.player)
    assert await invitations(server, bo) == []
    await server.ban(ada.player, banned=False)
    assert len(await invitations(server, bo)) == 1
    await event.enter(bo)
    assert await invitations(server, bo) == []


async def test_only_a_rival_can_be_invited_and_only_to_ones_own(server, two):
    (ada, bo), cy = two, await server.client("Cy")
    own, others, event = await lobby(ada, seats=2), await lobby(cy, seats=2), await events.make(server, cy)
    for sender, guest, where, code in (
        (ada, cy, {"room": own}, "not_allowed"),
        (ada, ada, {"room": own}, "not_allowed"),
        (ada, bo, {"room": others}, "not_allowed"),
        (ada, bo, {"event": event.code}, "not_allowed"),
        (ada, bo, {"room": "ABCD2345"}, "no_such_room"),
        (ada, bo, {"event": "ABCD2345"}, "no_such_event"),
        (ada, bo, {}, "bad_message"),
        (ada, bo, {"room": own, "event": event.code}, "bad_message"),
    ):
        assert (await invite(server, sender, guest, **where)).json()["code"] == code, where
    assert await invitations(server, bo) == await invitations(server, cy) == []


async def test_a_fellow_member_can_be_invited_and_an_outsider_not_to_a_clubs_event(server, two):
    (ada, bo), cy = two, await server.client("Cy")
    club = (await call(server, ada, "POST clubs", {"name": "Office"})).json()
    await call(server, cy, "POST clubs/join", {"invite": club["invite"]})
    event = await events.make(server, ada, club=club["code"])
    assert (await invite(server, ada, cy, event=event.code)).status_code == 201
    assert len(await invitations(server, cy)) == 1
    assert (await invite(server, ada, bo, event=event.code)).json()["code"] == "not_allowed"
    assert (await invite(server, bo, ada, event=event.code)).json()["code"] == "no_such_event"


async def test_the_sender_learns_that_it_was_declined_and_nobody_can_decline_unasked(server, two):
    ada, bo = two
    code = await lobby(ada, seats=2)
    answer = {"player": ada.player, "room": code}
    await call(server, bo, "POST invitations/decline", answer)
    assert (await call(server, ada, "GET me/notices")).json()["notices"] == []
    await invite(server, ada, bo, room=code)
    await call(server, bo, "POST invitations/decline", answer)
    facts = (await ada.expect("notice", path=f"r/{code}"))["facts"]
    assert (facts["name"], facts["declined"]) == ("Bo", True)
    assert await invitations(server, bo) == []


@pytest.mark.parametrize("blocked", [False, True])
async def test_a_sender_gets_the_same_answers_and_limits_whether_blocked_or_not(server, two, blocked):
    ada, bo = two
    code, before = await lobby(ada, seats=2), (await call(server, ada, f"GET me/rivals/{bo.player}")).json()
    if blocked:
        assert await block(server, bo, ada) == ["Ada"]
    assert [(await invite(server, ada, bo, room=code)).status_code for _ in range(7)] == [201] * 6 + [429]
    assert (await call(server, ada, f"GET me/rivals/{bo.player}")).json() == before
    assert len(await invitations(server, bo)) == (not blocked)


async def test_a_block_takes_an_invitation_away_until_it_is_lifted(server, two):
    ada, bo = two
    code = await lobby(ada, seats=2)
    await invite(server, ada, bo, room=code)
    await block(server, bo, ada)
    await bo.expect("notice_gone")
    assert (await invite(server, bo, ada, room=await lobby(bo, seats=2))).status_code == 403
    assert await block(server, bo, ada, "DELETE") == []
    assert await invitations(server, bo) == []
    await invite(server, ada, bo, room=code)
    assert len(await invitations(server, bo)) == 1


async def test_no_reaction_gets_past_a_block(server):
    ada, bo, cy = await events.people(server, "Ada Bo Cy")
    await block(server, bo, ada)
    await lobby(ada, bo, cy)
    for sender in (ada, cy):
        await sender.send("react", emote="hello")
        await cy.expect("reaction", player=sender.player)
    assert (await bo.expect("reaction"))["player"] == cy.player


async def test_the_python_client_has_the_calls(server, two):
    async with Client(server.url, token=two[0].token) as ada, Client(server.url, token=two[1].token) as bo:
        (rival,) = await ada.rivals()
        assert (rival.name, rival.won, rival.last, rival.online) == ("Bo", 1, ("won",), True)
        room = await ada.create(deal=EASY)
        await ada.invite(rival.player)
        assert len(await invitations(server, bo)) == 1
        await bo.decline(ada.player, room=room.code)
        assert await invitations(server, bo) == []
        for blocked in (True, False):
            await bo.block(ada.player, blocked)
            assert (await bo.rivals())[0].blocked == blocked


async def test_blocks_are_bounded(server):
    ada, store = await server.client("Ada"), server.hub.store
    others = [(await players.create(store, "Other", False, 1))[0].id for _ in range(MOST_BLOCKED + 1)]
    await store.redis.call("SADD", store.keys.player(ada.player, "blocked"), *others[2:])
    asked = (others[1], others[1], others[0], ada.player, "0" * 16, "Bo")
    answers = [(await call(server, ada, f"PUT me/blocked/{other}")).json().get("code") for other in asked]
    assert answers == [None, None, "too_many_blocked", "not_allowed", "no_such_player", "no_such_player"]


@pytest.mark.parametrize("by_the_first", [True, False])
async def test_a_block_keeps_two_from_being_matched_live_or_by_recording(server, by_the_first):
    ada, bo, cy = await events.people(server, "Ada Bo Cy")
    await (block(server, ada, bo) if by_the_first else block(server, bo, ada))
    await recorded(server, ada)
    await started_now(server, bo)
    assert len(bo.room["players"]) == 1
    await bo.send("stop")
    await bo.expect("room", phase="finished")

    await server.stock("match")
    for peer in (ada, bo, cy):
        await peer.ask("match", "queued", suits=1)
    assert {seat["name"] for seat in (await cy.expect("room"))["players"]} == {"Ada", "Cy"}
    assert await queued(server) == 1
