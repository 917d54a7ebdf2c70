"""A warning that could otherwise fill the log, because a visitor or an outage can cause it over and over."""

import logging
import time


class RareWarning:
    """Call it as you would `logger.warning`. It writes a line at most once in `seconds`."""

    def __init__(self, logger: logging.Logger, seconds: float = 60) -> None:
        self._logger, self._seconds = logger, seconds
        self._quiet_until = 0.0

    def __call__(self, message: str, *values: object) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + self._seconds
            self._logger.warning(message, *values)
