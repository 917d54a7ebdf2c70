"""Who lasts, and who is forgotten."""

import pytest

from tests.match.support import nothing_due, signed
from tests.ops.support import SECRET
from tests.ops.support import signed as jwt_for
from tests.support.peer import race

DAY = 86_400


async def seconds_left(server, pattern):
    redis = server.hub.store.redis
    keys = await redis.call("KEYS", f"{server.settings.key_prefix}:*:{pattern}")
    return {await redis.call("TTL", key) for key in keys}


async def stop_a_race(server, peer):
    await race(peer)
    await peer.send("stop")
    await peer.expect("room", phase="finished")
    await nothing_due(server, "settle")


async def make_a_code(server, peer):
    await server.request("POST", "/api/me/recovery", **signed(peer.token))


async def host_an_event(server, peer):
    await server.stock("round")
    await server.request("POST", "/api/events", json={"title": "Club night"}, **signed(peer.token))


async def be_banned_for_a_while(server, peer):
    await server.hub.players.ban(peer.player)
    await server.hub.players.ban(peer.player, False)


@pytest.mark.parametrize("deed", [stop_a_race, make_a_code, host_an_event, be_banned_for_a_while])
async def test_a_player_with_something_to_lose_has_no_expiry_and_no_visit_gives_them_one(server, deed):
    ada = await server.client()
    await deed(server, ada)
    await server.advance(400 * DAY)
    await server.client(token=ada.token)
    for pattern in (f"player:{ada.player}", f"player:{ada.player}:races", "signin", "recovery:*"):
        assert await seconds_left(server, pattern) <= {-1}
    assert (await server.get("/api/me", **signed(ada.token))).is_success


async def test_a_member_lasts_from_their_first_hello(serve):
    server = await serve(jwt_key=SECRET)
    ada = await server.client(jwt=jwt_for())
    assert await seconds_left(server, f"player:{ada.player}") == {-1}


async def test_a_guest_who_never_raced_has_two_weeks_from_their_last_visit(server):
    ada, store = await server.client(), server.hub.store
    assert 13 * DAY < max(await seconds_left(server, f"player:{ada.player}")) <= 14 * DAY
    await store.redis.call("EXPIRE", store.keys.player(ada.player), 4 * DAY)
    await server.advance(10 * DAY)
    await server.client(token=ada.token)
    assert 13 * DAY < max(await seconds_left(server, f"player:{ada.player}")) <= 14 * DAY
