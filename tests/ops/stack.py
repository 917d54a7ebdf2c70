"""The Compose file's parts as programs on this machine: its Redis flags, its servers' variables, and real Caddy."""

import asyncio
import contextlib
import functools
import json
import os
import ssl
import subprocess
from types import SimpleNamespace

import httpx

from spider_race.store.private import find_redis
from tests.client.bots import program, read_until
from tests.ops.support import ROOT, tool
from tests.support.server import ServerProcess, free_port
from tests.support.waiting import until

DEPLOY = ROOT / "deploy"
SUB_PATH = "/games/spider"


@functools.cache
def services(site="race.example.org"):
    command = (tool("docker-compose"), "--env-file", os.devnull, "-f", DEPLOY / "compose.yaml", "config")
    env = os.environ | {"SITE": site, "SUB_PATH": SUB_PATH}
    done = subprocess.run([*command, "--format", "json"], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


@contextlib.asynccontextmanager
async def own_redis(folder, flags):
    folder.mkdir(exist_ok=True)
    port = free_port()
    async with program(find_redis(), *flags, "--bind", "127.0.0.1", "--port", str(port), cwd=folder) as process:
        await read_until(process, "Ready to accept")
        login = f"default:{flags[flags.index('--requirepass') + 1]}@" if "--requirepass" in flags else ""
        yield f"redis://{login}127.0.0.1:{port}"


def caddy_env(home, **variables):
    return os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(home), "XDG_CONFIG_HOME": str(home), **variables}


@contextlib.asynccontextmanager
async def deployed(home, *flags):
    """Yields `url`, the two `servers`, and `trust`, a TLS context for Caddy's own certificate authority."""
    site = f"localhost:{free_port()}"
    composed, caddy = services(site), tool("caddy")
    # Caddy must keep to loopback, and leave the machine's trust store alone.
    options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\ngrace_period 1ms"
    (home / "Caddyfile").write_text(f'{{\n{options}\n}}\nimport "{DEPLOY / "Caddyfile"}"\n')
    async with contextlib.AsyncExitStack() as stack:
        redis = await stack.enter_async_context(own_redis(home / "redis", composed["redis"]["command"][1:]))
        local = ("--redis-url", redis, "--trusted-proxies", "127.0.0.1", "--metrics-host", "127.0.0.1")
        servers = []
        for name in ("server1", "server2"):
            port = free_port()
            env = os.environ | composed[name]["environment"]
            servers.append(ServerProcess(*local, "--metrics-port", port, *flags, env=env))
            servers[-1].metrics = f"http://127.0.0.1:{port}"
        await asyncio.gather(*map(stack.enter_async_context, servers))
        env = caddy_env(home, SITE=site, SERVERS=" ".join(f"127.0.0.1:{server.port}" for server in servers))
        proxy = await stack.enter_async_context(program(caddy, "run", "--config", home / "Caddyfile", env=env))
        await read_until(proxy, "certificate obtained successfully")
        url = f"https://{site}{SUB_PATH}"
        trust = ssl.create_default_context(cafile=home / "caddy/pki/authorities/local/root.crt")

        async def ready():
            with contextlib.suppress(httpx.TransportError):
                async with httpx.AsyncClient(verify=trust, trust_env=False, timeout=30) as http:
                    return (await http.get(f"{url}/readyz")).is_success
            return False

        await until(ready)
        yield SimpleNamespace(url=url, servers=servers, trust=trust)
