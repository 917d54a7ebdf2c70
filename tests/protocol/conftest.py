import time

import pytest
from redis.asyncio import Redis

from tests.protocol import stage
from tests.protocol.patterns import START
from tests.protocol.player import Player, settings


@pytest.fixture
async def client(redis_url):
    async with Redis.from_url(redis_url) as opened:
        yield opened


@pytest.fixture
def play(serve, client, key_prefix, tmp_path):
    """Plays a file to a new server. With no `names`, the store is empty."""

    async def play(path, codec="json", names=None, role=Player, **chosen):
        text, began = (stage.HERE / path).read_text("utf-8"), time.monotonic()
        if names is None:
            await stage.set_clock(client, key_prefix, START)
        await role(await serve(**settings(text, tmp_path), **chosen), codec, names, began).play(text, str(path))

    return play
