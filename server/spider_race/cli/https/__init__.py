"""`--domain`: HTTPS through a Caddy of the server's own."""

from .caddy import behind_caddy
from .domain import with_domain

__all__ = ["behind_caddy", "with_domain"]
