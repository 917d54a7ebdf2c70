"""The server uses some names that its libraries do not promise to keep, so it takes one minor release of each.

To allow a later release, raise its bound in pyproject.toml, and run these tests and tests/ops on it.
"""

import pkgutil
from importlib.metadata import requires, version

import pytest
import redis.asyncio
from packaging.requirements import Requirement
from packaging.version import Version
from websockets.server import ServerProtocol

_HTTP = "uvicorn.protocols.http.httptools_impl:HttpToolsProtocol."
# Most of uvicorn's are methods that the server overrides. If one were renamed, ours would silently never be called.
NAMES = {
    "uvicorn": [
        _HTTP + "_should_upgrade",
        _HTTP + "_unset_keepalive_if_required",
        _HTTP + "handle_websocket_upgrade",
        _HTTP + "on_message_complete",
        _HTTP + "on_response_complete",
        _HTTP + "shutdown",
        "uvicorn:Server.capture_signals",
        "uvicorn:Server.main_loop",
        "uvicorn:Server.on_tick",
    ],
    "redis": ["redis.asyncio.connection:DefaultParser.parse_error", "redis.crc:key_slot"],
    "websockets": ["websockets.frames:apply_mask", "websockets.utils:accept_key"],
    "prometheus-client": ["prometheus_client.values:ValueClass", "prometheus_client.values:MultiProcessValue"],
}


@pytest.mark.parametrize("library", NAMES)
def test_the_library_has_them_and_its_next_minor_release_is_not_allowed(library):
    assert all(callable(pkgutil.resolve_name(name)) for name in NAMES[library])
    [allowed] = [each.specifier for each in map(Requirement, requires("spider-race")) if each.name == library]
    installed = Version(version(library))
    assert installed in allowed and f"{installed.major}.{installed.minor + 1}" not in allowed


async def test_redis_py_lets_go_of_the_transport_that_it_has_opened(redis_url):
    async with redis.asyncio.from_url(redis_url) as client:
        connection = await client.connection_pool.get_connection()
        assert not connection._writer.transport.is_closing()


def test_the_parser_of_websockets_can_be_closed():
    parser = ServerProtocol().parser
    parser.close()
    assert parser.gi_frame is None
