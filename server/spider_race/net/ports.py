"""Listening sockets, and the certificate for them."""

import errno
import socket
import ssl
import sys
from pathlib import Path

from ..game.refusal import Refusal
from ..settings import Settings

BACKLOG = 4096


def bind(host: str, port: int, flag: str = "--port", *, shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, reuse_port=shared, dualstack_ipv6=both
        )
    except (OSError, OverflowError, TypeError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = f"the port is in use. Stop what uses it, or choose another with {flag}" if in_use else error
        raise Refusal("bad_setting", f"Cannot listen on {host} port {port}: {cause}.") from None


def bind_each(host: str, port: int, workers: int) -> list[socket.socket]:
    """A listener for each worker. Linux deals connections out evenly to them; elsewhere they share one queue."""
    # An ordinary bind comes first, as a shared one would silently join another server's.
    first = bind(host, port)
    if workers == 1 or sys.platform != "linux":
        return [first, *(first.dup() for _ in range(workers - 1))]
    with first:
        port = first.getsockname()[1]
    return [bind(host, port, shared=True) for _ in range(workers)]


def check_certificate(settings: Settings) -> None:
    chain, key = settings.tls_cert, settings.tls_key
    if chain is None:
        if key:
            raise Refusal("bad_setting", "--tls-key needs --tls-cert.")
        return
    _readable(chain, "--tls-cert")
    _readable(key or chain, "--tls-key")

    def no_password() -> str:
        raise Refusal("bad_setting", f"The key in {key or chain} has a password. Save it without one.")

    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(chain, key, no_password)
    except ssl.SSLError as error:
        if "MISMATCH" in str(error) or "NO_CERTIFICATE_ASSIGNED" in str(error):
            raise Refusal("bad_setting", f"The key in {key or chain} is not that of the certificate {chain}.") from None
        raise Refusal(
            "bad_setting", f"--tls-cert must be a certificate chain in PEM, and --tls-key its key in PEM ({error})."
        ) from None


def _readable(path: Path, flag: str) -> None:
    try:
        path.open("rb").close()
    except OSError as error:
        raise Refusal("bad_setting", f"{flag}: {path} cannot be read: {error.strerror}.") from None
