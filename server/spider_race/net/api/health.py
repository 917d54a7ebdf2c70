"""What load balancers and Prometheus ask."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal

from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from .. import gauges
from ..endpoint import Answer, Endpoint
from ..feature import Feature
from ..responses import Refused
from ..site import Site


class Health(Struct):
    status: Literal["alive", "ready"]


def feature(site: Site) -> Feature:
    routes = _routes(site)
    if site.settings.metrics_port is not None:
        del routes["GET /metrics"]
    return Feature(routes=routes)


def on_metrics_port(site: Site) -> list[Route]:
    return [site.route(Endpoint(*each)) for each in _routes(site).items()]


def _routes(site: Site) -> dict[str, Callable[..., Awaitable[object]]]:
    return {"GET /healthz": _alive, "GET /readyz": partial(_ready, site), "GET /metrics": partial(_metrics, site)}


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


async def _metrics(site: Site) -> Annotated[Response, Answer(media="text/plain")]:
    """Readings for Prometheus."""
    return await gauges.report(site)
