import contextlib

from spider_race.settings import StoreSettings
from spider_race.store.store import Store
from tests.support.waiting import until

DEAL = {"type": "deal"}


@contextlib.asynccontextmanager
async def opened(url, **settings):
    store = await Store.open(url, StoreSettings(**settings))
    try:
        yield store
    finally:
        await store.close()


async def readiness(server, status):
    async def look():
        return (await server.get("/readyz")).status_code == status

    await until(look)


async def resume(server, peer, code):
    """The same player on a new connection, with their board read."""
    again = await server.client(token=peer.token)
    await again.ask("join", "board", code=code)
    return again
