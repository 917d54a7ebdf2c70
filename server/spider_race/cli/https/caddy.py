"""Runs Caddy, and turns what goes wrong into plain words."""

import errno
import json
import logging
import os
import shutil
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...game.refusal import Refusal
from ...programs.fetching import fetch
from ...programs.places import cache_dir
from ...programs.tethered import Tethered, looked_after
from ...settings import Settings
from .domain import Domain, configuration, domain_of

logger = logging.getLogger(__name__)

_SPEC = "caddy >=2.8,<3"
_UNREACHED = (
    "the name does not reach this machine. "
    "Check that its DNS record has this network's public address, and that the router and the firewall let ports 80 "
    "and 443 through to this machine. If they cannot, use a tunnel, as docs/operators/deploying.md describes."
)
# By the kind of problem that the authority names, as RFC 8555 lists them.
_PROBLEMS = {
    "dns": "the name has no address. Give it a DNS record with this network's public address.",
    **dict.fromkeys(("connection", "unauthorized", "tls"), _UNREACHED),
    "rateLimited": "the authority has been asked too often.",
}


@contextmanager
def behind_caddy(settings: Settings, server: str, data_dir: Path) -> Iterator[None]:
    """Relays --domain to `server`, a host and a port, until the block is left."""
    domain, folder = domain_of(settings.domain or ""), data_dir.expanduser().absolute() / "certificates"
    if why := _why_not(domain.host, domain.port):
        raise Refusal("bad_setting", f"--domain cannot listen on port {domain.port}: {why}")
    plain_port = None if domain.is_local else settings.redirect_port
    if plain_port and (why := _why_not(domain.host, plain_port)):
        logger.warning("Going on without port %d, so http:// will not lead to the site: %s", plain_port, why)
        plain_port = None
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "caddy.json").write_text(
            json.dumps(configuration(domain, plain_port, server, folder, settings.acme_url))
        )
    except OSError as error:
        raise Refusal("bad_setting", f"The certificates cannot be kept in {folder}: {error.strerror}.") from None
    program = _find_caddy()
    caddy = _Caddy(program, folder, domain)

    def restart() -> None:
        nonlocal caddy
        caddy.stop()
        caddy = _Caddy(program, folder, domain)

    try:
        with looked_after("Caddy", lambda: None if caddy.alive else caddy.last_words, restart, threading.Event()):
            yield
    finally:
        caddy.stop()


def _why_not(host: str, port: int) -> str | None:
    try:
        socket.create_server((host, port)).close()
    except PermissionError:
        return (
            "a port below 1024 needs rights. On Linux, `sudo sysctl net.ipv4.ip_unprivileged_port_start=80` gives them "
            "until the next boot, and the same line in /etc/sysctl.d/ for good."
        )
    except (OSError, OverflowError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        return "another program has it, perhaps a web server. Stop that, or serve through it." if in_use else f"{error}"
    return None


def _find_caddy() -> str | Path:
    fetched = cache_dir() / "caddy/bin/caddy"
    if installed := shutil.which("caddy"):
        return installed
    if not fetched.exists():
        status, cause = fetch("caddy", _SPEC)
        if status:
            advice = "Install it (`apt install caddy`, `brew install caddy`)."
            raise Refusal(
                "bad_setting", f"--domain needs Caddy, and fetching it from conda-forge failed ({cause}). {advice}"
            )
    return fetched


class _Caddy(Tethered):
    """Once made, it listens. Its log has players' addresses, so only what concerns the certificate is passed on."""

    def __init__(self, program: str | Path, folder: Path, domain: Domain) -> None:
        own_files = {name: str(folder) for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        command = [program, "run", "--config", folder / "caddy.json"]
        super().__init__(command, env=os.environ | own_files, stderr=subprocess.PIPE, text=True, errors="replace")
        self._domain, self._started_or_ended, self._started = domain, threading.Event(), False
        self.last_words = "it said nothing"
        threading.Thread(target=self._read_log, daemon=True).start()
        self._started_or_ended.wait()
        if not self._started:
            self.stop()
            raise Refusal("bad_setting", f"Caddy did not start: {self.last_words}")

    def _read_log(self) -> None:
        assert self._process.stderr
        with self._process.stderr as lines:
            for line in lines:
                self.last_words = line.strip()[:500] if line.startswith(("Error", "panic")) else self.last_words
                with suppress(ValueError):
                    self._hear(json.loads(line))
        self._started_or_ended.set()

    def _hear(self, entry: dict[str, str]) -> None:
        name = self._domain.name
        match entry.get("msg"):
            case "serving initial configuration":
                self._started = True
                self._started_or_ended.set()
            case "certificate obtained successfully" | "certificate renewed successfully":
                logger.info("%s has a new certificate.", name)
            case "could not get certificate from issuer":
                error = entry.get("error", "")
                known = (words for kind, words in _PROBLEMS.items() if f"acme:error:{kind} " in error)
                cause = next(known, "the authority gave none.")
                logger.error(
                    "No certificate for %s: %s It will be asked for again. The answer was: %s", name, cause, error
                )
