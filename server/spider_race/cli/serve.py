"""`spider-race serve`."""

from ..settings import Settings
from .ending import Ending
from .options import with_settings

_SECONDS = 9  # the promise is 10, which is also how long Docker waits


@with_settings
def serve(settings: Settings) -> None:
    """Run the server. Every flag is also a variable: --redis-url is SPIDER_RACE_REDIS_URL."""
    ending = Ending(_SECONDS)
    from .serving import run  # the other commands start faster without the server's imports

    run(settings, ending)
