import pytest

from tests.signin.provider import Provider


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider().running() as running:
        yield running
