from tests.events.support import bearer


async def notices_of(server, peer):
    answer = await server.get("/api/me/notices", headers=bearer(peer))
    assert answer.status_code == 200, answer.text
    return answer.json()["notices"]
