"""The spare token in the cookie, and sites that share a host."""

import json

import pytest
from playwright.async_api import expect

from tests.ops.support import SECRET, signed
from tests.signin.provider import serving
from tests.support.server import free_port

TRICKS = """async ([game, token]) => {
  const send = (path, headers) =>
    fetch(`${game}/api/${path}`, { method: "POST", credentials: "include", headers })
      .then((it) => it.text(), () => "");
  const socket = new WebSocket(`${game.replace("http", "ws")}/ws`);
  socket.onopen = () => socket.send('{"type": "hello"}');
  const welcome = await new Promise((resolve) => (socket.onmessage = ({ data }) => resolve(data)));
  const answers = [
    await send("browser/restore"),
    await send("browser", { Authorization: `Bearer ${token}` }),
    await send("me/recovery"),
  ];
  document.body.innerHTML = `<form method="post" action="${game}/api/browser/restore" target="f"></form>
    <iframe name="f"></iframe><iframe name="game" src="${game}"></iframe>`;
  document.forms[0].submit();
  return welcome + answers.join();
}"""


async def opened(page, url):
    """The player's token, once the cookie has it."""
    async with page.expect_response(lambda it: it.url.endswith("/api/browser") and it.ok) as kept:
        await page.goto(url)
    return (await (await kept.value).request.header_value("authorization")).removeprefix("Bearer ")


async def blank(visit, *urls):
    for url in urls:
        visit.allow_origin(url)
    return await visit("about:blank", finish=None)


@pytest.mark.slow
async def test_two_ports_each_get_their_player_back_when_storage_is_cleared(serve, visit, key_prefix):
    servers = [await serve(), await serve(key_prefix=key_prefix + "2")]
    urls = [f"http://home.test:{server.port}/" for server in servers]
    page, tokens = await blank(visit, *urls), []
    for url in urls:
        tokens.append(await opened(page, url))
        assert await page.evaluate("localStorage.clear() ?? document.cookie") == ""
    assert [await opened(page, url) for url in urls] == tokens


@pytest.mark.slow
@pytest.mark.parametrize("first", ["", "a/"])
async def test_the_token_that_a_hosts_sites_once_shared_goes_to_the_sub_path_that_knows_it(
    serve, visit, key_prefix, first
):
    port = free_port()
    host = f"http://club.test:{port}/"
    other = await serve(port=port, public_url=host + first, key_prefix=key_prefix + "a")
    await other.stop()
    home = await serve(port=port, public_url=host + "b/")
    ada, page = await home.client("Ada"), await blank(visit, host)

    async def opened_at(server, path):
        """The two take turns at the port, which saves a proxy."""
        await page.goto("about:blank")
        await other.stop()
        await home.stop()
        await server.start()
        return await opened(page, host + path)

    left = {"spider-race.token": json.dumps(ada.token), "spider-race.theme": '"dark"'}
    await page.add_init_script(f"if (location.host && !localStorage.length) Object.assign(localStorage, {left})")
    guest = await opened_at(other, first)
    assert await opened_at(home, "b/") == ada.token != guest
    await page.context.clear_cookies()
    assert await opened_at(other, first) == guest
    assert await opened_at(home, "b/") == ada.token
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.slow
async def test_an_allowed_site_on_a_sibling_port_can_neither_use_the_cookie_nor_swap_the_player(serve, visit):
    def neighbour(environ, start_response):
        start_response("200 OK", [("content-type", "text/html")])
        return [b"<!doctype html><title>Next door</title><body>"]

    visit.allow("CORS|ERR_FAILED|40[13]")
    with serving(neighbour) as next_door:
        server = await serve(allowed_origins=next_door, jwt_key=SECRET)
        eve, page = await server.client("Eve"), await blank(visit, server.url, next_door)
        mine = await opened(page, server.url)
        await page.evaluate("localStorage.clear()")
        await page.goto(next_door)
        assert mine[:16] not in await page.evaluate(TRICKS, [server.url, eve.token])
        await expect(page.frame_locator("[name=f]").locator("body")).to_contain_text("bad_origin")
        await page.frame_locator("[name=game]").get_by_role("button", name="Open the game").click()
        await expect(page.frame_locator("[name=game]").locator("html")).to_have_attribute("data-link", "online")
        assert mine[:16] not in await page.frame("game").evaluate("JSON.stringify(localStorage)")
        hand_over = "(jwt) => frames.game.postMessage({ type: 'spider-race:token', jwt }, '*')"
        await page.evaluate(hand_over, signed(name="Eve"))
        await expect(page.frame_locator("[name=game]").locator(".whoami")).to_have_text("Eve")
        assert await opened(page, server.url) == mine

        (cookie,) = [it for it in await page.context.cookies() if it["value"] == mine]
        assert cookie["path"] == "/api/browser"
        await page.goto(next_door)
        await page.context.add_cookies([cookie | {"value": eve.token}])
        assert await opened(page, server.url) == mine
