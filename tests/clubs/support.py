"""Starting a club, and reaching it as one of its members."""

from tests.daily import support as daily
from tests.events.support import bearer


class Club:
    def __init__(self, server, host, made):
        self.server, self.host, self.code, self.invite = server, host, made["code"], made["invite"]

    async def ask(self, path="", by=None, **query):
        return await self.server.get(f"/api/clubs/{self.code}{path}", params=query, headers=bearer(by or self.host))

    async def get(self, path="", by=None, **query):
        return answered(await self.ask(path, by, **query))

    async def post(self, action, by=None, **body):
        return await post(self.server, f"/api/clubs/{self.code}/{action}", by or self.host, **body)

    async def do(self, action, by=None, **body):
        return answered(await self.post(action, by, **body))

    async def knock(self, peer, invite=None):
        return await post(self.server, "/api/clubs/join", peer, invite=self.invite if invite is None else invite)

    async def join(self, *peers):
        for peer in peers:
            answered(await self.knock(peer))

    async def members(self, by=None):
        """A host has a star."""
        return [member["name"] + "*" * member["host"] for member in (await self.get(by=by))["members"]]

    async def day(self, by=None, **query):
        return [(it["place"], it["name"], it["points"]) for it in (await self.get("/daily", by, **query))["entries"]]

    async def month(self, by=None, **query):
        table = (await self.get("/month", by, **query))["table"]
        return [(row["place"], row["name"], row["points"], row["played"]) for row in table]


async def post(server, path, by, **body):
    return await server.request("POST", path, json=body, headers=bearer(by))


def answered(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


async def found(server, host, *members, name="The Office", **fields):
    club = Club(server, host, answered(await post(server, "/api/clubs", host, name=name, **fields), 201))
    await club.join(*members)
    return club


async def play_day(server, *peers):
    """Each wins today's daily, a little slower than the one before."""
    await daily.begin(server, *peers)
    for peer in peers:
        await daily.finish(server, peer, seconds=100)
