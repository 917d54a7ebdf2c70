import pytest

from tests.daily.support import SEEDS, at


@pytest.fixture
async def noon(server):
    """The server at noon, with known deals in its pool. Gives the date."""
    await server.stock(*SEEDS[:4])
    return await at(server, 12)
