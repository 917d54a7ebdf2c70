"""Getting two players into a match, and seeing it settled."""

from spider_race.store.keys import SITE
from tests.support.waiting import until

DEAL = {"type": "deal"}


async def nothing_due(server, *kinds):
    """Waits until no due work of these kinds is left."""
    store = server.hub.store

    async def none_left():
        sets = [await store.redis.call("ZRANGE", store.keys.due(shard), 0, -1) for shard in store.keys.shards]
        return not any(entry.decode().partition(":")[0] in kinds for entries in sets for entry in entries)

    await until(none_left)
    await until(none_left)  # the shards are read one by one, and work in a later one may add some to an earlier


async def queued(server, suits=1):
    return await server.hub.store.redis.call("ZCARD", server.hub.store.keys.key(SITE, "queue", suits))


async def paired(server, one, other):
    """The code of their match, in its countdown."""
    await server.stock("match")
    await one.ask("match", "queued", suits=1)
    await other.ask("match", "queued", suits=1)
    codes = {(await peer.expect("room", phase="countdown"))["code"] for peer in (one, other)}
    assert len(codes) == 1
    return codes.pop()


async def matched(server, one, other):
    """The code of their match, in which both have their board."""
    code = await paired(server, one, other)
    await server.advance(5)
    for peer in (one, other):
        await peer.expect("board", player=peer.player, seq=0)
    return code


async def finish(server, code, winner, loser, seconds=120):
    """The winner clears the table after that long, and the loser gives up."""
    await server.advance(seconds)
    await winner.play(*await server.winning_line(code))
    await loser.send("stop")
    for peer in (winner, loser):
        await peer.expect("room", phase="finished")


async def verdict(server, code):
    await nothing_due(server, "settle")
    answer = (await server.get(f"/api/rooms/{code}/ratings")).json()
    assert answer["settled"]
    return answer


async def beat(server, winner, loser):
    """Plays and settles a whole match, and returns its code."""
    code = await matched(server, winner, loser)
    await finish(server, code, winner, loser)
    await nothing_due(server, "settle")
    return code


async def asked_now(server, peer, seed="now"):
    """The peer, in the countdown of a match at any hour. The seed is for a fresh deal."""
    await server.stock(seed)
    await peer.ask("match", now=True)
    return peer


async def started_now(server, peer, seed="now"):
    code = (await asked_now(server, peer, seed)).room["code"]
    await server.advance(5)
    await peer.expect("board", player=peer.player, seq=0)
    return code


async def recorded(server, peer, seed="first", win_after=None):
    """The code of a finished first game: a win after that many seconds, or else one deal."""
    code = await started_now(server, peer, seed)
    assert len(peer.room["players"]) == 1
    if win_after is None:
        await peer.play(DEAL)
        await peer.send("stop")
    else:
        await server.advance(win_after)
        await peer.play(*await server.winning_line(code))
    await peer.expect("room", phase="finished")
    return code


async def recordings(peer, **fields):
    return await peer.ask("get_recordings", "recordings", **fields)


async def board(server, **query):
    entries = (await server.get("/api/ratings", params=query)).json()["entries"]
    return [(entry["place"], entry["name"], entry["rating"], entry["matches"]) for entry in entries]


def signed(secret):
    return {"headers": {"authorization": f"Bearer {secret}"}}


async def races(server, peer, own=True, **query):
    await nothing_due(server, "settle")
    answer = await server.get(f"/api/players/{peer.player}/races", params=query, **(signed(peer.token) if own else {}))
    return answer.json()["races"]


async def record(server, peer):
    """The profile's line for one suit."""
    await nothing_due(server, "settle")
    return (await server.get(f"/api/players/{peer.player}")).json()["records"][0]
