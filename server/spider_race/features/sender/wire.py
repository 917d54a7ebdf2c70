"""One try of a post. No redirect is followed, and no failure quotes the address."""

import asyncio
import functools
import socket
import ssl

import httpx2

from . import guard
from .tries import Outcome, Post

PATIENCE_SECONDS = 10


@functools.cache
def trust() -> ssl.SSLContext:
    httpx2.AsyncHTTPTransport(verify=(context := httpx2.create_ssl_context()))  # which imports the rest of the library
    return context


async def send(post: Post) -> Outcome:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await _send(post)
    except TimeoutError:
        return Outcome("silent")
    except (OSError, UnicodeError, httpx2.HTTPError, httpx2.InvalidURL):
        return Outcome("unreachable")


async def _send(post: Post) -> Outcome:
    url, trusted = httpx2.URL(post.target.url), post.target.trusted
    headers, named = {"host": url.netloc.decode(), **post.headers}, {}
    if not trusted:
        found = await asyncio.get_running_loop().getaddrinfo(url.host, None, type=socket.SOCK_STREAM)
        addresses = [str(each[4][0]) for each in found]
        if not all(map(guard.is_public, addresses)):
            return Outcome("not_public")
        # It goes to the address that was checked, since a second look-up might give another.
        url, named = url.copy_with(host=addresses[0]), {"sni_hostname": url.host}
    async with (
        httpx2.AsyncClient(verify=trust(), timeout=None, trust_env=trusted) as client,
        # Streamed, so that the answer's body is never read, however large it is.
        client.stream("POST", url, content=post.content, headers=headers, extensions=named) as answer,
    ):
        retry_after = answer.headers.get("retry-after", "")
        return Outcome(None if answer.is_success else "refused", answer.status_code, retry_after)
