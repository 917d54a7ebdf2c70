"""Bad input gets an error that names the cause, and changes nothing."""

import asyncio
import json
import socket

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from spider_race.game.refusal import Refusal
from spider_race.net.codec import JSON, MSGPACK
from tests.support.layouts import EASY
from tests.support.peer import race
from tests.support.server import free_port

MOVE = {"type": "move", "source": 0, "target": 1, "count": 1, "seq": 1}
WRONG_CARD = {**EASY, "stock": [["AS"] * 10, *EASY["stock"][1:]]}

BAD = [
    ([], "object"),
    ({}, "type"),
    ({"type": "dance"}, "dance"),
    ({**MOVE, "source": -1}, "source"),
    ({**MOVE, "count": 14}, "count"),
    ({**MOVE, "count": True}, "count"),
    ({**MOVE, "seq": 0}, "seq"),
    ({**MOVE, "seq": 2**63}, "seq"),
    ({**MOVE, "seq": 1.0}, "seq"),
    ({"type": "deal"}, "seq"),
    ({"type": "create", "seats": 33}, "seats"),
    ({"type": "create", "rules": {"suits": 3}}, "suits"),
    ({"type": "create", "rules": {"time_limit": 86401}}, "time_limit"),
    ({"type": "create", "deal": {"kpatience": 0}}, "kpatience"),
    ({"type": "create", "deal": {"seed": "a", "kpatience": 1}}, "one of"),
    ({"type": "create", "deal": {}}, "one of"),
    ({"type": "create", "deal": WRONG_CARD}, "too many AS"),
    ({"type": "create", "deal": {**EASY, "columns": EASY["columns"][1:]}}, "four columns"),
    ({"type": "stop", "extra": json.loads("[" * 20 + "]" * 20)}, "16 levels"),
    ({"type": "hello"}, "already"),
]


@pytest.mark.parametrize("codec", ["json", "msgpack"])
async def test_a_bad_message_names_its_cause_and_the_game_goes_on(server, codec):
    encode = json.dumps if codec == "json" else msgpack.packb
    ada = await server.client(codec=codec)
    await race(ada)
    junk = [("{", ""), (b"\xc1", ""), ("", ""), (b"", ""), ("[" * 8000, ""), (b"\x91" * 8000, "")]
    for data, cause in [(encode(message), cause) for message, cause in BAD] + junk:
        await ada.socket.send(data)
        error = await ada.expect("error", code="bad_message")
        assert cause in error["message"], data
    assert (await ada.play({"type": "deal"}))["stock"] == 4


async def test_hello_comes_first_and_a_bad_token_can_be_dropped(server):
    known = await server.client()
    peer = await server.connect()
    assert await peer.refused("create") == "hello_first"
    for token in ("", "junk", known.token[:-1], known.player):
        assert await peer.refused("hello", token=token) == "bad_token"
    assert (await peer.ask("hello", "welcome"))["name"]
    assert await peer.refused("ready") == "not_in_room"


async def test_a_message_may_come_in_fragments(server):
    ada = await server.client()
    await ada.socket.send(['{"type": "pi', 'ng", "ec', 'ho": 7}'])
    assert (await ada.expect("pong"))["echo"] == 7


async def test_frames_are_read_alike_however_the_bytes_are_cut(server):
    """Each read is handed over by itself, as a socket would not keep them apart."""
    ada = await server.client()
    (session,) = server.site.sessions

    def frame(text, opcode=Opcode.TEXT, fin=True):
        return Frame(opcode, text.encode(), fin).serialize(mask=True)

    first, second, third = (frame(f'{{"type": "ping", "echo": {echo}}}') for echo in (1, 2, 3))
    # The end of this frame looks like a whole frame.
    nested = b"\x82" + bytes([0x80 | len(second)]) + bytes(4) + second
    for read in (first[:1], first[1:], second + third[:9], third[9:], first, nested[:6], nested[6:], third):
        session.line.data_received(read)
    assert [m.get("echo") or m["code"] for m in [await ada.read() for _ in range(6)]] == [1, 2, 3, 1, "bad_message", 3]

    for read in (frame("{", fin=False), first):
        session.line.data_received(read)
    with pytest.raises(ConnectionClosed, match="1002"):
        await ada.read()


async def test_a_client_that_says_goodbye_and_is_gone_at_once_breaks_no_broadcast(server):
    ada = await server.client()
    (session,) = server.site.sessions
    ada.socket.transport.write(Frame(Opcode.CLOSE, b"").serialize(mask=True))
    with ada.socket.transport.get_extra_info("socket").dup() as link:
        link.shutdown(socket.SHUT_RDWR)  # so the server's own goodbye is met by a reset
    ada.socket.transport.abort()
    async with asyncio.timeout(60):
        while not session.closed:
            session.write(b"")  # as a room may, in any turn of the event loop
            await asyncio.sleep(0)
    assert not server.site.sessions


async def test_the_decoders_give_a_message_or_a_refusal(server):
    scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=9)
    keys = st.sampled_from(["seq", "code", "name", "rules", "suits", "deal", "columns", "stock", "seed", "count"])
    values = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3))
    types = [kind.__struct_config__.tag for kind in server.site.handlers] + ["move", "deal"]
    maps = st.builds(lambda kind, rest: {"type": kind, **rest}, st.sampled_from(types), st.dictionaries(keys, values))

    @given(maps, st.binary(max_size=4), st.integers(0, 60))
    def check(message, noise, place):
        for name, whole in ((JSON, json.dumps(message).encode()), (MSGPACK, msgpack.packb(message))):
            for data in (whole, whole[:place] + noise + whole[place + len(noise) :], whole[:place]):
                try:
                    assert server.site.codec(name).decode(data).__struct_config__.tag in [*types, "undo", "restart"]
                except Refusal as refusal:
                    assert refusal.code == "bad_message"
                    assert len(refusal.message.encode()) < 1000

    check()


async def test_http_errors_are_json(server):
    for method, path, status, code in [
        ("GET", "/api/rooms/AAAAAAAA", 404, "no_such_room"),
        ("GET", "/api/nothing", 404, "not_found"),
        ("GET", "/static/%2e%2e/python/example_bot.py", 404, "not_found"),
        ("POST", "/healthz", 405, "bad_message"),
    ]:
        answer = await server.request(method, path)
        assert (answer.status_code, answer.json()["code"]) == (status, code)


@pytest.mark.slow
async def test_a_server_that_cannot_start_says_why(serve):
    taken = (await serve()).port
    for settings, cause in [
        ({"port": taken}, f"port {taken}: the port is in use"),
        ({"redis_url": f"redis://127.0.0.1:{free_port()}"}, "Redis cannot be"),
        ({"redis_url": "localhost"}, "--redis-url"),
        ({"public_url": "example.org"}, "--public-url"),
        ({"trusted_proxies": "nearby"}, "--trusted-proxies"),
        ({"key_prefix": "{a}"}, "--key-prefix"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await serve(**settings)
