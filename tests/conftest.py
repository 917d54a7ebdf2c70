import asyncio
import gc
import logging
import os
import secrets

import pytest
import redis
from hypothesis import HealthCheck, settings

from bench.storm.redises import ARRANGEMENTS
from spider_race.settings import Settings
from spider_race.store.private import private_redis
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Those that ask for more time go first, so that none of them is left to run alone at the end."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


def pytest_collection_finish():
    # A look through all that the tests import would stall a server for longer than its shortest timeouts.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    os.environ["SPIDER_RACE_ACCEPT_DATA_LOSS"] = "1"  # for speed, this Redis does not sync its file
    if arrangement := os.environ.get("TEST_REDIS"):  # sentinel or cluster
        with ARRANGEMENTS[arrangement](tmp_path_factory.mktemp("redis"), "appendfsync no") as redises:
            yield redises.url
        return
    with private_redis(tmp_path_factory.mktemp("redis")) as url:
        with redis.Redis.from_url(url) as client:
            client.config_set("appendfsync", "no")  # the tests that kill a Redis start their own
        yield url


@pytest.fixture
def key_prefix():
    """Gives each test a store of its own."""
    return "t" + secrets.token_hex(4)


@pytest.fixture
async def serve(redis_url, key_prefix, caplog):
    """`await serve(**settings)` starts a server. Those of one test share a store. A logged error fails the test."""
    servers = []

    async def start(**chosen):
        chosen = {"port": 0, "pool_size": 0, "key_prefix": key_prefix, "accept_data_loss": True, **chosen}
        servers.append(Server(Settings(**chosen), chosen.get("redis_url", redis_url)))
        return await servers[-1].start()

    yield start
    for server in servers:
        server.drop_peers()
    await asyncio.gather(*(server.stop() for server in servers))
    records = caplog.get_records("call") + caplog.get_records("teardown")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture
async def server(serve):
    return await serve()
