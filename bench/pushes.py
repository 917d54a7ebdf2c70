"""How many pushes a member of two clubs gets in a month: ./run bench pushes

Each club has a league with a round a day, one turning at midnight and one at noon. The clock is moved.
"""

import asyncio
import contextlib
import json
from collections import Counter

import httpx
import uvloop

from bench.in_process import InProcess, TimedLoop, serving_on
from bench.phones import push_service
from spider_race.race.room import RoomDeal
from spider_race.store import due, pool
from spider_race.store.store import DAY_MS
from spider_race.store.transaction import pairs
from spider_race_client import Client

DAYS = 30
# The hours at which each member plays the rounds that are open.
HABITS = {"morning_and_lunch": (8.5, 12.5), "evening": (20,), "never": ()}

_HOUR_MS = 3_600_000
_KINDS = ("push:", "herald:", "event:", "attempt:", "club.event:")


async def live_until(server: InProcess, timed: TimedLoop, end: int) -> None:
    """Moves the clock from one piece of due work to the next."""
    store, now = server.hub.store, server.hub.clock.now

    async def soonest() -> int:
        looks = (
            store.transaction(it).do("ZRANGE", store.keys.due(it), 0, -1, "WITHSCORES") for it in store.keys.shards
        )
        found = await asyncio.gather(*(look.commit() for look in looks))
        return min([end, *(int(at) for (some,) in found for entry, at in pairs(some) if entry.startswith(_KINDS))])

    while (at := await timed.run(soonest())) < end or now() < end:
        # Work that is running looks due at the end of its lease, so the last seconds go by in small steps.
        step = at - now() if at - now() > due.LEASE_MS else min(at - now(), 250)
        await timed.run(server.advance(max(0, step) / 1000))
        await asyncio.sleep(0.01)


async def month() -> None:
    timed = TimedLoop()
    async with contextlib.AsyncExitStack() as stack:
        service = await stack.enter_async_context(push_service())
        server = await stack.enter_async_context(serving_on(timed, service.host))
        address, now = f"http://127.0.0.1:{server.port}", server.hub.clock.now
        http = await stack.enter_async_context(httpx.AsyncClient(base_url=f"{address}/api/", trust_env=False))
        host, *members = [await stack.enter_async_context(Client(address, name)) for name in ("Host", *HABITS)]

        async def post(by: Client, path: str, **body: object) -> dict[str, str]:
            answer = await http.post(path, json=body, headers={"authorization": f"Bearer {by.token}"})
            return dict(answer.raise_for_status().json())

        for number in range(2 * DAYS + 4):
            await timed.run(pool.add(server.hub.store, 1, RoomDeal(f"bench-{number}")))
        first, leagues = now() - now() % DAY_MS + DAY_MS, []
        for opens_at in (first, first + 12 * _HOUR_MS):
            club = await post(host, "clubs", name="Club")
            league = await post(
                host,
                "events",
                title="League",
                club=club["code"],
                rounds=DAYS,
                opens_at=opens_at,
                rules={"countdown": 0},
            )
            leagues.append(league["code"])
            for member in members:
                await post(member, "clubs/join", invite=club["invite"])
                await member.enter(league["code"])
        for member in members:
            await post(member, "me/push", **service.subscription(member.name, "UTC"))

        days: list[Counter[str]] = []
        for midnight in range(first, first + DAYS * DAY_MS, DAY_MS):
            for hour, index in sorted((hour, index) for index, it in enumerate(members) for hour in HABITS[it.name]):
                await live_until(server, timed, midnight + int(hour * _HOUR_MS))
                await play(members[index], leagues)
            await live_until(server, timed, midnight + DAY_MS)
            days.append(Counter(service.pushed))
            service.pushed.clear()
        for habit in HABITS:
            counts = [day[habit] for day in days]
            print(json.dumps({"plays": habit, "pushes_a_day": round(sum(counts) / DAYS, 2), "most": max(counts)}))


async def play(member: Client, leagues: list[str]) -> None:
    """A visit, which also reads the notices."""
    notices = await member.notices()
    for code in leagues:
        if any(each.path == f"e/{code}" and each.kind in ("round", "closing") for each in notices):
            await member.attempt(code)
            await member.ready()
            await member.started()
            await member.stop()
    await member.notices(read=[each.id for each in notices])


if __name__ == "__main__":
    uvloop.run(month())
