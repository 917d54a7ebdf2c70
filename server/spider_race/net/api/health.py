"""What load balancers and Prometheus ask."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal

from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from ...game.refusal import Refusal
from .. import gauges
from ..addresses import is_loopback
from ..call import Call
from ..endpoint import Answer, Endpoint
from ..feature import Feature
from ..responses import Refused
from ..site import Site

Readings = Annotated[Response, Answer(media="text/plain")]


class Health(Struct):
    status: Literal["alive", "ready"]


def feature(site: Site) -> Feature:
    metrics = {"GET /metrics": partial(_local_metrics, site)} if site.settings.metrics_port is None else {}
    return Feature(routes=_routes(site) | metrics)


def on_metrics_port(site: Site) -> list[Route]:
    routes = _routes(site) | {"GET /metrics": partial(_metrics, site)}
    return [site.route(Endpoint(*each)) for each in routes.items()]


def _routes(site: Site) -> dict[str, Callable[..., Awaitable[object]]]:
    return {"GET /healthz": _alive, "GET /readyz": partial(_ready, site)}


async def _alive() -> Health:
    """Answers while the process lives."""
    return Health("alive")


async def _ready(site: Site) -> Health | Annotated[Refused, Answer(503)]:
    """Whether the process can store a move."""
    if site.hub.entry.stopping:  # the metrics port still answers then
        return Refused("unavailable", "The server is stopping.")
    if not await site.hub.lease.can_store():
        return Refused("unavailable", "Redis cannot store a move just now.")
    return Health("ready")


async def _metrics(site: Site) -> Readings:
    return await gauges.report(site)


async def _local_metrics(site: Site, call: Call) -> Readings:
    """Readings for Prometheus, for a program on the server's own machine."""
    request = call.request
    # A proxy or a tunnel on this machine connects from loopback too, but tells of its client or of the site's name.
    relayed = any("forwarded" in name or name in ("via", "x-real-ip") for name in request.headers)
    if relayed or not (is_loopback(call.address) and is_loopback(request.url.hostname or "")):
        raise Refusal("not_found", "Metrics are served to this machine alone, or on --metrics-port.")
    return await _metrics(site)
