"""`--jwt-key` as the address of a key set."""

import json
import time
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.signin.provider import serving

KEYS = {name: ec.generate_private_key(ec.SECP256R1()) for name in ("old", "new")}
SHARED = b"s" * 32


def token(key_id, key=None, algorithm="ES256"):
    claims = {"sub": "ada", "exp": int(time.time()) + 3 * 86_400}
    return jwt.encode(claims, key or KEYS.get(key_id, KEYS["old"]), algorithm, {"kid": key_id})


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    state = SimpleNamespace(published=["old"], fetches=0, down=False)

    def app(environ, start_response):
        state.fetches += 1
        state.agent = environ["HTTP_USER_AGENT"]
        start_response("500 Down" if state.down else "200 OK", [])
        keys = [jwt.algorithms.ECAlgorithm.to_jwk(KEYS[it].public_key(), True) | {"kid": it} for it in state.published]
        shared = jwt.algorithms.HMACAlgorithm.to_jwk(SHARED, True) | {"kid": "shared"}
        return [json.dumps({"keys": keys and [{"kty": "unheard-of"}, *keys, shared]}).encode()]

    with serving(app) as state.url:
        yield state


async def outcome(server, given):
    peer = await server.connect()
    await peer.send("hello", jwt=given)
    answer = json.loads(await peer.socket.recv())
    return answer.get("code", answer["type"])


async def test_a_new_key_works_at_once_and_a_withdrawn_one_stops(serve, site):
    server = await serve(jwt_key=site.url)
    assert await outcome(server, token("old")) == "welcome"
    site.published = ["old", "new"]
    assert [await outcome(server, token(it)) for it in ("new", "old")] == ["welcome"] * 2
    site.published = ["new"]
    await server.advance(301)
    assert [await outcome(server, token(it)) for it in ("old", "new")] == ["bad_token", "welcome"]
    for forged in (token("new", KEYS["old"]), token("new", SHARED, "HS256"), token("shared", SHARED, "HS256"), "junk"):
        assert await outcome(server, forged) == "bad_token"
    site.published = []
    await server.advance(301)
    assert await outcome(server, token("new")) == "bad_token"
    assert site.agent == "spider-race"


@pytest.mark.parametrize(("down", "code"), [(False, "bad_token"), (True, "provider_down")])
async def test_junk_costs_no_fetch_each_and_known_keys_outlast_an_outage(serve, site, monkeypatch, down, code):
    monkeypatch.setattr("spider_race.features.signin.jwks.PAUSE_MS", 200_000)
    server = await serve(jwt_key=site.url)
    assert await outcome(server, token("old")) == "welcome"
    site.down = down
    assert {await outcome(server, token(f"junk-{number}")) for number in range(20)} == {code}
    assert site.fetches == 2
    await server.advance(3600)
    assert await outcome(server, token("old")) == "welcome"
    await server.advance(86_400)
    assert await outcome(server, token("old")) == ("provider_down" if down else "welcome")


async def test_an_address_that_is_down_at_the_start_is_asked_again(serve, site):
    site.down = True
    server = await serve(jwt_key=site.url)
    assert await outcome(server, token("old")) == "provider_down"
    site.down = False
    await server.advance(11)
    assert await outcome(server, token("old")) == "welcome"
