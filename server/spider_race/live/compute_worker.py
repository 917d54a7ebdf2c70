"""A worker process: for each pickled call that it reads, it writes what the call returned or raised."""

import gc
import os
import pickle
import queue
import struct
import sys
import threading
import time
import traceback
from pathlib import Path

LENGTH = struct.Struct(">I")
# A search keeps nearly all that it makes, so looking for garbage as often as Python would wastes an eighth of its time.
OBJECTS_BETWEEN_COLLECTIONS = 500_000


def framed(data: bytes) -> bytes:
    return LENGTH.pack(len(data)) + data


def _take_orders(orders: queue.SimpleQueue[bytes]) -> None:
    while head := sys.stdin.buffer.read(LENGTH.size):
        orders.put(sys.stdin.buffer.read(*LENGTH.unpack(head)))
    os._exit(0)  # the server is gone, however it went; do not finish the job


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


def _answer(order: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(order)
        return pickle.dumps(function(*arguments))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback is not pickled
        return pickle.dumps(error)


def main(nice: int) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if hasattr(os, "nice"):
        nice = os.nice(nice)
        if os.getsid(0) == os.getpid():
            threading.Thread(target=_lower_session, args=(nice,), daemon=True).start()
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_take_orders, args=(orders,), daemon=True).start()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not pass for an answer
    while True:
        answers.write(framed(_answer(orders.get())))
        answers.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
