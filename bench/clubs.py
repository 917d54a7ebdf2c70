"""What a club's page costs on a small site and on a large one, and as the club grows.

python bench/clubs.py --entries 1000000
"""

import argparse
import asyncio
import contextlib
import statistics
import sys
import time

import httpx
import msgspec

from bench.daily import MOST_RATIO, SMALL, Day, site
from spider_race.features.clubs import Clubs
from spider_race.features.clubs.rules.month import COUNTS, month_of
from spider_race.features.clubs.store.months import Month
from spider_race.features.daily import Daily
from spider_race.features.daily.rules.days import of_month
from spider_race.features.daily.store.leaderboard import Leaderboard
from spider_race.live.hub import Hub
from spider_race.store import players, processes
from spider_race.store.store import DAY_MS

SIZES, _DAYS, _ROUNDS = (50, 500), 28, 25


class Page:
    """A club in which every member has played on every day of the month."""

    def __init__(self, day: Day, http: httpx.AsyncClient, size: int) -> None:
        self._day, self._hub, self._http, self.size = day, day.hub, http, size
        self.costs: list[float] = []

    async def fill(self) -> None:
        store, clubs, members = self._hub.store, Clubs(self._hub), self._day.ids[: self.size - 1]
        host, token = await players.create(store, "Host", False, self._hub.clock.now())
        club, today = await clubs.found(host.id, "Bench", ""), self._day.board.date
        for player in members:
            await clubs.join(club.invite, player, lambda: None)
        month, cards = Month(store, club.code, month_of(today), 1), dict.fromkeys(members, COUNTS * _DAYS + "...")
        await store.redis.call("HSET", month.key("cards"), *(part for card in cards.items() for part in card))
        for date in of_month(month.month)[: _DAYS - 1]:
            entries = (part for it in members for part in (it, msgspec.msgpack.encode(self._day.result())))
            await store.redis.call("HSET", Leaderboard(store, date, 1).key("entries"), *entries)
        self._path, self._headers = f"/api/clubs/{club.code}", {"authorization": f"Bearer {token}"}

    async def load(self) -> None:
        """The CPU of this process, which is the server and its one visitor, and of Redis."""
        began = await self._cpu()
        club, day, month = [
            (await self._http.get(self._path + part, headers=self._headers)).json() for part in ("", "/daily", "/month")
        ]
        self.costs.append(await self._cpu() - began)
        assert len(club["members"]) - 1 == len(day["entries"]) == len(month["table"]) == self.size - 1
        assert month["table"][0]["played"] == _DAYS

    async def _cpu(self) -> float:
        return 1000 * (await self._day.redis_cpu() + time.process_time())


async def go_late_in_a_month(hub: Hub) -> None:
    while int((await Daily(hub).today()).date[8:]) != _DAYS:
        await processes.move_clock(hub.store, DAY_MS)
        await hub.clock.sync()


async def compare(large: int) -> bool:
    async with contextlib.AsyncExitStack() as stack:
        pages = {}
        for entries in (SMALL, large):
            hub, port = await stack.enter_async_context(site())
            http = await stack.enter_async_context(
                httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False)
            )
            await go_late_in_a_month(hub)
            day = Day(hub, Daily(hub), (await Daily(hub).challenge(1)).date)
            await day.fill(entries)
            for size in SIZES:
                pages[entries, size] = Page(day, http, size)
                await pages[entries, size].fill()
        for _ in range(_ROUNDS):
            for page in pages.values():
                await page.load()
    usual = {which: statistics.median(page.costs) for which, page in pages.items()}
    print(f"{'entries':>10}{'members':>9}{'ms of CPU':>11}{'the first time':>16}")
    for (entries, size), page in pages.items():
        print(f"{entries:10,}{size:9}{usual[entries, size]:11.1f}{page.costs[0]:16.1f}")
    by_site = max(usual[large, size] / usual[SMALL, size] for size in SIZES)
    by_club = max(usual[entries, SIZES[1]] / usual[entries, SIZES[0]] for entries in (SMALL, large))
    print(f"The large site costs {by_site:.2f} times the small one, and the large club {by_club:.1f} times.")
    return by_site <= MOST_RATIO and by_club <= SIZES[1] / SIZES[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000, help="the large site's daily")
    entries = parser.parse_args().entries
    if entries <= SMALL:
        parser.error(f"--entries takes more than {SMALL}")
    sys.exit(0 if asyncio.run(compare(entries)) else "The page grew with the site, or faster than the club.")


if __name__ == "__main__":
    main()
