import pytest

from tests.daily.support import SEEDS, at
from tests.support.console import sign_in


@pytest.fixture
async def noon(server):
    """The server at noon, with known deals in its pool. Gives the date."""
    await server.stock(*SEEDS[:2])
    return await at(server, 12)


@pytest.fixture
async def console(server, noon):
    return await sign_in(server)
