import asyncio
import re

import httpx

from tests.daily.test_admin import spider_race_admin
from tests.support.console import login_path, sign_in


async def test_the_printed_path_signs_one_cookie_jar_in_until_logout(server, redis_url, key_prefix):
    flags = ("--redis-url", redis_url, "--key-prefix", key_prefix)
    (_, path), (_, whole) = await asyncio.gather(
        spider_race_admin("login", *flags), spider_race_admin("login", *flags, "--public-url", "https://club.test/s/")
    )
    assert re.fullmatch(r"https://club\.test/s/admin/login/\w{48}\n", whole)
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, follow_redirects=True, timeout=30) as jar:
        assert (await jar.post(path.strip())).status_code == 200
        assert (await jar.get("/api/admin/session")).status_code == 200
        again = await server.request("POST", path.strip())
        assert (again.status_code, again.headers.get("set-cookie")) == (401, None)

        assert (await spider_race_admin("logout", *flags))[0] == 0
        assert (await jar.get("/api/admin/session")).status_code == 401
    assert (await server.request("POST", whole.strip().removeprefix("https://club.test/s"))).status_code == 401


async def test_a_mail_scanner_spends_no_link_and_of_many_at_once_one_gets_in(server):
    path = await login_path(server)
    assert "set-cookie" not in (await server.get(path)).headers
    answers = await asyncio.gather(*(server.request("POST", path) for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 401, 401, 401]


async def test_links_and_sessions_end(server):
    late, kept, left = await login_path(server), await sign_in(server), await sign_in(server)
    assert (await left.request("DELETE", "session")).status_code == 200
    await left.get("session", 401)
    await server.advance(601)
    assert (await server.request("POST", late)).status_code == 401
    assert await kept.get("session") == {"by": "tester (console)"}
    await server.advance(12 * 3600)
    await kept.get("session", 401)


async def test_every_admin_route_is_closed_to_players_other_sites_and_frames(serve):
    server = await serve(allowed_origins="*")
    console, ada = await sign_in(server), await server.client()
    routes = [(min(route.methods), route.path) for route in server.site.routes if route.path.startswith("/api/admin")]
    unspent = f"{console.cookie.partition('=')[0]}={(await login_path(server)).rpartition('/')[2]}"
    strangers = [
        ({"authorization": f"Bearer {ada.token}", "origin": server.url}, 401),
        ({"cookie": unspent, "origin": server.url}, 401),
        ({"cookie": console.cookie, "origin": "http://other.test"}, 403),
        ({"cookie": console.cookie, "sec-fetch-site": "same-site"}, 403),
    ]
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=30) as http:
        for method, path in [*routes, ("GET", "/api/admin"), ("PUT", "/api/admin/unknown/")]:
            for headers, status in strangers:
                assert (await http.request(method, path, headers=headers)).status_code == status, (path, headers)
        assert (await http.delete("/api/admin/session", headers={"cookie": console.cookie})).status_code == 403
        assert "frame-ancestors 'none'" in (await http.get("/admin")).headers["content-security-policy"]
    await console.get("unknown", 404)
