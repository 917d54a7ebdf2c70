"""What holds for every kind of notice."""

import asyncio

from spider_race.features.notices import Notices
from spider_race.race.notice import Notice
from tests.events.support import bearer
from tests.notices.support import notices_of


def greeting(server, topic="greeting", after=0, **fields):
    at = server.now() + after
    return Notice("invitation", topic, "r/ABCD2345", "greeting", at, at + 60_000, **fields)


async def test_a_notice_reaches_every_connection_once_and_a_newer_one_replaces_it(serve):
    one, other = await serve(), await serve()
    ada, bo = await one.client("Ada"), await one.client("Bo")
    phone = await other.client(token=ada.token)
    first = greeting(one, player=bo.player, facts={"n": 1})
    await asyncio.gather(*(Notices(each.hub).tell([ada.player], first) for each in (one, other, one)))
    for peer in (ada, phone):
        told = await peer.expect("notice")
        assert told["facts"] == {"n": 1, "player": bo.player, "name": "Bo"}
    await bo.ask("rename", "welcome", name="Bob")
    read = await one.request("POST", "/api/me/notices/read", headers=bearer(ada), json={"ids": [told["id"], "gone"]})
    await Notices(one.hub).tell([ada.player], first)
    assert await notices_of(other, ada) == read.json()["notices"]
    assert read.json()["notices"] == [told | {"read": True, "facts": told["facts"] | {"name": "Bob"}}]

    await Notices(one.hub).tell([ada.player], greeting(one, after=1, facts={"n": 2}))
    await Notices(one.hub).tell([ada.player], first)
    assert (await ada.expect("notice"))["facts"] == {"n": 2}
    assert [(each["facts"], each["read"]) for each in await notices_of(one, ada)] == [({"n": 2}, False)]
    assert await notices_of(one, bo) == []


async def test_a_notice_that_is_withdrawn_or_has_expired_does_not_come_back(server):
    ada, notices = await server.client("Ada"), Notices(server.hub)
    withdrawn, expiring = greeting(server, "one"), greeting(server, "two")
    for each in (withdrawn, expiring):
        await notices.tell([ada.player], each)
    await notices.withdraw(ada.player, "one")
    await ada.expect("notice_gone", topic="one")
    await notices.tell([ada.player], withdrawn)
    assert [each["topic"] for each in await notices_of(server, ada)] == ["two"]
    await server.advance(60)
    await notices.tell([ada.player], expiring)
    assert await notices_of(server, ada) == []


async def test_a_full_list_drops_what_was_read_and_then_the_oldest(server):
    ada, notices = await server.client("Ada"), Notices(server.hub)
    for number in range(100):
        await notices.tell([ada.player], greeting(server, str(number), after=number))
    newest = (await notices_of(server, ada))[0]
    await server.request("POST", "/api/me/notices/read", headers=bearer(ada), json={"ids": [newest["id"]]})
    for number in (100, 101):
        await notices.tell([ada.player], greeting(server, str(number), after=number))
    assert [int(each["topic"]) for each in await notices_of(server, ada)] == [101, 100, *range(98, 0, -1)]


async def test_notices_are_exported_go_with_their_player_and_skip_the_banned(server):
    ada, bo, notices = await server.client("Ada"), await server.client("Bo"), Notices(server.hub)
    await server.ban(bo.player)
    await notices.tell([ada.player, bo.player], greeting(server))
    exported = (await server.get("/api/me/export", headers=bearer(ada))).json()
    assert [each["topic"] for each in exported["notices"]] == ["greeting"]
    await server.request("DELETE", "/api/me", headers=bearer(ada))
    await notices.tell([ada.player], greeting(server, after=1))
    assert await server.keys("*:notices") == []
