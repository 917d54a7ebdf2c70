"""An operator at the console."""

from spider_race.store import admin_passes


async def login_path(server, by="tester"):
    """What `spider-race admin login` prints."""
    return f"/admin/login/{await admin_passes.new_link(server.hub.store, by, server.now())}"


async def sign_in(server, path=None):
    answer = await server.request("POST", path or await login_path(server))
    assert answer.status_code == 200
    return Console(server, "; ".join(cookie.partition(";")[0] for cookie in answer.headers.get_list("set-cookie")))


async def open_console(visit, server, base="", **options):
    """A browser page that is signed in."""
    page = await visit(server.url + base + await login_path(server), **options)
    await page.get_by_role("main").get_by_role("button").click()
    await page.wait_for_url("**/admin")
    return page


class Console:
    """Calls routes under /api/admin/ as the console's page does."""

    def __init__(self, server, cookie):
        self.server, self.cookie = server, cookie

    async def request(self, method, path, **options):
        headers = {"cookie": self.cookie, "origin": self.server.url}
        return await self.server.request(method, f"/api/admin/{path}", headers=headers, **options)

    async def get(self, path, status=200, **query):
        return _json(await self.request("GET", path, params=query or None), status)

    async def post(self, path, status=200, **body):
        return _json(await self.request("POST", path, json=body), status)


def _json(answer, status):
    assert answer.status_code == status, answer.text
    return answer.json()
