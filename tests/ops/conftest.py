import pytest


@pytest.fixture
def store_flags(redis_url, key_prefix):
    return "--redis-url", redis_url, "--key-prefix", key_prefix
