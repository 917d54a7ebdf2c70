"""A site with something behind every route."""

from typing import NamedTuple

from spider_race.bundled import SEEDS
from spider_race.game.solver.practice import file_name, parse_deals
from spider_race.race.room import RoomDeal
from tests.clubs import support as clubs
from tests.daily import support as daily
from tests.events import support as events
from tests.match.support import beat
from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import Peer, race


class LivedIn(NamedTuple):
    ada: Peer  # has won everything, and hosts the event
    bo: Peer
    race: str
    match: str
    event: str  # its first round is over
    day: str  # whose daily is public
    club: str  # Ada hosts it, and Bo is a member


async def lived_in(server):
    day = await daily.at(server, 1)
    ada, bo = await events.people(server, "Ada Bo")
    club = await clubs.found(server, ada, bo)
    await server.stock(*daily.SEEDS)
    await daily.begin(server, ada)
    await daily.finish(server, ada)

    event = await events.make(server, ada, rounds=3, public=True)
    await event.play(ada, runs=1)
    await event.play(bo, runs=0)
    await server.advance(27 * 3600)
    await event.over(1)

    code = await race(ada, bo)
    await ada.play(*EASY_LINE)
    await bo.send("stop")
    for peer in (ada, bo):
        await peer.expect("room", phase="finished")
    match = await beat(server, ada, bo)
    await ada.ask("create", deal=EASY)
    for suits in (1, 2, 4):  # so that no request waits for the solver
        for deal in parse_deals((SEEDS / file_name(suits)).read_bytes())[:20]:
            await server.stock_deal(suits, RoomDeal(deal.seed, line=bytes.fromhex(deal.line)))
    return LivedIn(ada, bo, code, match, event.code, day, club.code)


def real_parts(site, path):
    """Values for the parts of this path that name something on the site."""
    code = site.event if "/events/" in path else site.match if path.endswith(("/ratings", "/void")) else site.race
    code = site.club if "/clubs/" in path else code
    round_name = "1" if "/events/" in path else f"daily:{site.day}:1"
    return {"code": code, "player": site.ada.player, "round": round_name, "path": "learn", "screen": "players"}


def operations(document):
    return [(method.upper(), path, each) for path, item in document["paths"].items() for method, each in item.items()]
