"""Making and playing events on a moved clock."""

from tests.support.waiting import until

SEEDS = [f"daily-seed-{number}" for number in range(6)]


def bearer(peer):
    return {"authorization": f"Bearer {peer.token}"} if peer else {}


class Event:
    """One event, as its host and its readers reach it."""

    def __init__(self, server, host, made):
        self.server, self.host, self.made, self.code = server, host, made, made["code"]

    async def get(self, path="", by=None, **query):
        response = await self.server.get(f"/api/events/{self.code}{path}", params=query, headers=bearer(by))
        assert response.status_code == 200, response.text
        return response.json()

    async def post(self, action, by=None, **body):
        path = f"/api/events/{self.code}/{action}"
        return await self.server.request("POST", path, json=body, headers=bearer(by or self.host))

    async def do(self, action, by=None, **body):
        response = await self.post(action, by, **body)
        assert response.status_code == 200, response.text
        return response.json()

    async def when(self, holds, path="", **query):
        async def look():
            found = await self.get(path, **query)
            return holds(found) and found

        return await until(look, within=20)

    async def over(self, number):
        return await self.when(lambda event: len(event["rounds"]) >= number and event["rounds"][number - 1]["over"])

    async def table_becomes(self, *rows):
        """Each row is a place, a name and points."""
        try:
            await self.when(lambda event: table(event) == list(rows))
        except TimeoutError:
            assert table(await self.get()) == list(rows)

    async def enter(self, *peers):
        for peer in peers:
            answer = await peer.ask("enter", "event", event=self.code)
        return answer

    async def begin(self, peer):
        """Starts an `own` attempt."""
        await peer.ask("attempt", event=self.code)
        await peer.send("ready")
        await peer.expect("board", player=peer.player, seq=0)

    async def finish(self, peer, runs):
        """Plays the solver's line until so many runs are off, and stops."""
        code, line = peer.room["code"], await self.server.winning_line(peer.room["code"])
        while runs and (await peer.play(line[peer.seq]))["runs"] < runs:
            pass
        await peer.send("stop")
        await peer.expect("room", code=code, phase="finished")
        return code

    async def play(self, peer, runs):
        await self.begin(peer)
        return await self.finish(peer, runs)

    async def deal_in(self, *peers):
        """Waits for a `together` round's countdown, and lets it run out."""
        for peer in peers:
            await peer.expect("room", phase="countdown")
        await go_to(self.server, peers[0].room["starts_at"] + 2000)
        for peer in peers:
            await peer.expect("board", player=peer.player, seq=0)

    async def next_round(self):
        await go_to(self.server, (await self.when(lambda event: event["next_at"]))["next_at"])


async def post_event(server, host, **fields):
    return await server.request("POST", "/api/events", json={"title": "Friday", **fields}, headers=bearer(host))


async def make(server, host, rules=None, **fields):
    await server.stock(*SEEDS)
    response = await post_event(server, host, rules={"countdown": 0, **(rules or {})}, **fields)
    assert response.status_code == 201, response.text
    return Event(server, host, response.json())


async def tournament(server, host, *entrants, rules=None, **fields):
    """One that is waiting, with these entrants."""
    later, rules = server.now() + 3_600_000, {"countdown": 60, **(rules or {})}
    event = await make(server, host, rules, start="together", opens_at=later, **fields)
    if entrants:
        await event.enter(*entrants)
    return event


async def people(server, names):
    return [await server.client(name) for name in names.split()]


def table(event):
    return [(row["place"], row["name"], row["points"]) for row in event["table"]]


async def go_to(server, instant):
    await server.advance((instant - server.now()) / 1000)
