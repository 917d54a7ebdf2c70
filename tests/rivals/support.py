"""Races of two, and what a player is told of their rivals."""

from tests.events.support import bearer
from tests.match.support import nothing_due
from tests.support.layouts import EASY_LINE
from tests.support.peer import race


async def call(server, peer, route, body=None, **query):
    method, path = route.split()
    return await server.request(method, f"/api/{path}", json=body, params=query, headers=bearer(peer))


async def raced(server, winner, *losers, drawn=False):
    """A friendly race that is over and settled. Returns its code."""
    code = await race(winner, *losers)
    await (winner.send("stop") if drawn else winner.play(*EASY_LINE))
    for loser in losers:
        await loser.send("stop")
    for peer in (winner, *losers):
        await peer.expect("room", phase="finished")
    await nothing_due(server, "settle")
    return code


async def rivals(server, peer, **query):
    return (await call(server, peer, "GET me/rivals", **query)).json()["rivals"]


async def scores(server, peer):
    await nothing_due(server, "settle", "challenge.ended")
    return [(each["name"], each["won"], each["lost"], each["drawn"]) for each in await rivals(server, peer)]


async def invite(server, sender, guest, **where):
    return await call(server, sender, "POST invitations", {"player": guest.player, **where})


async def invitations(server, peer):
    notices = (await call(server, peer, "GET me/notices")).json()["notices"]
    return [each for each in notices if each["kind"] == "invitation"]


async def block(server, peer, other, method="PUT"):
    answer = await call(server, peer, f"{method} me/blocked/{other.player}")
    assert answer.status_code == 200, answer.text
    return [each["name"] for each in answer.json()["blocked"]]
