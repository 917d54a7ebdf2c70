import contextlib

import pytest

from spider_race.features.sender import service
from tests.support.receiver import receiving


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(service, "SETTLING_MS", 0)


@pytest.fixture
async def receive(monkeypatch):
    """`await receive()` starts a receiver."""
    monkeypatch.setenv("no_proxy", "*")
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(receiving(**options))


@pytest.fixture
async def receiver(receive):
    return await receive()
