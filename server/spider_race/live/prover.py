"""The worker process that proves deals of one suit count: for each line that it reads, it writes one deal as hex."""

import os
import queue
import secrets
import sys
import threading
import time
from pathlib import Path

from msgspec import msgpack

from ..game.actions import pack_line
from ..game.shuffle import shuffled
from ..game.solver import prove
from ..race.room import RoomDeal


def proven_deal(suits: int) -> RoomDeal:
    while True:
        seed = secrets.token_hex(16)
        if proof := prove(shuffled(seed, suits)):
            line, face_up_line = pack_line(proof.line), pack_line(proof.face_up_line)
            return RoomDeal(seed, line=line, face_up_line=None if face_up_line == line else face_up_line)


def _take_orders(orders: queue.SimpleQueue[str]) -> None:
    for line in sys.stdin:
        orders.put(line)
    os._exit(0)  # the server is gone, however it went; do not finish the search


def _lower_session(nice: int) -> None:
    """Linux may share the CPU between sessions first, and then a process alone in its session is nice to nobody."""
    while True:
        try:
            Path("/proc/self/autogroup").write_text(str(nice))
        except BlockingIOError:
            time.sleep(0.1)  # without root, the kernel takes ten such changes a second from the whole machine
            continue
        except OSError:
            pass
        return


def main(suits: int) -> None:
    if hasattr(os, "nice"):
        # The quickest deals first, so that a new server's first race need not wait for four-suit ones.
        nice = os.nice({1: 5, 2: 15, 4: 19}[suits])
        if os.getsid(0) == os.getpid():
            threading.Thread(target=_lower_session, args=(nice,), daemon=True).start()
    orders: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=_take_orders, args=(orders,), daemon=True).start()
    while orders.get():
        print(msgpack.encode(proven_deal(suits)).hex(), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
