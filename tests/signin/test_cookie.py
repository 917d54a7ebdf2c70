"""The cookie's attributes, and who may use it. tests/browser/signin has it in a browser."""

import json

import pytest

from tests.signin.support import bearer, own


async def cookies_of(server, token):
    """The one with the token, and the one that vouches for it."""
    return (await server.request("POST", "/api/browser", headers=own(server, token))).headers.get_list("set-cookie")


async def restore(server, cookie, headers, **body):
    return await server.request("POST", "/api/browser/restore", json=body, headers={"cookie": cookie, **headers})


async def test_each_site_has_a_cookie_of_its_own(serve):
    urls = (None, None, "http://club.example/a", "http://club.example/b", "https://club.example/a")
    servers = [await serve(public_url=url) for url in urls]
    token = (await servers[0].client()).token
    cookies = [await cookies_of(server, token) for server in servers]
    assert len({cookie.partition("=")[0] for pair in cookies for cookie in pair}) == 2 * len(urls)
    assert all(token not in voucher for _, voucher in cookies)
    assert (
        cookies[2][0].partition("=")[2] == f"{token}; HttpOnly; Max-Age=31536000; Path=/a/api/browser; SameSite=strict"
    )
    assert cookies[4][0].endswith("Path=/a/api/browser; SameSite=strict; Secure")
    assert cookies[4][1].startswith("__Host-") and cookies[4][1].endswith("Path=/; SameSite=strict; Secure")


async def test_a_planted_token_is_passed_over_and_the_one_cookie_of_a_release_still_works(server):
    ada, eve = await server.client("Ada"), await server.client("Eve")
    secret, voucher = (it.partition(";")[0] for it in await cookies_of(server, ada.token))
    planted, released = secret.replace(ada.token, eve.token), f"{voucher.partition('=')[0]}={ada.token}"
    sent = (planted, f"{planted}; {voucher}", f"{planted}; {secret}; {voucher}", released)
    found = [(await restore(server, cookie, own(server))).json()["token"] for cookie in sent]
    assert found == [None, None, ada.token, ada.token]


@pytest.mark.parametrize("allowed", ["*", "http://127.0.0.1:1"])
async def test_only_our_own_page_can_use_or_set_it(serve, allowed):
    server = await serve(allowed_origins=allowed)
    ada, eve = await server.client("Ada"), await server.client("Eve")
    cookie = "; ".join(it.partition(";")[0] for it in await cookies_of(server, ada.token))
    assert (await restore(server, cookie, own(server))).json()["token"] == ada.token

    sibling = own(server) | {"sec-fetch-site": "same-site"}
    for headers in ({}, {"origin": "null"}, {"origin": "http://127.0.0.1:1"}, sibling):
        assert (await restore(server, cookie, headers)).status_code == 403
        planted = await server.request("POST", "/api/browser", headers=headers | bearer(eve.token))
        assert planted.status_code == 403 and "set-cookie" not in planted.headers
    assert (await restore(server, cookie, own(server), framed=True)).json()["token"] is None
    twice = f"{cookie.split('; ')[1].partition('=')[0]}={eve.token}; {cookie}"
    assert (await restore(server, twice, own(server))).json()["token"] is None

    assert (await server.get("/api/me", headers={"cookie": cookie, **own(server)})).status_code == 401
    peer = await server.connect(additional_headers={"cookie": cookie})
    await peer.send("hello")
    assert json.loads(await peer.socket.recv())["player"] != ada.player
