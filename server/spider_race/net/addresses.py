"""Where the site is, who a client is, and which other sites may use it."""

import logging
import re
import socket
import string
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import quote, unquote, urlsplit

from ..game.refusal import Refusal
from ..rare_warning import RareWarning
from ..settings import Settings

logger = logging.getLogger(__name__)

# Some gateways add the client's port. Five digits are never part of an IPv6 address, so they need no brackets.
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|(.+\.\d+):\d+|(.+):\d{5}")


class Addresses:
    def __init__(self, settings: Settings, port: int) -> None:
        host, scheme = listen_host(settings), "https" if settings.tls_cert else "http"
        everywhere = host in ("0.0.0.0", "::")
        self.local = f"{scheme}://{_bracketed('127.0.0.1' if everywhere else host)}:{port}/"
        self.base = "/"  # the sub-path, with both its slashes, and escaped as a browser escapes it
        self.invite_base: str | None = None
        if settings.public_url:
            self.base = quote(urlsplit(settings.public_url.strip()).path, safe=string.punctuation).rstrip("/") + "/"
            self.invite_base = _origin(settings.public_url, "--public-url") + self.base
        elif settings.lan and (address := _network_address() if everywhere else host):
            self.invite_base = f"{scheme}://{_bracketed(address)}:{port}/"
        self.reachable = bool(settings.public_url) or not is_loopback(host)
        self.share_url = (settings.share_url or "").strip() or None
        if self.share_url and ("{path}" not in self.share_url or "{" in _origin(self.share_url, "--share-url")):
            raise Refusal("bad_setting", "--share-url needs {path} after the host: https://example.org/?game={path}")
        self._warn = RareWarning(logger)
        listed = _split(settings.allowed_origins)
        self.origins = ["*"] if "*" in listed else [_origin(origin, "--allowed-origins") for origin in listed]
        try:
            self._proxies = [ip_network(proxy, strict=False) for proxy in _split(settings.trusted_proxies)]
        except ValueError as error:
            raise Refusal("bad_setting", f"--trusted-proxies: {error}.") from None

    def is_own(self, origin: str, host: str) -> bool:
        origin = origin.lower()
        by_host = bool(host) and origin.partition("://")[2] == host.lower()
        return by_host or ("://" in origin and (self.invite_base or "").startswith(origin + "/"))

    def check_origin(self, origin: str | None, host: str) -> None:
        """Programs send no Origin; a page must be our own or on an allowed site."""
        if origin is None or "*" in self.origins:
            return
        origin = origin.lower()
        if self.is_own(origin, host) or origin in self.origins:
            return
        message = (
            f"A page at {origin[:100]} may not connect, as its request came with Host {host[:100]}. "
            "If that page is this site, set --public-url to its address, or have the proxy pass Host on with its port. "
            "If it is another site, add it to --allowed-origins."
        )
        self._warn("%s", message)
        raise Refusal("bad_origin", message)

    def client(self, peer: str, forwarded: Sequence[str]) -> str:
        """The nearest address that is not a trusted proxy. An IPv6 client counts as its /64, which it has to itself."""
        if not forwarded and ":" not in peer:
            return peer
        found = peer
        for hop in (peer, *reversed(",".join(forwarded).split(","))):
            if (address := _parsed(hop.strip())) is None:
                break
            found = str(
                ip_network((int(address), 64), strict=False) if address.version == 6 and int(address) >> 32 else address
            )
            if not self._is_proxy(address):
                break
        return found

    def forwarded_scheme(self, peer: str, forwarded: str) -> str | None:
        """How the client came to a trusted proxy, by its X-Forwarded-Proto."""
        scheme = forwarded.partition(",")[0].strip().lower()
        return scheme if scheme in ("http", "https") and self._is_proxy(_parsed(peer)) else None

    def _is_proxy(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in proxy for proxy in self._proxies)

    def within(self, path: str) -> str:
        """Takes a path without escapes. A proxy may pass the sub-path on or strip it."""
        base = unquote(self.base)
        return path[len(base) - 1 :] or "/" if (path + "/").startswith(base) else path


def listen_host(settings: Settings) -> str:
    return "0.0.0.0" if settings.lan and is_loopback(settings.host) else settings.host


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _origin(url: str, flag: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        port = "" if parts.port in (None, {"http": 80, "https": 443}.get(parts.scheme)) else f":{parts.port}"
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.scheme}://{_bracketed(parts.hostname.encode('idna').decode())}{port}"
    except ValueError:
        pass
    raise Refusal("bad_setting", f"{flag} takes addresses like https://example.org, not {url!r}.")


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _parsed(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(_WITH_PORT.sub(r"\1\2\3", host))
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def is_loopback(host: str) -> bool:
    address = _parsed(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _network_address() -> str | None:
    """The address of the default route. Connecting a UDP socket only picks a route, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            return None
