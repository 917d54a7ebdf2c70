"""Signing in with a JWT from the operator's own site."""

import asyncio
import base64
import hmac
import json
import time

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from spider_race.features.signin.accounts import Verifier
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from spider_race.store import players
from tests.ops.support import SECRET, certificate, private_pem, signed
from tests.support.layouts import EASY_LINE
from tests.support.peer import race


def public_pem(key):
    return key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)


def by_hand(claims, algorithm="HS256", secret=SECRET):
    """A token that the library would decline to make."""

    def part(data):
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    body = f"{part(json.dumps({'alg': algorithm}).encode())}.{part(json.dumps(claims).encode())}"
    return f"{body}.{'' if algorithm == 'none' else part(hmac.digest(secret.encode(), body.encode(), 'sha256'))}"


def account(token, **settings):
    verifier = Verifier(Settings(**{"jwt_key": SECRET, **settings}))
    return asyncio.run(verifier.account(token, int(time.time() * 1000)))


def name_of(peer):
    return peer.heard[0]["name"]


async def test_a_subject_is_one_player_on_every_server_and_after_a_change_of_key(serve):
    first, second = await serve(jwt_key=SECRET), await serve(jwt_key=SECRET * 2)
    ada = await first.client("Typed", jwt=signed(name="Ada Lovelace"))
    again = await second.client(None, jwt=signed(key=SECRET * 2))
    bo = await first.client("Bo", jwt=signed("bo"))
    assert ada.player == again.player != bo.player
    assert [name_of(peer) for peer in (ada, again, bo)] == ["Ada Lovelace", "Ada Lovelace", "Bo"]
    assert "example.org" not in str(await players.read(first.hub.store, ada.player))
    elsewhere = await serve(jwt_key=SECRET, key_prefix=first.settings.key_prefix + "x")
    assert (await elsewhere.client(jwt=signed())).player != ada.player


async def test_a_device_keeps_its_token_and_someone_elses_is_ignored(serve):
    server = await serve(jwt_key=SECRET)
    guest, ada = await server.client("Guest"), await server.client(jwt=signed())
    assert (await server.client(token=ada.token, jwt=signed())).token == ada.token
    for other in (guest.token, f"{ada.player}.{'x' * 32}"):
        peer = await server.client(token=other, jwt=signed())
        assert peer.player == ada.player and peer.token != other
        assert (await server.client(token=peer.token)).player == ada.player


async def test_after_expiry_the_token_finishes_a_race_but_starts_no_ranked_one(serve):
    server = await serve(jwt_key=SECRET, ranked_needs_jwt=True)
    await server.stock("daily")
    guest, ada = await server.client("Guest"), await server.client(jwt=signed(seconds=60))
    assert [await guest.refused(kind, suits=1) for kind in ("daily", "match")] == ["sign_in_first"] * 2
    await race(guest)
    await guest.play(EASY_LINE[0])

    code = (await ada.ask("daily", suits=1))["code"]
    await ada.ask("ready")
    await server.advance(61)
    await ada.expect("board", seq=0)
    assert await ada.refused("match", suits=1) == "sign_in_first"
    assert await ada.refused("renew", jwt=signed("bo")) == "bad_token"
    assert await ada.refused("renew", jwt=signed(seconds=30)) == "bad_token"
    await ada.ask("renew", "welcome", jwt=signed())
    assert (await ada.ask("daily", suits=1))["code"] == code

    back = await server.client(token=ada.token)
    assert await back.refused("match", suits=1) == "sign_in_first"
    await back.ask("join", "board", code=code)
    await back.play({"type": "deal"})


async def test_a_refused_jwt_leaves_the_connection_free_to_try_again_and_a_ban_holds(serve):
    server = await serve(jwt_key=SECRET)
    peer = await server.connect()
    assert await peer.refused("hello", jwt=signed(seconds=-1)) == "bad_token"
    assert await peer.refused("renew", jwt=signed()) == "hello_first"
    await peer.ask("hello", "welcome", jwt=f" {signed()}\n")
    await server.ban(peer.player)
    assert await (await server.connect()).refused("hello", jwt=signed()) == "banned"


@pytest.mark.parametrize(
    ("token", "settings", "cause"),
    [
        (lambda: signed(seconds=-1), {}, "has expired"),
        (lambda: signed(exp=None), {}, "has no `exp`"),
        (lambda: signed(exp=int(time.time() * 1000)), {}, "`exp` in seconds"),
        (lambda: by_hand({"sub": "a", "exp": float("nan")}), {}, "`exp` in seconds"),
        (lambda: by_hand({"sub": "a", "exp": "soon"}), {}, "`exp` in seconds"),
        (lambda: by_hand({"sub": "a", "exp": 4e9, "nbf": float("inf")}), {}, "malformed"),
        (lambda: signed(None), {}, "has no `sub`"),
        (lambda: signed(""), {}, "needs a `sub`"),
        (lambda: by_hand({"sub": ["a"], "exp": 4e9}), {}, "needs a `sub`"),
        (lambda: signed(nbf=int(time.time()) + 300), {}, "not valid yet"),
        (lambda: signed(key=SECRET * 2), {}, "signature"),
        (lambda: signed(key=SECRET * 2, algorithm="HS512"), {}, "algorithm HS256"),
        (lambda: by_hand({"sub": "a", "exp": 4e9}, "none"), {}, "algorithm HS256"),
        (signed, {"jwt_issuer": "club"}, "has no `iss`"),
        (lambda: signed(iss="clu"), {"jwt_issuer": "club"}, "wrong issuer"),
        (signed, {"jwt_audience": "race"}, "has no `aud`"),
        (lambda: signed(aud="shop"), {"jwt_audience": "race"}, "audience"),
        (lambda: signed(aud="shop"), {}, "audience"),
        (lambda: "", {}, "malformed"),
        (lambda: "æ.ø.å", {}, "malformed"),
        (signed, {"jwt_key": None}, "no --jwt-key"),
    ],
)
def test_a_bad_token_is_refused_with_its_cause(token, settings, cause):
    with pytest.raises(Refusal) as refused:
        account(token(), **settings)
    assert refused.value.code == "bad_token" and cause in refused.value.message


def test_ordinary_variations_are_taken():
    assert account(signed(42)).subject == "42"
    assert account(signed(iat=int(time.time()) + 20)).subject
    assert account(signed(iss="club", aud=["shop", "race"]), jwt_issuer="club", jwt_audience="race").subject
    assert account(signed(key="/" + "a/" * 20), jwt_key="/" + "a/" * 20 + "\n").subject
    names = [account(signed(name=name)).name for name in (" Åse\tÆrø ", "x" * 99, "\u202e", 7)]
    assert names == ["Åse Ærø", "x" * 32, None, None]


@pytest.mark.parametrize(
    ("make", "algorithm"),
    [
        (lambda: rsa.generate_private_key(65537, 2048), "RS256"),
        (lambda: ec.generate_private_key(ec.SECP256R1()), "ES256"),
        (lambda: ec.generate_private_key(ec.SECP384R1()), "ES384"),
        (ed25519.Ed25519PrivateKey.generate, "EdDSA"),
    ],
)
def test_a_public_key_takes_its_own_algorithm_and_is_never_a_shared_secret(tmp_path, make, algorithm):
    key, file = make(), tmp_path / "public"
    file.write_bytes(b"\xef\xbb\xbf" + public_pem(key).replace(b"\n", b"\r\n"))
    for given in (str(file), public_pem(key).decode()):
        assert account(signed("ada", key, algorithm), jwt_key=given).subject == "ada"
        with pytest.raises(Refusal, match=f"algorithm {algorithm}"):
            account(by_hand({"sub": "ada", "exp": 4e9}, secret=given), jwt_key=given)


def test_a_certificate_serves_as_a_key(tmp_path):
    chain, _, key = certificate(tmp_path)
    assert account(signed("ada", key, "ES256"), jwt_key=str(chain)).subject == "ada"


def test_a_key_that_cannot_be_trusted_is_refused_and_not_repeated(tmp_path):
    (tmp_path / "private").write_bytes(private_pem(ed25519.Ed25519PrivateKey.generate()))
    (tmp_path / "notes").write_text(SECRET)
    for given, cause in {
        "hunter2": "secret of 32 bytes",
        str(tmp_path / "a mistyped name of more than 32 bytes"): "cannot be read",
        "keys-of-this-site/the-missing-public-key.pem": "cannot be read",
        str(tmp_path / "private"): "private key",
        str(tmp_path / "notes"): "does not hold a public key",
        "ssh-ed25519 " + "A" * 68: "in PEM",
        public_pem(rsa.generate_private_key(65537, 1024)).decode(): "2048 bits",
    }.items():
        with pytest.raises(Refusal, match=cause) as refused:
            Verifier(Settings(jwt_key=given))
        assert given not in refused.value.message
