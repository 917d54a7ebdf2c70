"""Players who come from an address of their own, and play the daily at a chosen pace."""

from spider_race.features.moderation.store.marks import Marks
from tests.daily.support import bearer, begin, entered
from tests.support.waiting import until


async def guest(server, name, address, browser=None):
    peer = await server.connect(additional_headers={"x-forwarded-for": address})
    await peer.send("hello", name=name, browser=browser)
    await peer.expect("welcome")
    return peer


async def marked(server, *peers):
    """Begins the daily, and waits until the attempts' marks are stored."""
    await begin(server, *peers)
    marks = Marks(server.hub.store)
    for peer in peers:

        async def stored(code=peer.room["code"]):
            found = [[each.code for each in await marks.sharers(mark)] for mark in await marks.of_attempt(code)]
            return found and all(code in codes for codes in found)

        await until(stored)


async def settle(server, peer, date):
    """Waits for a finished attempt's entry, and has it weighed. That may run twice."""
    entry = await entered(server, peer, date)
    await server.run_due("settle", peer.room["code"])
    return entry


async def win(server, peer, date, seconds, undos=0):
    """The server's own line, so many seconds after the start, with the first move taken back so often."""
    line = await server.winning_line(peer.room["code"])
    await server.advance(max(0, peer.room["starts_at"] + 1000 * seconds - server.now()) / 1000)
    await peer.play(*[line[0], {"type": "undo"}] * undos, *line)
    return await settle(server, peer, date)


async def report(server, by, about, status=200, **fields):
    body = {"player": getattr(about, "player", about), **fields}
    answer = await server.request("POST", "/api/reports", json=body, headers=bearer(by))
    assert answer.status_code == status, answer.text
    return answer.json()


async def queued(console):
    return [case["name"] for case in (await console.get("queue"))["cases"]]
