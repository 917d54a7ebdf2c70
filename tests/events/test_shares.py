"""No host or address can use up the public list, the deal pool or the store."""

import asyncio

import pytest

from spider_race.features.events.store import lists
from spider_race.features.events.store.lists import ADDRESSES_SHARE, HOSTS_SHARE
from spider_race.live import pool as live_pool
from tests.events.support import SEEDS, Event, bearer, go_to, make, people, post_event
from tests.support.waiting import until

DAY = 86_400


async def list_later(server, host, count=1):
    later = server.now() + 300 * DAY * 1000
    return await asyncio.gather(*(post_event(server, host, public=True, opens_at=later) for _ in range(count)))


def made(answers):
    return [each.json() for each in answers if each.status_code == 201]


async def test_a_host_and_an_address_each_have_a_share_of_the_public_list(server):
    hosts = await people(server, "Ada Bo Cy Di")
    first = await list_later(server, hosts[0], HOSTS_SHARE + 3)
    assert len(made(first)) == HOSTS_SHARE
    assert {each.json()["details"]["field"] for each in first if each.status_code != 201} == {"public"}
    others = [made(await list_later(server, host, HOSTS_SHARE)) for host in hosts[1:]]
    assert sum(map(len, others)) == ADDRESSES_SHARE - HOSTS_SHARE
    assert "An address" in (await list_later(server, hosts[3]))[0].json()["message"]
    assert len(await lists.of_player(server.hub.store, hosts[0].player)) == HOSTS_SHARE


@pytest.mark.parametrize("how", ["ban", "delete", "cancel", "end"])
async def test_a_place_on_the_public_list_is_freed(server, monkeypatch, how):
    monkeypatch.setattr(lists, "MOST_PUBLIC", 1)
    ada, bo = await people(server, "Ada Bo")
    (held,) = made(await list_later(server, ada))
    assert not made(await list_later(server, bo))
    if how == "ban":
        await server.ban(ada.player)
    elif how == "delete":
        await server.request("DELETE", "/api/me", headers=bearer(ada))
    else:
        await Event(server, ada, held).do(how)

    async def fits():
        return made(await list_later(server, bo))

    await until(fits)


async def test_a_creation_that_gets_no_deal_holds_nothing(server, monkeypatch):
    monkeypatch.setattr(live_pool, "_LONGEST_WAIT", 0)
    host = await server.client()
    assert (await post_event(server, host, public=True)).json()["code"] == "no_deal"
    assert await server.keys("*event*") == []


async def test_deals_go_to_who_is_waiting_then_to_events_with_entrants_and_last_to_empty_ones(server):
    server.hub.settings = type(server.settings)(pool_size=2 * len(SEEDS))  # the pool itself goes on making none
    host, ada = await people(server, "Host Ada")
    at = server.now() + 3_600_000
    *empty, entered, followed = [
        Event(server, host, (await post_event(server, host, opens_at=at)).json()) for _ in range(22)
    ]
    await entered.enter(ada)
    await ada.ask("follow_event", "event", event=followed.code)
    await server.stock(*SEEDS[:4])
    await go_to(server, at)
    for event in (entered, followed):
        await event.when(lambda now: now["open"])
    assert await server.deals_left() == 2
    assert {(await event.get())["phase"] for event in empty} == {"waiting"}

    await server.stock(*SEEDS)
    await server.advance(5)

    async def opened():
        return [(await event.get())["phase"] for event in empty].count("running") == 3

    await until(opened)
    assert await server.deals_left() == len(SEEDS) - 1


async def test_what_an_event_and_an_entrant_store_is_charged(serve):
    server = await serve(stored_kb_per_hour=200)
    host, ada = await people(server, "Host Ada")
    event = await make(server, host, rounds=366)
    await make(server, host, rounds=366)
    assert (await post_event(server, host)).json()["code"] == "rate_limited"
    assert await ada.refused("enter", event=event.code) == "rate_limited"


async def test_an_event_with_nobody_in_it_is_deleted_whole(server):
    host, ada, bo = await people(server, "Host Ada Bo")
    empty, again, left, kept = [
        await make(server, host, rounds=rounds, period=31 * DAY, public=True) for rounds in (9, 1, 1, 1)
    ]
    await again.do("end")
    await again.over(1)
    await again.do("season")
    await left.play(ada, 0)
    await kept.enter(bo)
    await server.request("DELETE", "/api/me", headers=bearer(ada))

    async def holds(*events):
        keys = await server.keys("{*}:event:*")
        return {key.decode().split(":")[3] for key in keys} == {event.code for event in events}

    await server.advance(34 * DAY)
    await left.over(1)
    assert await holds(empty, again, left, kept)
    await server.advance(2 * DAY)
    await until(lambda: holds(left, kept))
    await server.advance(35 * DAY)
    await until(lambda: holds(kept))
    assert (await server.get(f"/api/events/{empty.code}")).json()["code"] == "no_such_event"
