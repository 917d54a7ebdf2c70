"""Playing the daily on a moved clock."""

from datetime import UTC, datetime, timedelta

from spider_race.game.actions import unpack_line
from spider_race.game.board import Board
from spider_race.game.shuffle import shuffled
from tests.support.layouts import proven
from tests.support.waiting import until

SEEDS = [f"daily-seed-{number}" for number in range(6)]


async def go_to(server, instant):
    """Moves the clock forward, to an instant or a datetime."""
    ms = instant.timestamp() * 1000 if isinstance(instant, datetime) else instant
    await server.advance((ms - server.now()) / 1000)


async def at(server, hour, minute=0, second=0):
    """Moves to that time of tomorrow in UTC, so that no test meets midnight by chance. Returns the date."""
    day = datetime.fromtimestamp(server.now() / 1000, UTC) + timedelta(days=1)
    await go_to(server, day.replace(hour=hour, minute=minute, second=second, microsecond=0))
    return day.date().isoformat()


async def begin(server, *peers, suits=1):
    """Opens and starts each one's attempt, and returns the first's room."""
    for peer in peers:
        await peer.ask("daily", suits=suits)
        await peer.ask("ready")
    await server.advance(5)
    for peer in peers:
        await peer.expect("board", player=peer.player, seq=0)
    return peers[0].room


async def finish(server, peer, actions=None, seconds=120):
    """Takes that long, plays (by default, to the win), stops, and waits for the entry, which it returns."""
    room = peer.room
    await server.advance(seconds)
    actions = await server.winning_line(room["code"]) if actions is None else actions
    if actions:
        await peer.play(*actions)
    await peer.send("stop")
    return await entered(server, peer, room["day"], room["rules"]["suits"])


async def entered(server, peer, date, suits=1):
    async def own_entry():
        answer = await server.get("/api/daily", params={"date": date, "suits": suits}, headers=bearer(peer))
        return answer.json()["me"]

    return await until(own_entry)


def bearer(peer):
    return {"authorization": f"Bearer {peer.token}"}


async def board(server, **query):
    response = await server.get("/api/daily", params=query)
    assert response.status_code == 200, response.text
    return response.json()


async def listed(server, **query):
    return [(entry["place"], entry["name"]) for entry in (await board(server, **query))["entries"]]


def best_after(seed, actions):
    """The best (runs, headway) within the first actions of the solver's line, by the board alone."""
    table, reached = Board(shuffled(seed, 1), "free", False, False), []
    for action in unpack_line(proven(seed).line)[:actions]:
        table.play(action)
        reached.append((len(table.collected), table.headway))
    return max(reached)
