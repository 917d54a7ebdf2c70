"""The requests that our own page would make."""

from urllib.parse import parse_qsl, urlsplit

import httpx


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def own(server, token=None):
    return {"origin": server.url, **(bearer(token) if token else {})}


async def begin(server, sub="ada", change=None):
    """Logs in at the provider. Returns what the page would send to finish, and what it asked the provider."""
    begun = (await server.request("POST", "/api/signin", headers=own(server))).json()
    url = httpx.URL(begun["url"]).copy_merge_params(change or {})
    async with httpx.AsyncClient(trust_env=False) as http:
        back = dict(parse_qsl(urlsplit((await http.post(url, data={"sub": sub})).headers["location"]).query))
    return {"secret": begun["secret"], "state": back["state"], "code": back["code"]}, dict(url.params)


async def finish(server, answer, token=None):
    return await server.request("POST", "/api/signin/finish", json=answer, headers=own(server, token))


async def sign_in(server, sub="ada", token=None):
    response = await finish(server, (await begin(server, sub))[0], token)
    assert response.status_code == 200, response.text
    return response.json()
