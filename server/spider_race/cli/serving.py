"""The life of a server: its settings are checked, then come the ports, Redis, and one process or several."""

import contextlib
import logging
import socket
import sys
from functools import partial
from urllib.parse import urlsplit

from ..app import FEATURES, SETTINGS_CHECKS
from ..game.refusal import Refusal
from ..net.addresses import Addresses, listen_host
from ..net.ports import bind, bind_each, check_certificate
from ..net.server import running
from ..own_site import own_site
from ..settings import Settings
from ..store.private import default_data_dir, private_redis
from . import logs
from .ending import Ending
from .https import behind_caddy, with_domain
from .process import serve_until_ended
from .workers import supervise

logger = logging.getLogger(__name__)

MOST_WORKERS = 256


def run(settings: Settings, ending: Ending) -> None:
    with logs.of_a_service(settings):
        settings = with_domain(settings)
        _check(settings)
        _serve(settings, ending)


def _check(settings: Settings) -> None:
    """Before anything is started, or written to the data folder."""
    if settings.workers > MOST_WORKERS:
        raise Refusal("bad_setting", f"--workers is at most {MOST_WORKERS}; one for each core is enough.")
    if settings.workers > 1 and sys.platform == "win32":
        raise Refusal("bad_setting", "Windows has no --workers. Run several servers on one Redis instead.")
    check_certificate(settings)
    for warning in own_site(settings).warnings:
        logger.warning("%s", warning)
    for check in SETTINGS_CHECKS:
        check(settings)


def _serve(settings: Settings, ending: Ending) -> None:
    _lift_file_limit()
    with contextlib.ExitStack() as stack:
        listeners = [
            stack.enter_context(it) for it in bind_each(listen_host(settings), settings.port, settings.workers)
        ]
        metrics = None
        if settings.metrics_port is not None:
            metrics = stack.enter_context(bind(settings.metrics_host, settings.metrics_port, "--metrics-port"))
        addresses, data_dir = (
            Addresses(settings, listeners[0].getsockname()[1]),
            settings.data_dir or default_data_dir(),
        )
        announce = partial(_announce, settings, addresses, metrics)
        url = settings.redis_url or stack.enter_context(private_redis(data_dir, settings.redis_memory_mb))
        if settings.domain:
            stack.enter_context(behind_caddy(settings, urlsplit(addresses.local).netloc, data_dir))
        if settings.workers == 1:
            serve_until_ended(running(FEATURES, settings, url, listeners[0], metrics), ending, announce)
        else:
            supervise(settings, url, listeners, metrics, ending, announce)


def _lift_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in (hard, 65536, 10240):  # macOS says "unlimited" and then refuses it
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


def _announce(settings: Settings, addresses: Addresses, metrics: socket.socket | None) -> None:
    lines = [f"Spider Race is at {addresses.local}"]
    if addresses.invite_base:
        lines.append(f"Friends can join at {addresses.invite_base}")
    elif not addresses.reachable:
        lines.append("Only this machine can reach it. Add --lan for your home network, or --domain for the internet.")
    if metrics:
        host, port = metrics.getsockname()[:2]
        lines.append(f"Metrics are at http://{f'[{host}]' if ':' in host else host}:{port}/metrics")
    if settings.log_format == "text":
        print(*lines, sep="\n", flush=True)
    else:
        for line in lines:
            logger.info("%s", line)
