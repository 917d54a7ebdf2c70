"""The example bot, run as its users run it."""

import asyncio
import contextlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BOT = (sys.executable, ROOT / "client_demo/python/example_bot.py")


@contextlib.asynccontextmanager
async def program(*command, **options):
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT, **options
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


async def read_until(process, pattern):
    said = ""
    while not (found := re.search(pattern, said)):
        line = await process.stdout.readline()
        assert line, f"it ended, having said: {said}"
        said += line.decode()
    return found


async def race_two_bots(url, bot=BOT, **options):
    """Checks that both finish and print the same standings. Returns the room's code and those lines."""
    command = (*bot, "--server", url, "--pause", "0", "--name")
    async with program(*command, "Ada", **options) as ada:
        code = (await read_until(ada, r"In room (\w+)"))[1]
        async with program(*command, "Bo", code.lower(), **options) as bo:
            await read_until(bo, f"In room {code}")
            said = [(await racer.communicate())[0].decode() for racer in (ada, bo)]
    assert (ada.returncode, bo.returncode) == (0, 0), said
    assert said[0] == said[1]
    lines = re.findall(r"^([12])\. (Ada|Bo): (?:won|stopped), \d runs, headway ([1-9]\d*)$", said[0], re.MULTILINE)
    assert sorted(name for _, name, _ in lines) == ["Ada", "Bo"], said
    return code, lines
