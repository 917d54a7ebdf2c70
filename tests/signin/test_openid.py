"""Signing in by OpenID Connect."""

import asyncio
import logging
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from spider_race.cli.logs import Lines
from spider_race.features.signin import check_settings
from spider_race.features.signin.rules import new_code
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from tests.ops.support import SECRET, signed
from tests.signin.provider import CLIENT_SECRET, DISCOVERY, KEY
from tests.signin.support import bearer, begin, finish, own, sign_in
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.server import free_port

DAY = 86_400


async def test_a_sign_in_begun_on_one_server_ends_on_another_and_keeps_the_guest(serve, provider, caplog):
    caplog.set_level(logging.INFO)
    flags = {**provider.flags, "ranked_needs_jwt": True, "public_url": "https://club.example/race"}
    first, second = await serve(**flags), await serve(**flags)
    guest = await first.client("Guest")
    assert await guest.refused("daily") == "sign_in_first"

    answer, asked = await begin(first)
    made = (await finish(second, answer, guest.token)).json()
    assert (made["player"], asked["redirect_uri"]) == (guest.player, "https://club.example/race/signin")

    ada = await first.client(token=made["token"])
    assert (ada.heard[0]["name"], ada.heard[0]["signed_in"]) == ("Ada Lovelace", True)
    await first.stock("daily")
    await ada.send("daily")
    await ada.expect("room")
    for secret in (CLIENT_SECRET, made["token"], answer["secret"], answer["code"]):
        assert all(secret not in it.getMessage() for it in caplog.records if it.name != "httpx")


async def test_an_event_for_members_takes_those_who_have_signed_in(serve, provider):
    server = await serve(**provider.flags, share_url="https://club.example/?game={path}")
    await server.stock("round")
    guest, token = await server.client("Guest"), (await sign_in(server))["token"]
    wishes = {"title": "Club night", "members": True}
    code = (await server.request("POST", "/api/events", json=wishes, headers=bearer(token))).json()["code"]
    assert await guest.refused("enter", event=code) == "sign_in_first"
    assert (await (await server.client(token=token)).ask("enter", "event", event=code))["entrants"] == 1
    assert f"https://club.example/?game=e/{code}" in (await server.get(f"/api/events/{code}/calendar.ics")).text


def test_the_client_secret_and_recovery_codes_are_hidden_in_log_lines():
    record = logging.makeLogRecord({"msg": f"{CLIENT_SECRET} {new_code()}"})
    assert '"[hidden] [hidden]"' in Lines(Settings(oidc_client_secret=CLIENT_SECRET)).format(record)


async def test_an_account_is_one_player_and_a_player_has_one_account(serve, provider):
    server = await serve(**provider.flags)
    ada = await sign_in(server, "ada", (await server.client("First")).token)
    await (await server.client(token=ada["token"])).ask("rename", "welcome", name="Countess")

    other = await server.client("Second")
    again = await sign_in(server, "ada", other.token)
    assert again["player"] == ada["player"]
    assert (await server.client(token=again["token"])).heard[0]["name"] == "Countess"
    assert (await server.client(token=other.token)).heard[0]["signed_in"] is False

    bo = await sign_in(server, "bo", ada["token"])
    assert bo["player"] != ada["player"]
    assert (await server.get("/api/me", headers=bearer(ada["token"]))).status_code == 401


async def test_a_sign_in_is_for_one_device_and_ends(serve, provider):
    server = await serve(**provider.flags)
    token = (await sign_in(server))["token"]
    code = (await server.request("POST", "/api/me/recovery", headers=bearer(token))).json()
    recovered = (await server.request("POST", "/api/recover", json=code)).json()["token"]

    async def signed_in(token):
        welcome = (await server.client(token=token)).heard[0]
        assert welcome["has_account"]
        return welcome["signed_in"]

    assert [await signed_in(token), await signed_in(recovered)] == [True, False]
    await server.advance(DAY)
    assert not await signed_in(token)
    await server.request("DELETE", "/api/me/signin", headers=bearer(token))
    statuses = [(await server.get("/api/me", headers=bearer(it))).status_code for it in (token, recovered)]
    assert statuses == [401, 200]


async def test_a_deleted_member_comes_back_under_the_same_id_and_a_banned_one_does_not(serve, provider):
    server = await serve(**provider.flags)
    ada = await sign_in(server, "ada", (await server.client()).token)
    await server.request("DELETE", "/api/me", headers=bearer(ada["token"]))
    assert (await sign_in(server, "ada", (await server.client()).token))["player"] == ada["player"]
    assert await server.lifetimes("*:account:*") == [-1]

    await server.ban(ada["player"])
    assert (await finish(server, (await begin(server))[0], (await server.client()).token)).json()["code"] == "banned"


async def test_a_jwt_is_the_same_player_only_if_it_has_the_same_issuer(serve, provider):
    apart = await serve(**provider.flags, jwt_key=SECRET)
    assert (await sign_in(apart))["player"] != (await apart.client(jwt=signed("ada"))).player
    together = await serve(**provider.flags, jwt_key=SECRET, jwt_issuer=provider.url)
    bo = await sign_in(together, "bo", (await together.client()).token)
    assert (await together.client(jwt=signed("bo", iss=provider.url))).player == bo["player"]


async def test_an_answer_counts_once_and_only_for_the_page_that_asked(serve, provider):
    server = await serve(**provider.flags)
    (mine, _), (theirs, _), (other_nonce, _) = [await begin(server, change=it) for it in ({}, {}, {"nonce": "x"})]
    for wrong in (theirs | {"secret": mine["secret"]}, mine | {"code": theirs["code"]}, other_nonce):
        assert (await finish(server, wrong)).json()["code"] == "sign_in_failed"
    elsewhere = await server.request("POST", "/api/signin/finish", json=mine, headers={"origin": "http://127.0.0.1:1"})
    assert elsewhere.status_code == 403
    assert [(await finish(server, mine)).status_code for _ in range(2)] == [200, 400]


@pytest.mark.parametrize(
    ("path", "lie", "cause", "logged"),
    [
        ("", {"issuer": "https://login.example/{tenantid}/v2.0"}, "issuer_mismatch", "{tenantid}"),
        ("", {"authorization_endpoint": "javascript:alert(1)"}, "no_such_issuer", "authorization_endpoint"),
        ("/realms/clbu", {}, "no_such_issuer", f"/realms/clbu{DISCOVERY} answers 404"),
    ],
)
async def test_a_wrong_issuer_is_named_as_the_cause(serve, provider, caplog, path, lie, cause, logged):
    server = await serve(**provider.flags | {"oidc_issuer": provider.url + path})
    provider.lies[DISCOVERY] = lie
    refusal = await server.request("POST", "/api/signin", headers=own(server))
    assert refusal.status_code == 400 and cause in refusal.json()["message"] and logged in caplog.text


@pytest.mark.parametrize(("auth", "requests"), [("basic", 2), ("post", 3), ("none", 2)])
async def test_the_client_proves_itself_in_the_way_that_it_is_registered_for(serve, provider, auth, requests):
    provider.auth = auth
    server = await serve(**provider.flags | ({"oidc_client_secret": None} if auth == "none" else {}))
    assert (await sign_in(server))["player"] == (await sign_in(server))["player"]
    assert len(provider.exchanges) == requests
    wrong = await serve(**provider.flags | {"oidc_client_secret": "mistyped"})
    assert "invalid_client" in (await finish(wrong, (await begin(wrong))[0])).json()["message"]


async def test_an_id_token_counts_only_if_it_is_signed_by_the_provider_for_us_and_for_now(serve, provider):
    server, stranger = await serve(**provider.flags), rsa.generate_private_key(65537, 2048)

    async def outcome(key=KEY, algorithm="RS256", **claims):
        provider.key, provider.algorithm, provider.claims = key, algorithm, claims
        return (await finish(server, (await begin(server))[0])).json().get("message", "signed in")

    for good in ((KEY, "RS256"), (KEY, "PS256"), (CLIENT_SECRET, "HS256")):
        assert await outcome(*good) == "signed in"
    for forged in ((stranger, "RS256"), ("x" * 32, "HS256"), (None, "none")):
        assert "bad_id_token" in await outcome(*forged)
    for claims in ({"aud": "shop"}, {"aud": ["shop", "race"], "azp": "shop"}, {"iss": "x"}, {"exp": 1}, {"sub": ""}):
        assert "bad_id_token" in await outcome(**claims)


async def look(server, answer, token=None):
    return (await server.request("POST", "/api/signin/look", json=answer, headers=own(server, token))).json()


async def test_a_new_member_can_decline_both_the_guest_and_the_providers_name(serve, provider):
    server = await serve(**provider.flags)
    guest, (answer, _) = await server.client("Guest"), await begin(server)
    for _ in ("the page asks", "and is reloaded"):
        assert await look(server, answer, guest.token) == {"new": True, "name": "Ada Lovelace", "can_keep_guest": True}
    made = (await finish(server, answer | {"keep_guest": False, "use_name": False}, guest.token)).json()
    assert made["player"] != guest.player and (await finish(server, answer)).status_code == 400
    assert "Lovelace" not in await server.contents()
    assert (await server.client(token=guest.token)).heard[0]["has_account"] is False
    seen = await look(server, (await begin(server))[0], guest.token)
    assert (seen["new"], seen["can_keep_guest"]) == (False, False)


async def test_taking_over_a_guest_ends_every_way_in_that_the_guest_had(serve, provider):
    server = await serve(**provider.flags)
    guest = await server.client("Guest")
    code = (await server.request("POST", "/api/me/recovery", headers=bearer(guest.token))).json()
    link = (await server.request("POST", "/api/me/link", headers=bearer(guest.token))).json()["secret"]
    elsewhere = await server.client(token=(await server.request("POST", "/api/recover", json=code)).json()["token"])

    made = await sign_in(server, "ada", guest.token)
    await elsewhere.expect("error", code="bad_token")
    assert (await server.request("POST", "/api/recover", json=code)).status_code == 404
    assert (await server.request("POST", "/api/link", headers=bearer(link))).status_code == 404
    me = (await server.get("/api/me", headers=bearer(made["token"]))).json()
    assert (me["player"], me["devices"]) == (guest.player, 1)


@pytest.mark.parametrize(("sub", "taken"), [("bo@club.example", True), ("eve", False)])
async def test_a_name_from_userinfo_counts_only_if_it_is_the_same_subjects(serve, provider, sub, taken):
    server = await serve(**provider.flags)
    provider.lies["/userinfo"] = {"sub": sub, "name": "Bo Berg"}
    made = await sign_in(server, "bo@club.example", (await server.client("Guest")).token)
    assert (await server.client(token=made["token"])).heard[0]["name"] == ("Bo Berg" if taken else "Guest")


async def test_a_name_that_the_sites_jwts_have_locked_follows_the_account(serve, provider):
    server = await serve(**provider.flags, jwt_key=SECRET, jwt_issuer=provider.url)
    await server.client(jwt=signed("ada", iss=provider.url, name="Ada Byron"))
    assert (await server.client(token=(await sign_in(server))["token"])).heard[0]["name"] == "Ada Lovelace"


async def test_a_guest_makes_way_for_their_accounts_player_in_a_lobby_but_not_in_a_race(serve, provider):
    server = await serve(**provider.flags)
    member, bo = (await sign_in(server))["player"], await server.client("Bo")

    async def signed_in_at(code, guest):
        made = await finish(server, (await begin(server))[0] | {"room": code}, guest.token)
        return await server.client(token=made.json()["token"])

    guest = await server.client()
    code = await lobby(bo, guest)
    room = await (await signed_in_at(code, guest)).ask("join", code=code)
    assert [seat["player"] for seat in room["players"]] == [bo.player, member]

    host = await server.client()
    code = await lobby(host, seats=2)
    assert (await (await signed_in_at(code, host)).ask("join", code=code))["host"] == member

    racer = await server.client()
    code = await race(racer)
    for named in (code, "gone"):
        await signed_in_at(named, racer)
    assert (await server.get(f"/api/rooms/{code}")).json()["phase"] == "racing"


async def test_a_provider_that_is_down_or_slow_stops_no_race(serve, provider, monkeypatch):
    absent = await serve(oidc_issuer=f"http://127.0.0.1:{free_port()}", oidc_client_id="race")
    refusal = await absent.request("POST", "/api/signin", headers=own(absent))
    assert (refusal.status_code, refusal.json()["code"]) == (503, "provider_down")

    server = await serve(**provider.flags)
    token, (answer, _) = (await sign_in(server))["token"], await begin(server)
    provider.down = True
    assert (await finish(server, answer)).json()["code"] == "provider_down"

    provider.awake.clear()
    monkeypatch.setattr("spider_race.features.signin.provider.PATIENCE_SECONDS", 1)
    waiting = asyncio.create_task(finish(server, answer))
    ada = await server.client(token=token)
    await race(ada, await server.client("Bo"))
    await ada.play(*EASY_LINE[:2])
    assert ada.heard[0]["signed_in"] and (await waiting).json()["code"] == "provider_down"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"oidc_issuer": "https://login.example"}, "both"),
        ({"oidc_client_secret": "secret"}, "both"),
        ({"oidc_issuer": "login.example", "oidc_client_id": "race"}, "an address like"),
    ],
)
def test_half_a_setting_is_refused(flags, cause):
    with pytest.raises(Refusal, match=cause):
        check_settings(Settings(**flags))


def test_a_server_without_accounts_loads_none_of_their_libraries():
    program = """
import sys, spider_race.cli.serving, spider_race.app, spider_race.settings
for check in spider_race.app.SETTINGS_CHECKS:
    check(spider_race.settings.Settings())
print(sorted({"httpx2", "jwt"} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
