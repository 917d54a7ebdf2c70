import pytest

from bench.storm.redises import Redises


@pytest.fixture
def own_redis(tmp_path):
    """A Redis that the test may harm."""
    with Redises(tmp_path) as redises:
        yield redises
