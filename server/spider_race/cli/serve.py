"""`spider-race serve`."""

from ..settings import Settings
from .options import with_settings


@with_settings
def serve(settings: Settings) -> None:
    """Run the server. Every flag is also a variable: --redis-url is SPIDER_RACE_REDIS_URL."""
    from .serving import run  # the other commands start faster without the server's imports

    run(settings)
