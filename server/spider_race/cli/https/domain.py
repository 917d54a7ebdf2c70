"""The name that is to be served, and what Caddy is told about it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...game.refusal import Refusal
from ...settings import Settings

_NAME = re.compile(r"(?:https?://)?(localhost|(?:[\w-]+\.)+[^\W\d][\w-]+)\.?(?::([1-9]\d{0,4}))?/?")


class Domain(NamedTuple):
    name: str
    port: int

    @property
    def origin(self) -> str:
        return f"https://{self.name}" + f":{self.port}" * (self.port != 443)

    @property
    def is_local(self) -> bool:
        return self.name == "localhost"

    @property
    def host(self) -> str:
        """To listen on. Empty is every address."""
        return "127.0.0.1" if self.is_local else ""


def domain_of(typed: str) -> Domain:
    try:
        if found := _NAME.fullmatch(typed.strip().lower()):
            return Domain(found[1].encode("idna").decode(), int(found[2] or 443))
    except UnicodeError:
        pass
    raise Refusal("bad_setting", f"--domain takes a host name, such as race.example.org, not {typed!r}.")


def with_domain(settings: Settings) -> Settings:
    """The settings that --domain implies."""
    if not settings.domain:
        return settings
    origin = domain_of(settings.domain).origin
    if settings.tls_cert:
        raise Refusal("bad_setting", "--domain gets its own certificate, so leave out --tls-cert.")
    if settings.public_url and not f"{settings.public_url.strip().lower()}/".startswith(f"{origin}/"):
        raise Refusal("bad_setting", f"With --domain the site is at {origin}, so --public-url can only add a path.")
    proxies = f"{settings.trusted_proxies},127.0.0.1,::1"
    return replace(settings, public_url=settings.public_url or origin, trusted_proxies=proxies)


def configuration(domain: Domain, plain_port: int | None, server: str, folder: Path, acme_url: str) -> dict[str, Any]:
    """`plain_port` only redirects, and answers the authority. Without one, the authority is answered over TLS."""
    # The server closes a connection that is idle for 5 s, so Caddy lets go first.
    transport = {"protocol": "http", "keep_alive": {"idle_timeout": "4s"}}
    relay = {"handler": "reverse_proxy", "upstreams": [{"dial": server}], "transport": transport}
    onward = {"Location": [domain.origin + "{http.request.uri}"]}
    handlers: dict[int, object] = {domain.port: relay}
    if plain_port:
        handlers[plain_port] = {"handler": "static_response", "status_code": 308, "headers": onward}
    servers = {
        str(port): {
            "listen": [f"{domain.host}:{port}"],
            "protocols": ["h1", "h2"],
            "automatic_https": {"disable_redirects": True},
            "routes": [{"match": [{"host": [domain.name]}], "handle": [handler]}],
        }
        for port, handler in handlers.items()
    }
    acme = {"module": "acme", "ca": acme_url, "challenges": {"http": {"disabled": not plain_port}}}
    policy = {"issuers": [{"module": "internal"} if domain.is_local else acme]}
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        "storage": {"module": "file_system", "root": str(folder)},
        "apps": {
            "http": {"http_port": plain_port or 80, "https_port": domain.port, "servers": servers},
            "pki": {"certificate_authorities": {"local": {"install_trust": False}}},
            # A look costs nothing, and a home machine may wake from sleep with a certificate that has run out.
            "tls": {"automation": {"policies": [policy], "renew_interval": "5s"}},
        },
    }
