from tests.events.support import bearer
from tests.support.waiting import until


async def notices_of(server, peer):
    answer = await server.get("/api/me/notices", headers=bearer(peer))
    assert answer.status_code == 200, answer.text
    return answer.json()["notices"]


async def texts_of(server, peer):
    return sorted(each["text"].partition(".")[2] for each in await notices_of(server, peer))


async def come_to(server, peer, *texts):
    """Waits until the player's list has just these."""

    async def has_them():
        return await texts_of(server, peer) == sorted(texts)

    try:
        await until(has_them, within=20)
    except TimeoutError:
        assert await texts_of(server, peer) == sorted(texts)
