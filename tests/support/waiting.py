"""Waiting for what no message tells of: due work, another process, Redis's own time."""

import asyncio
import inspect


async def until(look, within=60):
    """The first true answer of `look`, which may be async."""
    async with asyncio.timeout(within) as limit:
        while not limit.expired():  # redis-py can swallow the cancellation
            found = look()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.01)
    raise TimeoutError
