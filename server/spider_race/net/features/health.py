"""What load balancers and Prometheus ask."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response

from ...game.refusal import Refusal
from ..responses import json_response
from ..site import Site


def install(site: Site) -> None:
    site.route("/healthz", _alive)
    site.route("/readyz", _ready)
    site.route("/metrics", _metrics)


async def _alive(request: Request) -> Response:
    return json_response({"status": "alive"})


async def _ready(request: Request) -> Response:
    if not await request.state.site.hub.membership.can_store():
        raise Refusal("unavailable", "Redis cannot store a move just now.")
    return json_response({"status": "ready"})


async def _metrics(request: Request) -> Response:
    return Response(generate_latest(request.state.site.hub.metrics.registry), media_type=CONTENT_TYPE_LATEST)
