from datetime import UTC, datetime, timedelta

import pytest

from tests.daily.support import SEEDS, go_to


@pytest.fixture
async def month(server):
    """The server at noon, three days before next month ends, with deals in its pool. Gives that month."""
    now = datetime.fromtimestamp(server.now() / 1000, UTC)
    end = (now.replace(day=15) + timedelta(days=61)).replace(day=1, hour=12, minute=0)
    await go_to(server, day := end - timedelta(days=3))
    await server.stock(*SEEDS)
    return f"{day:%Y-%m}"
