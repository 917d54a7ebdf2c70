"""How a process ends: in good order if it can, and on time whatever happens."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable

logger = logging.getLogger(__name__)

_LAST_WORDS_SECONDS = 0.4


class Ending:
    """Takes SIGTERM and Ctrl+C. Until `on_signal` is set, they unwind the main thread wherever it is."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.begun = False
        self.on_signal: Callable[[], object] = sys.exit
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._begin)

    def _begin(self, *_: object) -> None:
        if self.begun:
            return
        self.begun = True
        if sys.platform != "win32":
            # The kernel's own deadline, for when not even a thread can run.
            signal.setitimer(signal.ITIMER_REAL, self._seconds + _LAST_WORDS_SECONDS)
        timer = threading.Timer(self._seconds, self._give_up)
        timer.daemon = True
        timer.start()
        self.on_signal()

    def _give_up(self) -> None:
        logger.error("Could not stop in good order within %g s. Every answered move is stored.", self._seconds)
        os._exit(1)
