"""A review that version 2 stored is worked out again."""

import json

from tests.review.test_route import ready


async def test_a_stored_review_is_not_shown(serve, load, client, key_prefix):
    names = await load("1-racing")
    code, player = names["finished"], names["ada"]
    [room] = await client.keys(f"{key_prefix}:*:room:{code}")
    old = {"player": player, "winnable": None, "misses": [], "cut_short": False}
    await client.set(room.decode().replace(":room:", ":review:") + f":{player}", json.dumps(old), ex=3600)
    review = await ready(await serve(), f"/api/rooms/{code}/review/{player}")
    assert review["winnable"] and "blunder" in review
