import pytest

from tests.migration import export
from tests.protocol.conftest import client, play

__all__ = ["client", "play"]


@pytest.fixture
def load(client, key_prefix, tmp_path):
    """`await load("1-racing")` fills the test's store, puts its archive in `tmp_path`, and gives the names in it."""

    async def load(store):
        export.copy_archive(store, tmp_path)
        return await export.load(client, key_prefix, store)

    return load
