"""Where the server may post when a player supplies the address. Pure. An address is a secret, and is never quoted."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from ...game.refusal import Refusal

_LONGEST = 2048
_HOST = r"(?P<host>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
# Far narrower than a URL may be, so that no parser can find another host in it than this does.
_ADDRESS = re.compile(rf"(?P<scheme>https?)://{_HOST}(?P<path>/[\w.~%!$&'()*+,;=:@/?-]*)?", re.ASCII | re.IGNORECASE)
_LISTED = re.compile(rf"(?:\*\.)?{_HOST}")
_NAT64 = ip_network("64:ff9b::/96")


class Target(NamedTuple):
    url: str
    service: str  # the entry that allows it. The posts to one service share a lane.
    origin: str = ""
    trusted: bool = True  # the operator has named it, so it may be private


def listed_hosts(flag: str) -> list[str]:
    hosts = flag.lower().replace(",", " ").split()
    for host in hosts:
        if not (found := _LISTED.fullmatch(host)) or int(found["port"] or 0) >= 2**16:
            raise Refusal("bad_setting", "--outbound-hosts takes only hosts, like chat.example.org or 10.0.0.5:8065.")
    return hosts


def allowed(address: str, services: Sequence[str], listed: Sequence[str]) -> Target | None:
    """Both lists hold HOST or HOST:PORT, and a HOST may begin with `*.`. With no port it means the scheme's own."""
    found = _ADDRESS.fullmatch(address) if len(address) <= _LONGEST else None
    if not found:
        return None
    scheme, host = found["scheme"].lower(), found["host"].lower()
    usual = 443 if scheme == "https" else 80
    port = int(found["port"] or usual)
    names = [f"{host}:{port}", host] if port == usual else [f"{host}:{port}"]
    origin = f"{scheme}://{names[-1]}"
    for entry in (*listed, *(services if scheme == "https" else ())):
        if entry in names or (entry.startswith("*.") and any(fnmatchcase(name, entry) for name in names)):
            return Target(origin + (found["path"] or "/"), entry, origin, trusted=entry in listed)
    return None


def is_public(text: str) -> bool:
    """An IPv4 address that is wrapped in an IPv6 one counts as itself."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        through_nat = ip_address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or through_nat or address
    return address.is_global and not address.is_multicast
