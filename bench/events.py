"""What events cost: ./run bench events [SCENARIO ...]

On loopback, with Redis syncing every write. Prints a JSON line a scenario, and fails if a figure is past its bound.
"""

import asyncio
import gc
import random
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

import httpx
from msgspec.structs import replace

from bench.crowd import proven
from bench.in_process import TimedLoop, serving_on
from bench.phones import push_service
from bench.racer import Racer, Traffic, game
from bench.racing import crowd
from bench.scenarios import Scenario, run_scenarios
from bench.stage import Server
from spider_race.features.events.rules import event as course
from spider_race.features.events.rules.plan import Wishes, plan
from spider_race.features.events.rules.table import MOST_ENTRANTS
from spider_race.features.events.service.events import Events
from spider_race.features.events.service.scoring import score
from spider_race.features.events.views import files
from spider_race.features.events.views.event import EventReader
from spider_race.features.events.views.live import read_live
from spider_race.features.rounds import Entry
from spider_race.features.rounds.rules import round_halves
from spider_race.live.hub import Hub
from spider_race.race.room import RoomDeal
from spider_race.settings import Settings
from spider_race.store import players, pool
from spider_race.store.store import Store

Figures = dict[str, float]
Hosted = tuple[httpx.AsyncClient, str]  # the host's connection, and the event's code

BOUNDS = {
    "last_cards_ms": 1000,
    "action_ratio": 1.3,
    "page_ratio": 2,
    "longest_turn_ms": 20,
    "told_seconds": 30,
    "pushed_seconds": 30,
}

_ENTRANTS, _ACTIONS_A_SECOND = 1000, 3000
_SEED = "bench-event"


async def make(server: Server, deal: RoomDeal, suits: int, **fields: Any) -> Hosted:
    store = await Store.open(server.redis_url, Settings())
    await pool.add(store, suits, deal)
    await store.close()
    host = await Racer(server.port, [], Traffic()).connect()
    headers = {"authorization": f"Bearer {host.token}"}
    http = httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{server.port}/api", headers=headers, trust_env=False, timeout=60
    )
    return http, (await http.post("/events", json={"title": "Bench", **fields})).raise_for_status().json()["code"]


async def entrants(server: Server, code: str, count: int, traffic: Traffic) -> list[Racer]:
    line = game(_SEED, 2)
    racers = [Racer(server.port, line, traffic) for _ in range(count)]
    waiting = iter(racers)

    async def enter() -> None:
        for racer in waiting:
            await (await racer.connect()).ask("event", type="enter", event=code)

    await asyncio.gather(*(enter() for _ in range(32)))
    return racers


async def tournament(
    server: Server, traffic: Traffic, count: int = _ENTRANTS, countdown: int = 5
) -> tuple[Hosted, list[Racer], Figures]:
    """Starts a round, and returns when all have their cards."""
    later, rules = int(time.time() * 1000) + 3_600_000, {"suits": 2, "countdown": countdown}
    http, code = await make(server, RoomDeal(_SEED), 2, start="together", opens_at=later, rules=rules)
    racers = await entrants(server, code, count, traffic)
    dealt = asyncio.gather(*(racer.until("board") for racer in racers))
    before = server.cpu_seconds()
    await http.post(f"/events/{code}/start")
    while not (rounds := (await http.get(f"/events/{code}")).json()["rounds"]):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(rounds[0]["starts_at"] / 1000 - time.time() - 0.05)
    counted_down = server.cpu_seconds()
    await dealt
    late, spent = time.time() * 1000 - rounds[0]["starts_at"], server.cpu_seconds() - counted_down
    return (
        (http, code),
        racers,
        {
            "last_cards_ms": late,
            "start_cpu_ms": spent * 1e3,
            "countdown_cpu_ms": (counted_down - before) * 1e3,
        },
    )


async def start(servers: list[Server]) -> Figures:
    return (await tournament(servers[0], Traffic()))[2]


async def sudden(servers: list[Server]) -> Figures:
    """With no countdown, the rooms are made on the entrants' clocks."""
    late, *spent = (await tournament(servers[0], Traffic(), countdown=0))[2].values()
    return {"last_cards_ms": late, "start_cpu_ms": sum(spent)}


async def close(servers: list[Server]) -> Figures:
    """From the host's word until a round of 2,000 running attempts is scored."""
    server = servers[0]
    hosted, _, _ = await tournament(server, Traffic(), 2000)
    began, before = time.monotonic(), server.cpu_seconds()
    await _close(hosted)
    return {"seconds": time.monotonic() - began, "cpu_seconds": server.cpu_seconds() - before}


async def _close(hosted: Hosted) -> None:
    http, code = hosted
    await http.post(f"/events/{code}/close", json={"round": 1})
    while not (scored := (await http.get(f"/events/{code}/rounds/1?limit=1")).json())["over"]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    assert scored["total"] == 2000


async def turns(_: list[Server]) -> Figures:
    """The longest turn of the event loop, in CPU time, through a round of 2,000. The server runs in a thread."""
    timed, figures = TimedLoop(), {}

    async def during(phase: str, work: Awaitable[object]) -> None:
        timed.longest = 0
        await work
        figures[f"{phase}_ms"] = timed.longest * 1e3

    server: Any
    async with serving_on(timed) as server:
        later, rules, traffic = int(time.time() * 1000) + 3_600_000, {"suits": 2, "countdown": 600}, Traffic()
        http, code = await make(server, RoomDeal(_SEED), 2, start="together", opens_at=later, rules=rules)
        racers = await entrants(server, code, 2000, traffic)
        await during(
            "open", asyncio.gather(*(each.until("room") for each in racers), http.post(f"/events/{code}/start"))
        )
        dealt = (each.until("board") for each in racers)
        await during("start", asyncio.gather(*dealt, timed.run(server.advance(600))))
        await during("race", _act(racers, traffic, seconds=3, rate=500))
        await during("close", _close((http, code)))
        await during("publish", asyncio.sleep(5))
    return figures | {"longest_turn_ms": max(figures.values())}


async def told(_: list[Server]) -> Figures:
    """From a league's round opening until each entrant has the notice and its push. It runs in a thread."""
    timed = TimedLoop()

    async def cpu_seconds() -> float:
        return time.thread_time()

    server: Any
    async with push_service() as service, serving_on(timed, service.host) as server:
        later = int(time.time() * 1000) + 3_600_000
        at_noon = f"Etc/GMT{time.gmtime().tm_hour - 12:+}"
        http, code = await make(server, RoomDeal(_SEED), 2, rounds=2, opens_at=later, rules={"suits": 2})
        racers = await entrants(server, code, MOST_ENTRANTS, Traffic())
        for racer in racers:
            await racer.ask("done", type="unfollow_event", id=1)
            phone, own = service.subscription(racer.token[:16], at_noon), {"authorization": f"Bearer {racer.token}"}
            (await http.post("/me/push", json=phone, headers=own)).raise_for_status()
        gc.disable()  # the collector would charge the server's thread for the racers' objects
        began, before, timed.longest = time.monotonic(), await timed.run(cpu_seconds()), 0
        await asyncio.gather(*(racer.until("notice") for racer in racers), http.post(f"/events/{code}/start"))
        figures = {"told_seconds": time.monotonic() - began}
        while len(service.pushed) < len(racers):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert len(set(service.pushed)) == len(racers), "somebody was pushed to twice"
        figures |= {"pushed_seconds": time.monotonic() - began, "longest_turn_ms": timed.longest * 1e3}
        gc.enable()
        return figures | {"cpu_seconds": await timed.run(cpu_seconds()) - before}


async def action(servers: list[Server]) -> Figures:
    """As many racers in a round as in rooms of two, each kind on its own server, by turns."""
    counts = Traffic(), Traffic()
    (_, code), in_the_round, _ = await tournament(servers[0], counts[0])
    fields = in_the_round, await crowd(servers[1:], _ENTRANTS, counts[1])

    async def trickle() -> None:
        """Latecomers change the count of entrants, so that every racer is sent the live order every second."""
        while True:
            await asyncio.gather(entrants(servers[0], code, 1, Traffic()), asyncio.sleep(0.5))

    trickling = asyncio.create_task(trickle())
    costs: tuple[list[float], list[float]] = [], []
    for _ in range(5):
        for server, racers, traffic, cost in zip(servers, fields, counts, costs, strict=True):
            before, first = server.cpu_seconds(), traffic.sent
            await _act(racers, traffic, seconds=3)
            cost.append((server.cpu_seconds() - before) / (traffic.sent - first) * 1e6)
    trickling.cancel()
    in_round, in_rooms = map(statistics.median, costs)
    return {"in_a_round_us": in_round, "in_a_room_us": in_rooms, "action_ratio": in_round / in_rooms}


async def _act(racers: list[Racer], traffic: Traffic, seconds: float, rate: int = _ACTIONS_A_SECOND) -> None:
    chance, due = random.Random(traffic.sent), time.monotonic()
    end = due + seconds
    while due < end or len(traffic.waits) < traffic.sent:
        assert not traffic.errors, traffic.errors[0]
        while due < min(time.monotonic(), end):
            chance.choice(racers).act(due)
            due += chance.expovariate(rate)
        await asyncio.sleep(0.001)


async def page(servers: list[Server]) -> Figures:
    """The server's CPU for the second page of 50, over HTTP."""
    server, made = servers[0], []
    for count in (200, 2000):
        http, code = await make(server, proven("bench-page"), 1, rules={"countdown": 0})
        for racer in await entrants(server, code, count, Traffic()):
            racer.cut()
        made.append((http, code, list[float]()))
    for _ in range(9):
        for http, code, costs in made:
            before = server.cpu_seconds()
            for _ in range(30):
                assert len((await http.get(f"/events/{code}?offset=50")).json()["table"]) == 50
            costs.append((server.cpu_seconds() - before) / 30 * 1e6)
    small, large = (statistics.median(costs) for _, _, costs in made)
    return {"of_200_us": small, "of_2000_us": large, "page_ratio": large / small}


async def largest(servers: list[Server]) -> Figures:
    """The longest turn of the event loop, in CPU time, for each job on 2,000 entrants who have played 366 rounds."""
    store = await Store.open(servers[0].redis_url, Settings())
    hub = Hub(store, Settings())
    await hub.clock.sync()
    events = Events(hub)
    code = await _full_season(events)
    jobs: dict[str, Callable[[], Awaitable[object]]] = {"tally": lambda: score(events, code, 1, 366)}
    season = await events.seasons.read(code)
    jobs |= {
        "load": lambda: Events(hub).seasons.read(code),
        "page": lambda: EventReader(events, season).view(0, 100),
        "history": lambda: EventReader(events, season).history(0, 100, None),
        "live": lambda: read_live(events, season),
        "csv": lambda: files.table_sheet(events, season, "comma"),
    }
    figures = {f"{name}_ms": await _longest_turn(job) for name, job in jobs.items()}
    await store.close()
    return figures | {"longest_turn_ms": max(figures.values())}


async def _full_season(events: Events) -> str:
    """Made-up points for the rounds that are over, and made-up entries in the last."""
    store, chance, now = events.store, random.Random(0), events.now()
    began = now - 365 * 86_400_000 - 1000
    event = course.create("AAAAAAAA", "Bench", None, plan(Wishes("Bench", rounds=366, best_of=300), "UTC"), began, now)
    while len(event.rounds) < 366:
        event = course.advance(replace(event, drawn=course.Drawn(RoomDeal(_SEED), now)), now)
    for number in range(1, 366):
        event = course.score(event, number, now)
    await events.seasons.write(event, events.seasons.change(event.code)).commit()
    ids = [(await players.create(store, f"Player {number}", False, now))[0].id for number in range(2000)]
    await store.redis.call("RPUSH", events.seasons.key(event.code, "roster"), *ids)
    for number in range(1, 366):
        column = list(round_halves({player: chance.randrange(10**6) for player in ids}).values())
        change = events.seasons.change(event.code)
        for kind in ("halves", "places"):
            events.round(event, number).write(kind, column, change)
        await change.commit()
    board = events.round(event, 366).board
    await asyncio.gather(*(board.enter(each, Entry("", chance.randrange(10**6), 1, 9, 9)) for each in ids))
    return event.code


async def _longest_turn(job: Callable[[], Awaitable[object]]) -> float:
    running, longest = asyncio.ensure_future(job()), 0.0
    while not running.done():
        before = time.thread_time()
        await asyncio.sleep(0)
        longest = max(longest, time.thread_time() - before)
    running.result()
    return longest * 1e3


SCENARIOS = {
    "start": Scenario(1, start),
    "sudden": Scenario(1, sudden),
    "close": Scenario(1, close),
    "turns": Scenario(0, turns),
    "told": Scenario(0, told),
    "action": Scenario(2, action),
    "page": Scenario(1, page),
    "largest": Scenario(1, largest),
}


def main(names: list[str]) -> None:
    measured = run_scenarios(SCENARIOS, names)
    over = [f"{key} is over {bound}" for each in measured for key, bound in BOUNDS.items() if each.get(key, 0) > bound]
    sys.exit("; ".join(over) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
